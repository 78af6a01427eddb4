# Toward a single goal, each cell has a potential that falls evenly in one fixed direction, and a
# move's reduced cost is its cost less the drop in potential. All routes between the same ends have
# the same drop in all, so the cheapest stays the cheapest. But a search in order of reduced cost
# heads for the goal, as A* does, with no estimate to work out.

from libc.math cimport floor, frexp, ldexp

from fastmaze._kernels.domain.grid cimport AXES, Direction, Vector, coordinates, shifted
from fastmaze._kernels.domain.moves cimport MoveTable
from fastmaze._kernels.domain.query cimport Query, cheapest_move, is_one_sided


cdef enum:
    # The cheapest move keeps one part in so many of its cost, so rounding never makes it negative.
    KEPT_PARTS = 32


cdef inline Vector trip_of(const Query* query) noexcept nogil:
    return shifted(coordinates(&query.terrain.grid, query.goals.at[0]),
                   coordinates(&query.terrain.grid, query.sources.at[0]), -1)


cdef inline double drop_along(Direction slope, Vector offset) noexcept nogil:
    return slope.on[0] * offset.on[0] + slope.on[1] * offset.on[1] + slope.on[2] * offset.on[2]


cdef inline Direction slope_for(const Query* query) noexcept nogil:
    """How much the potential drops with a step along each axis."""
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
