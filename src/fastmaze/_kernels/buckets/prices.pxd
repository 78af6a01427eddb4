# What the bucket search charges for each move, and how wide it makes its buckets.
#
# Toward a single goal, each move gets a rebate in proportion to its progress in one fixed
# direction. Any two routes between the same ends get the same rebate in all, so the cheapest stays
# the cheapest; but the search leans toward the goal, as A* does, with no estimate to work out.

from libc.math cimport floor, frexp, ldexp
from libc.stdint cimport int32_t
from libc.string cimport memset

from fastmaze._kernels.general.board cimport Board
from fastmaze._kernels.model.grid cimport AXES, COL, Direction, Vector, coordinates, shifted
from fastmaze._kernels.model.moves cimport MoveTable
from fastmaze._kernels.model.query cimport Query, cheapest_move


cdef enum:
    MOST_BUCKET_MOVES = 32
    # The cheapest move keeps one part in so many of its cost, so rounding never makes it negative.
    KEPT_PARTS = 32
    # No bucket is narrower than this part of a typical move, though cheaper cells may then have
    # to be expanded again.
    TYPICAL_PARTS = 16

cdef struct RowPrices:  # of the moves that land on three cells side by side
    int32_t step    # to the first of the three
    unsigned lanes  # a bit for each that a move lands on
    double leaving[4]
    double entering[4]

cdef struct Prices:  # for travel in one direction
    Board board
    double leaving[MOST_BUCKET_MOVES]   # times the cost of the cell being expanded
    double entering[MOST_BUCKET_MOVES]  # times the neighbour's
    double rebates[MOST_BUCKET_MOVES]
    size_t row_count  # 0 unless `group_by_rows` has found that it pays
    RowPrices rows[9]


cdef inline Direction lean_for(const Query* query) noexcept nogil:
    """The rebate for a step along each axis."""
    cdef const MoveTable* table = query.terrain.table
    cdef Direction lean
    cdef int axis, exponent = 0
    for axis in range(AXES):
        lean.on[axis] = 0
    if query.goals.count != 1:
        return lean
    cdef Vector trip = trip_of(query)
    for axis in range(AXES):
        if not query.terrain.wrap[axis]:
            lean.on[axis] = trip.on[axis] * table.spacing[axis] ** 2
    cdef double steepest = 0
    cdef size_t move
    for move in range(table.count):
        steepest = max(steepest, rebate(lean, table.moves[move].offset) / table.moves[move].length)
    cdef double scale = (
        query.least_cost * (1 - 1.0 / KEPT_PARTS) / steepest if steepest > 0 else 0)
    frexp(cheapest_move(query), &exponent)
    for axis in range(AXES):  # in few bits, so that sums of whole costs stay exact
        lean.on[axis] = ldexp(toward_zero(ldexp(scale * lean.on[axis], 8 - exponent)), exponent - 8)
    return lean


cdef inline double toward_zero(double value) noexcept nogil:
    return floor(value) if value > 0 else -floor(-value)


cdef inline Vector trip_of(const Query* query) noexcept nogil:
    return shifted(coordinates(&query.terrain.grid, query.goals.at[0]),
                   coordinates(&query.terrain.grid, query.sources.at[0]), -1)


cdef inline double rebate(Direction lean, Vector offset) noexcept nogil:
    return lean.on[0] * offset.on[0] + lean.on[1] * offset.on[1] + lean.on[2] * offset.on[2]


cdef inline void set_prices(Prices* prices, Board board, Direction lean) noexcept nogil:
    cdef double entered = 0.5 if board.terrain.costs.mean else board.sign > 0
    cdef size_t move
    prices.board, prices.row_count = board, 0
    for move in range(board.table.count):
        prices.entering[move] = entered * board.table.moves[move].length
        prices.leaving[move] = (1 - entered) * board.table.moves[move].length
        prices.rebates[move] = rebate(lean, board.table.moves[move].offset)


cdef inline void group_by_rows(Prices* prices) noexcept nogil:
    """For the tables of 8, 18 and 26 moves, which fill most of three or nine rows. No rebates."""
    cdef const MoveTable* table = prices.board.table
    cdef RowPrices* row
    cdef size_t move, place, count = 0
    cdef int32_t lane, step
    if table.count < 8 or max(table.reach.on[0], table.reach.on[1], table.reach.on[2]) > 1:
        return
    memset(prices.rows, 0, sizeof(prices.rows))
    for move in range(table.count):
        lane = 1 + prices.board.sign * table.moves[move].offset.on[COL]
        step, place = prices.board.steps[move] - lane, 0
        while place < count and prices.rows[place].step != step:
            place += 1
        if place == 9 or prices.rows[place].lanes >> lane & 1:  # on a tiny grid, moves may coincide
            return
        row, count = &prices.rows[place], max(count, place + 1)
        row.step, row.lanes = step, row.lanes | 1 << lane
        row.leaving[lane], row.entering[lane] = prices.leaving[move], prices.entering[move]
    prices.row_count = count


cdef inline double bucket_width(const Query* query) noexcept nogil:
    cdef double typical = query.terrain.costs.typical or query.most_cost
    return query.terrain.table.shortest * max(query.least_cost, typical / TYPICAL_PARTS)


cdef inline double price(
    const Prices* prices, size_t move, double here, double there
) noexcept nogil:
    return prices.leaving[move] * here - prices.rebates[move] + prices.entering[move] * there
