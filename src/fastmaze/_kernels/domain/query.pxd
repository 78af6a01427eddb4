# What a search is asked, as the kernels see it. All of it has been validated.

from libc.float cimport DBL_EPSILON
from libc.math cimport floor
from libc.stdint cimport INT32_MAX, int32_t, uint64_t

from fastmaze._kernels.domain.costs cimport NO_COSTS, Costs
from fastmaze._kernels.domain.grid cimport (
    AXES, Cells, Direction, Grid, Vector, cell_count, cell_t, contains, coordinates,
)
from fastmaze._kernels.domain.moves cimport MoveArray, MoveTable, bytes_to
from fastmaze._kernels.domain.walls cimport Mask, Walls, is_wall, move_mask, move_walls


cdef enum Job:
    PATH = 1      # from one source to the nearest goal
    DISTANCE = 2  # the same, without the cells
    ROUTE = 3     # either of those
    CLOSEST = 4   # for `partial`
    EXPLORE = 8
    FLOW = 16     # travel toward the sources, not away from them
    FIELD = 24    # either of those
    REGIONS = 32
    PAIRS = 64    # the distance from each source to its goal; a single one of either is repeated
    EIKONAL = 128  # distances by travel in any direction

cdef enum Method:  # in the order of METHODS in _validation/options.py
    AUTO, BY_BFS, BY_DIJKSTRA, BY_ASTAR

cdef enum Ends:  # what a working form does about the sources and goals; see _kernels/ends.pxd
    OPEN_ALREADY
    TO_BE_OPENED  # they become open cells
    KEPT_CLOSED   # some are walls, which a route may only leave at its start or enter at its end

cdef enum:  # the sides of a window on one axis
    LOW_SIDE = 1
    HIGH_SIDE = 2

cdef enum:
    # Routes that differ by so many epsilons a move may pass for equally cheap: A* takes them for
    # a tie, and delta-stepping keeps a tag in the last bits.
    TIE_EPSILONS = 16

cdef struct Link:
    cell_t cell, other
    double cost

cdef struct Links:  # sorted by `cell`, and then in the order given
    const Link* at
    size_t count

cdef struct Terrain:  # the same for every query on a map
    Grid grid
    Walls walls  # including the cells of infinite cost
    const MoveTable* table
    bint wrap[AXES]
    Costs costs
    MoveArray exits    # bytes: whether the move may be made
    MoveArray lengths  # floats, from `move_cost`
    Links leaving, entering  # every link twice: by the cell that it leaves, and that it enters
    bint has_links           # in the whole grid, if this is a window
    bint has_link_costs

cdef struct Prepared:  # what a Maze has derived from its terrain. Each part may be NULL
    const int32_t* regions  # labels: no route joins two different ones
    const uint64_t* lines   # see lines.pyx
    const void* index       # see index/labels.pxd

cdef struct Turns:
    bint counted
    double cost           # of a right angle
    Direction heading     # all 0 if the first move turns for free

cdef struct Window:  # where a query's grid lies in the caller's; see window.pyx
    const Query* whole
    Vector origin
    double margin        # so many moves from the ends stay inside; infinite if no route can leave
    int cut_sides[AXES]  # by which a route could leave
    Cells linked_out     # have a link to or from the outside, so they are fringe too
    bint hides_goals     # some lie outside, and might yet be the nearest

cdef struct Query:
    Terrain terrain
    Prepared prepared
    Job job
    Method method
    Cells sources, goals, blocked
    Mask goal_mask         # in place of `goals`, until a window lists those that it holds
    const double* initial  # NULL, or a distance for each source
    bint open_ends, partial
    double max_distance
    Turns turns
    int workers            # the most threads that a field may use; 0 means 1
    # Set by `describe_query`.
    unsigned features             # see features.pxd
    Ends ends
    double least_cost, most_cost  # of a cell, closed ends included
    double least_initial          # 0 or less
    double limit                  # `max_distance`, allowing for rounding
    Window window

cdef struct Edit:  # what a query does to a cell of the map; later ones prevail
    cell_t cell
    bint is_wall


cdef inline bint is_scaled(const Terrain* terrain) noexcept nogil:
    """Whether its own rules make distances floats."""
    return not terrain.table.unit_steps or terrain.costs.type != NO_COSTS or terrain.has_link_costs


cdef inline bint has_unit_steps(const Query* query) noexcept nogil:
    return not is_scaled(&query.terrain) and query.initial == NULL and not query.turns.counted


cdef inline double initial_at(const double* initial, size_t i) noexcept nogil:
    """NULL stands for an array of zeros."""
    return initial[i] if initial != NULL else 0


cdef inline Prepared nothing_prepared() noexcept nogil:
    return Prepared(NULL, NULL, NULL)


cdef inline Prepared with_more_walls(Prepared prepared) noexcept nogil:
    """The part that still holds: regions that were apart stay apart."""
    return Prepared(prepared.regions, NULL, NULL)


cdef inline void move_origin(Query* query, Vector origin) noexcept nogil:
    """Make every strided array begin at that cell."""
    cdef Terrain* terrain = &query.terrain
    move_mask(&query.goal_mask, origin)
    move_walls(&terrain.walls, origin)
    if terrain.exits.data != NULL:
        terrain.exits.data += bytes_to(&terrain.exits, origin)
    if terrain.lengths.data != NULL:
        terrain.lengths.data += bytes_to(&terrain.lengths, origin)


cdef inline size_t first_link_from(Links links, cell_t cell) noexcept nogil:
    """The index of the first whose cell is this one or a later one, by binary search."""
    cdef size_t middle, first = 0, end = links.count
    while first < end:
        middle = (first + end) // 2
        if links.at[middle].cell < cell:
            first = middle + 1
        else:
            end = middle
    return first


cdef inline bint wraps(const Terrain* terrain) noexcept nogil:
    return terrain.wrap[0] or terrain.wrap[1] or terrain.wrap[2]


cdef inline bint is_one_sided(const Query* query) noexcept nogil:
    """Whether a route over costs is searched from its start alone. A search from both ends covers
    a quarter as much ground around each end, which pays only with a few goals."""
    return query.goals.count > 3 or query.window.hides_goals


cdef inline size_t edit_count(const Query* query) noexcept nogil:
    if query.ends == TO_BE_OPENED:
        return query.blocked.count + query.sources.count + query.goals.count
    return query.blocked.count


cdef inline Edit edit_at(const Query* query, size_t i) noexcept nogil:
    if i < query.blocked.count:
        return Edit(query.blocked.at[i], True)
    i -= query.blocked.count
    if i < query.sources.count:
        return Edit(query.sources.at[i], False)
    return Edit(query.goals.at[i - query.sources.count], False)


cdef inline bint is_closed(const Query* query, cell_t cell) noexcept nogil:
    """Whether `cell` is a wall or blocked."""
    cdef size_t i
    cdef bint closed = is_wall(&query.terrain.walls, &query.terrain.grid, cell)
    for i in range(query.blocked.count):
        closed |= query.blocked.at[i] == cell
    return closed


cdef inline double cheapest_move(const Query* query) noexcept nogil:
    return query.least_cost * query.terrain.table.shortest


cdef inline double typical_move(const Query* query) noexcept nogil:
    return query.terrain.costs.typical * query.terrain.table.typical


cdef inline double range_of(const Query* query) noexcept nogil:
    """How much a route can add to its initial distance."""
    return query.limit - query.least_initial


cdef inline double loose_limit(const Query* query) noexcept nogil:
    """For keys that hold an estimate or a potential, which add more rounding than `limit` allows
    for. The route that is found must still be compared with `limit`."""
    return 1.000001 * query.limit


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
    cdef size_t i
    for i in range(query.goals.count):
        gaps = gaps_between(terrain, start, coordinates(&terrain.grid, query.goals.at[i]))
        least = min(least, gaps.on[0] + gaps.on[1] + gaps.on[2])
    return least


cdef inline bint wrap_into(const Terrain* terrain, Vector* position) noexcept nogil:
    """Bring it round each wrapped edge, and say whether it is then in the grid."""
    cdef int32_t size
    cdef int axis
    for axis in range(AXES):
        size = terrain.grid.shape[axis]
        while terrain.wrap[axis] and not 0 <= position.on[axis] < size:
            position.on[axis] += size if position.on[axis] < 0 else -size
    return contains(&terrain.grid, position[0])


cdef inline double with_rounding(const Query* query, double distance, int epsilons) noexcept nogil:
    """The most that `distance` can come to, if each move may be off by so many epsilons of it.
    Adding the moves in another order takes one."""
    cdef double terms = cell_count(&query.terrain.grid), cheapest = cheapest_move(query)
    if distance < terms * cheapest:
        terms = distance / cheapest + query.terrain.leaving.count
    cdef double error = distance * ((terms + 4) * epsilons * DBL_EPSILON)
    if error > 0.25 and distance < 2 / DBL_EPSILON and seems_whole(query):
        error = 0.25  # whole numbers add up exactly, and 1 more is too much
    return distance + error


cdef inline bint seems_whole(const Query* query) noexcept nogil:
    """Whether moves cost whole numbers, to judge by the costs that the survey has kept."""
    cdef const MoveTable* table = query.terrain.table
    return (is_whole(cheapest_move(query)) and is_whole(query.least_cost * table.longest)
            and is_whole(query.terrain.costs.typical * table.shortest)
            and is_whole(query.most_cost * table.shortest))


cdef inline bint is_whole(double number) noexcept nogil:
    return number == floor(number)
