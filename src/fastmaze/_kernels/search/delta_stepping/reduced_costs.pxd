from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport Direction, Vector, coordinates, shifted
from fastmaze._kernels.domain.query cimport Query


cdef enum:
    MOST_DELTA_MOVES = 32

cdef struct RowCosts:  # of the moves that land on three cells side by side
    int32_t step       # to the first of the three
    uint8_t lanes[16]  # for each set of walls beside a cell: a bit for each move that is allowed
    double leaving[4]
    double entering[4]
    double drops[4]

cdef struct ReducedCosts:  # for travel in one direction
    Board board
    double leaving[MOST_DELTA_MOVES]   # times the cost of the cell being expanded
    double entering[MOST_DELTA_MOVES]  # times the neighbour's
    double crossing                    # times each crossed cell's
    double drops[MOST_DELTA_MOVES]
    # Where lengths vary, or moves cross other cells, the weights above are not times the length.
    bint varies
    uint8_t crossed[MOST_DELTA_MOVES][2]  # the moves that land on the cells that a move crosses
    size_t first_crossing                 # from this move on, those cells count toward the mean
    size_t row_count  # 0 unless `group_by_rows` has found that it pays
    RowCosts rows[9]

# How much the potential drops with a step along each axis.
cdef Direction slope_for(const Query* query) noexcept nogil

cdef void reduce_costs(ReducedCosts* reduced, Board board, Direction slope) noexcept nogil

cdef double delta_for(const Query* query) noexcept nogil


cdef inline Vector trip_of(const Query* query) noexcept nogil:
    return shifted(coordinates(&query.terrain.grid, query.goals.at[0]),
                   coordinates(&query.terrain.grid, query.sources.at[0]), -1)


cdef inline double drop_along(Direction slope, Vector offset) noexcept nogil:
    return slope.on[0] * offset.on[0] + slope.on[1] * offset.on[1] + slope.on[2] * offset.on[2]


cdef inline double reduced_cost(
    const ReducedCosts* reduced, size_t move, double here, double there
) noexcept nogil:
    return reduced.leaving[move] * here - reduced.drops[move] + reduced.entering[move] * there
