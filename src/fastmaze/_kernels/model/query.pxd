# What a search is asked, as the kernels see it. All of it has been validated.

from libc.float cimport DBL_EPSILON
from libc.math cimport floor
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint64_t

from fastmaze._kernels.model.costs cimport NO_COSTS, Costs, cost_at, stored_cost
from fastmaze._kernels.model.grid cimport (
    AXES, Cells, Direction, Grid, Vector, cell_count, coordinates,
)
from fastmaze._kernels.model.moves cimport MoveTable
from fastmaze._kernels.model.walls cimport Walls, is_wall


cdef enum Job:
    PATH      # from one source to the nearest goal
    DISTANCE  # the same, without the cells
    CLOSEST   # for `partial`
    EXPLORE
    FLOW      # travel toward the sources, not away from them
    REGIONS

cdef enum Method:  # in the order of METHODS in _validation/options.py
    AUTO, BY_BFS, BY_DIJKSTRA, BY_ASTAR

cdef enum:  # the sides of a window on one axis
    LOW_SIDE = 1
    HIGH_SIDE = 2

cdef enum:
    # Routes that differ by so many epsilons a move may pass for equally cheap: A* takes them for
    # a tie, and the buckets keep a tag in the last bits.
    TIE_EPSILONS = 16

cdef struct Terrain:  # the same for every query on a map
    Grid grid
    Walls walls  # including the cells of infinite cost
    const MoveTable* table
    bint wrap[AXES]
    Costs costs
    const uint8_t* exits  # NULL, or for each cell and move, whether it may be made
    # What a Maze has prepared, or NULL.
    const int32_t* regions  # labels: no route joins two different ones
    const uint64_t* lines   # see jumps/lines.pxd

cdef struct Turns:
    bint counted
    double cost           # of a right angle
    Direction heading     # all 0 if the first move turns for free

cdef struct Query:
    Terrain terrain
    Job job
    Method method
    Cells sources, goals, blocked
    const double* initial  # NULL, or a distance for each source
    bint open_ends, partial
    double max_distance
    Turns turns
    # Set by `work_out_bounds`.
    double least_cost, most_cost  # of a cell, opened ends included
    bint opens_infinity           # an opened end's cost is not the one stored
    double limit                  # `max_distance`, allowing for rounding
    # Set in a window.
    int cut_sides[AXES]  # by which a route could leave
    bint hides_goals     # some lie outside, and might yet be the nearest
    int32_t clearance    # so many moves from a source, or from the only goal, stay inside

cdef struct Edit:  # what `blocked` or `open_ends` does to a cell; later ones prevail
    int32_t cell
    bint is_wall


cdef inline bint has_unit_steps(const Query* query) noexcept nogil:
    return (query.terrain.table.unit_steps and query.terrain.costs.type == NO_COSTS
            and query.initial == NULL and not query.turns.counted)


cdef inline bint wraps(const Terrain* terrain) noexcept nogil:
    return terrain.wrap[0] or terrain.wrap[1] or terrain.wrap[2]


cdef inline size_t edit_count(const Query* query) noexcept nogil:
    return query.blocked.count + query.open_ends * (query.sources.count + query.goals.count)


cdef inline Edit edit_at(const Query* query, size_t place) noexcept nogil:
    if place < query.blocked.count:
        return Edit(query.blocked.at[place], True)
    place -= query.blocked.count
    if place < query.sources.count:
        return Edit(query.sources.at[place], False)
    return Edit(query.goals.at[place - query.sources.count], False)


cdef inline bint is_closed(const Query* query, int32_t cell) noexcept nogil:
    """Whether `cell` is a wall or blocked."""
    cdef size_t place
    cdef bint closed = is_wall(&query.terrain.walls, &query.terrain.grid, cell)
    for place in range(query.blocked.count):
        closed |= query.blocked.at[place] == cell
    return closed


cdef inline void work_out_bounds(Query* query) noexcept nogil:
    cdef const Costs* costs = &query.terrain.costs
    cdef size_t place
    cdef int32_t cell
    query.least_cost, query.most_cost, query.opens_infinity = costs.least, costs.most, False
    query.clearance = INT32_MAX
    for place in range(query.blocked.count, edit_count(query) if costs.type != NO_COSTS else 0):
        cell = edit_at(query, place).cell
        query.least_cost = min(query.least_cost, cost_at(costs, cell))
        query.most_cost = max(query.most_cost, cost_at(costs, cell))
        query.opens_infinity |= cost_at(costs, cell) != stored_cost(costs.data, costs.type, cell)
    query.limit = query.max_distance
    if not has_unit_steps(query):
        query.limit = with_rounding(
            query, query.max_distance, 1 + TIE_EPSILONS * (query.job in (PATH, DISTANCE)))


cdef inline double cheapest_move(const Query* query) noexcept nogil:
    return query.least_cost * query.terrain.table.shortest


cdef inline double with_rounding(const Query* query, double distance, int epsilons) noexcept nogil:
    """The most that `distance` can come to, if each move may be off by so many epsilons of it.
    Adding the moves in another order takes one."""
    cdef double terms = cell_count(&query.terrain.grid), cheapest = cheapest_move(query)
    if distance < terms * cheapest:
        terms = distance / cheapest
    cdef double error = distance * ((terms + 4) * epsilons * DBL_EPSILON)
    if error > 0.25 and distance < 2 / DBL_EPSILON and seems_whole(query):
        error = 0.25  # whole numbers add up exactly, and 1 more is too much
    return distance + error


cdef inline bint seems_whole(const Query* query) noexcept nogil:
    """Whether moves cost whole numbers, to judge by the costs that the survey has kept."""
    cdef const MoveTable* table = query.terrain.table
    cdef double[4] costs = [
        cheapest_move(query), query.least_cost * table.longest,
        query.terrain.costs.typical * table.shortest, query.most_cost * table.shortest,
    ]
    cdef double cost
    for cost in costs:
        if cost != floor(cost):
            return False
    return True


cdef inline int32_t max_steps(const Query* query) noexcept nogil:
    """No route within the limit has more."""
    cdef double cheapest = cheapest_move(query)
    return <int32_t>(query.limit / cheapest) if query.limit < INT32_MAX * cheapest else INT32_MAX


cdef inline Vector gaps_between(const Terrain* terrain, Vector here, Vector there) noexcept nogil:
    """On each axis, the short way round."""
    cdef Vector gaps
    cdef int axis
    for axis in range(AXES):
        gaps.on[axis] = max(here.on[axis] - there.on[axis], there.on[axis] - here.on[axis])
        if terrain.wrap[axis]:
            gaps.on[axis] = min(gaps.on[axis], terrain.grid.shape[axis] - gaps.on[axis])
    return gaps


cdef inline int32_t gap_to_goals(const Query* query) noexcept nogil:
    """Straight steps, walls aside, from the first source to the nearest goal. Needs a source."""
    cdef const Terrain* terrain = &query.terrain
    cdef Vector gaps, start = coordinates(&terrain.grid, query.sources.at[0])
    cdef int32_t least = INT32_MAX
    cdef size_t place
    for place in range(query.goals.count):
        gaps = gaps_between(terrain, start, coordinates(&terrain.grid, query.goals.at[place]))
        least = min(least, gaps.on[0] + gaps.on[1] + gaps.on[2])
    return least
