# What delta-stepping charges for each move, and how wide it makes its buckets.
#
# Toward a single goal, each cell has a potential that falls evenly in one fixed direction, and a
# move's reduced cost is its cost less the drop in potential. All routes between the same ends have
# the same drop in all, so the cheapest stays the cheapest. But the search heads for the goal, as A*
# does, with no estimate to work out.

from libc.math cimport floor, frexp, ldexp
from libc.stdint cimport uint32_t
from libc.string cimport memset

from fastmaze._kernels.domain.grid cimport AXES, COL
from fastmaze._kernels.domain.moves cimport Move, MoveTable, passes_corners
from fastmaze._kernels.domain.query cimport cheapest_move, is_one_sided
from fastmaze._kernels.support.bits cimport highest_bit, lowest_bit


cdef enum:
    # The cheapest move keeps one part in so many of its cost, so rounding never makes it negative.
    KEPT_PARTS = 32
    # No bucket is narrower than this part of a typical move, though cheaper cells may then have
    # to be expanded again.
    TYPICAL_PARTS = 16


cdef Direction slope_for(const Query* query) noexcept nogil:
    cdef const MoveTable* table = query.terrain.table
    cdef Direction slope
    cdef int axis, exponent = 0
    for axis in range(AXES):
        slope.on[axis] = 0
    if query.goals.count != 1 or is_one_sided(query) or query.terrain.has_links:
        return slope
    cdef Vector trip = trip_of(query)
    for axis in range(AXES):
        if not query.terrain.wrap[axis]:
            slope.on[axis] = trip.on[axis] * table.spacing[axis] ** 2
    cdef double steepest = 0
    cdef size_t move
    for move in range(table.count):
        steepest = max(
            steepest, drop_along(slope, table.moves[move].offset) / table.moves[move].length)
    cdef double scale = (
        query.least_cost * (1 - 1.0 / KEPT_PARTS) / steepest if steepest > 0 else 0)
    frexp(cheapest_move(query), &exponent)
    for axis in range(AXES):  # in few bits, so that sums of whole costs stay exact
        slope.on[axis] = ldexp(
            toward_zero(ldexp(scale * slope.on[axis], 8 - exponent)), exponent - 8)
    return slope


cdef inline double toward_zero(double value) noexcept nogil:
    return floor(value) if value > 0 else -floor(-value)


cdef void reduce_costs(ReducedCosts* reduced, Board board, Direction slope) noexcept nogil:
    cdef double entered = 0.5 if board.terrain.costs.mean else board.sign > 0
    cdef size_t move
    cdef const Move* made
    cdef bint crosses = board.table.crosses and board.terrain.costs.mean
    cdef double weight
    reduced.board, reduced.row_count, reduced.first_crossing = board, 0, board.table.count
    reduced.varies = crosses or board.terrain.move_costs.data != NULL
    for move in range(board.table.count):
        made = &board.table.moves[move]
        weight = 1 if reduced.varies else made.length
        if crosses and made.crosses:  # such moves come last
            weight, reduced.first_crossing = 0.5, min(reduced.first_crossing, move)
            reduced.crossed[move][0] = lowest_bit(made.needs_all)
            reduced.crossed[move][1] = highest_bit(made.needs_all)
        reduced.entering[move], reduced.leaving[move] = entered * weight, (1 - entered) * weight
        reduced.drops[move] = drop_along(slope, made.offset)
    if not reduced.varies:
        group_by_rows(reduced)


cdef inline void group_by_rows(ReducedCosts* reduced) noexcept nogil:
    """For the tables of 8, 18 and 26 moves, which fill most of three or nine rows."""
    cdef const MoveTable* table = reduced.board.table
    cdef RowCosts* row
    cdef size_t move, i, count = 0
    cdef int32_t lane, step
    cdef uint32_t walls
    if table.count < 8 or table.reach.on[COL] != 1 or max(table.reach.on[0], table.reach.on[1]) > 1:
        return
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
            row.lanes[walls] |= passes_corners(&table.moves[move], walls) << lane
        row.leaving[lane], row.entering[lane] = reduced.leaving[move], reduced.entering[move]
    reduced.row_count = count


cdef double delta_for(const Query* query) noexcept nogil:
    cdef double typical = query.terrain.costs.typical or query.most_cost
    return max(cheapest_move(query), typical * query.terrain.table.typical / TYPICAL_PARTS)
