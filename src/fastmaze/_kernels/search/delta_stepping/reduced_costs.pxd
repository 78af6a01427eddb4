# What delta-stepping charges for each move, and how wide it makes its buckets. A move's reduced
# cost is its cost less its drop in potential; see potential.pxd.

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcmp, memset

from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.costs cimport NO_COSTS, Shares, shares_of
from fastmaze._kernels.domain.grid cimport COL, Direction, Vector
from fastmaze._kernels.domain.moves cimport Move, MoveTable, has_clear_way
from fastmaze._kernels.domain.query cimport Query, cheapest_move
from fastmaze._kernels.search.potential cimport drop_along
from fastmaze._kernels.support.bits cimport highest_bit, lowest_bit


cdef enum:
    MOST_DELTA_MOVES = 32
    # No bucket is narrower than this part of a typical move, though cheaper cells may then have
    # to be expanded again.
    TYPICAL_PARTS = 16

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


cdef inline double reduced_cost(
    const ReducedCosts* reduced, size_t move, double here, double there
) noexcept nogil:
    return reduced.leaving[move] * here - reduced.drops[move] + reduced.entering[move] * there


cdef inline void reduce_costs(ReducedCosts* reduced, Board board, Direction slope) noexcept nogil:
    cdef size_t move
    cdef const Move* made
    cdef Shares shares
    cdef double weight
    cdef bint crosses = board.table.moves[board.table.count - 1].crossed != 0 and (
        board.terrain.costs.type != NO_COSTS)
    reduced.board, reduced.row_count, reduced.first_crossing = board, 0, board.table.count
    reduced.varies = crosses or board.terrain.lengths.data != NULL
    for move in range(board.table.count):
        made = &board.table.moves[move]
        shares = shares_of(&board.terrain.costs, crosses and made.crossed != 0)
        weight = 1 if reduced.varies else made.length
        if shares.crossed:  # such moves come last
            reduced.crossing = shares.crossed
            reduced.first_crossing = min(reduced.first_crossing, move)
            reduced.crossed[move][0] = move_to_side(board.table, lowest_bit(made.crossed))
            reduced.crossed[move][1] = move_to_side(board.table, highest_bit(made.crossed))
        reduced.entering[move] = weight * (shares.entered if board.sign > 0 else shares.left)
        reduced.leaving[move] = weight * (shares.left if board.sign > 0 else shares.entered)
        reduced.drops[move] = drop_along(slope, made.offset)
    if not reduced.varies:
        group_by_rows(reduced)


cdef inline uint8_t move_to_side(const MoveTable* table, size_t side) noexcept nogil:
    cdef uint8_t move = 0
    cdef const Vector* offset = &table.moves[table.count + side].offset
    while move < table.count - 1 and memcmp(&table.moves[move].offset, offset, sizeof(Vector)):
        move += 1
    return move


cdef inline uint32_t sides_among(const MoveTable* table, uint32_t moves) noexcept nogil:
    cdef uint32_t sides = 0
    cdef size_t side
    if moves and table.side_count == 4:
        for side in range(4):
            sides |= (moves >> move_to_side(table, side) & 1) << side
    return sides


cdef inline void group_by_rows(ReducedCosts* reduced) noexcept nogil:
    """For the tables of 8, 18 and 26 moves, which fill most of three or nine rows."""
    cdef const MoveTable* table = reduced.board.table
    cdef RowCosts* row
    cdef size_t move, i, count = 0
    cdef int32_t lane, step
    cdef uint32_t walls
    cdef uint32_t sides[16]
    if table.count < 8 or table.reach.on[COL] != 1 or max(table.reach.on[0], table.reach.on[1]) > 1:
        return
    for walls in range(16):
        sides[walls] = sides_among(table, walls)
    memset(reduced.rows, 0, sizeof(reduced.rows))
    for move in range(table.count):
        lane = 1 + reduced.board.sign * table.moves[move].offset.on[COL]
        step, i = reduced.board.steps[move] - lane, 0
        while i < count and reduced.rows[i].step != step:
            i += 1
        if i == 9 or reduced.rows[i].lanes[0] >> lane & 1:  # on a tiny grid, moves coincide
            return
        row, count = &reduced.rows[i], max(count, i + 1)
        row.step, row.drops[lane] = step, reduced.drops[move]
        for walls in range(16):
            row.lanes[walls] |= has_clear_way(&table.moves[move], sides[walls], 0) << lane
        row.leaving[lane], row.entering[lane] = reduced.leaving[move], reduced.entering[move]
    reduced.row_count = count


cdef inline double delta_for(const Query* query) noexcept nogil:
    cdef double typical = query.terrain.costs.typical or query.most_cost
    return max(cheapest_move(query), typical * query.terrain.table.typical / TYPICAL_PARTS)
