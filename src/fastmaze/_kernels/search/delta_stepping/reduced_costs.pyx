# What delta-stepping charges for each move, and how wide it makes its buckets.
#
# Toward a single goal, each cell has a potential that falls evenly in one fixed direction, and a
# move's reduced cost is its cost less the drop in potential. All routes between the same ends have
# the same drop in all, so the cheapest stays the cheapest. But the search heads for the goal, as A*
# does, with no estimate to work out.

from libc.math cimport floor, frexp, ldexp
from libc.string cimport memset

from fastmaze._kernels.domain.grid cimport AXES, COL
from fastmaze._kernels.domain.moves cimport MoveTable
from fastmaze._kernels.domain.query cimport cheapest_move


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
    if query.goals.count != 1:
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
    reduced.board, reduced.row_count = board, 0
    for move in range(board.table.count):
        reduced.entering[move] = entered * board.table.moves[move].length
        reduced.leaving[move] = (1 - entered) * board.table.moves[move].length
        reduced.drops[move] = drop_along(slope, board.table.moves[move].offset)


cdef void group_by_rows(ReducedCosts* reduced) noexcept nogil:
    cdef const MoveTable* table = reduced.board.table
    cdef RowCosts* row
    cdef size_t move, i, count = 0
    cdef int32_t lane, step
    if table.count < 8 or max(table.reach.on[0], table.reach.on[1], table.reach.on[2]) > 1:
        return
    memset(reduced.rows, 0, sizeof(reduced.rows))
    for move in range(table.count):
        lane = 1 + reduced.board.sign * table.moves[move].offset.on[COL]
        step, i = reduced.board.steps[move] - lane, 0
        while i < count and reduced.rows[i].step != step:
            i += 1
        if i == 9 or reduced.rows[i].lanes >> lane & 1:  # on a tiny grid, moves may coincide
            return
        row, count = &reduced.rows[i], max(count, i + 1)
        row.step, row.lanes = step, row.lanes | 1 << lane
        row.leaving[lane], row.entering[lane] = reduced.leaving[move], reduced.entering[move]
    reduced.row_count = count


cdef double delta_for(const Query* query) noexcept nogil:
    cdef double typical = query.terrain.costs.typical or query.most_cost
    return query.terrain.table.shortest * max(query.least_cost, typical / TYPICAL_PARTS)
