# One-to-many search: the distances between one cell and many others. Every distance of a batch is
# answered here.
#
# It grows a field around the shared end, with whichever kernel the dispatch table picks, just far
# enough for the other ends. If some are not reached, it tries again with a greater range. An end
# that lies far beyond most of the others gets a route of its own instead.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from fastmaze._kernels.batches.field cimport Field, grow_field, read_distance
from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.costs cimport NO_COSTS
from fastmaze._kernels.domain.features cimport (
    ANY_COSTS, ANY_TABLE, BLOCKED, LAYERS, NO_PRICES, ONE_WAY_MOVES, TURNS, UNEVEN_COSTS, WRAP,
    has_only,
)
from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Vector, coordinates
from fastmaze._kernels.domain.moves cimport OTHER_MOVES
from fastmaze._kernels.domain.query cimport PAIRS, Terrain, gaps_between
from fastmaze._kernels.domain.stack cimport may_connect
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop, should_stop_at,
)


cdef enum:
    SPARE_STEPS = 6  # of range, for the way round a nearby wall
    GAP_PARTS = 4    # and one such part of the gap
    SPARE_TURNS = 6  # and so many right angles
    GROWTH = 3       # of the range; with less, more fields are wasted
    FIELD_SHARE = 2  # a range that spans one in so many cells is dropped, for the faster kernels
    ROUTES_PER_FIELD = 4   # a field takes as long as so many routes to its edge
    STEPS_PER_ROUTE = 200  # and one more for so many steps, on even ground, which routes skip over

cdef struct Target:  # an end whose distance is not known yet
    size_t index   # in the row
    double steps   # a guess at the range that reaches it

cdef struct OneToMany:
    const Query* query
    Row row
    double* distances
    Target* pending
    size_t pending_count


cdef Status measure_row(
    const Query* query, Row row, double* distances, Context* context
) noexcept nogil:
    cdef OneToMany search = OneToMany(
        query=query, row=row, distances=distances, pending=NULL, pending_count=0)
    cdef Cells end = Cells(&row.end, 1)
    cdef Status status = measure_pairs(query, row.others if row.backward else end,
                                       end if row.backward else row.others, distances, context)
    if status != GAVE_UP:
        return status
    if row.others.count == 1:
        return measure_pair(&search, 0, context)
    cdef size_t before = mark(&context.arena)
    cdef double farthest, steps = 0
    status = list_targets(&search, context)
    while status == DONE and search.pending_count:
        if is_field_quicker(&search, &farthest):
            steps = max(farthest, GROWTH * steps)
            status = measure_by_field(&search, usual_cost_of(query, steps), context)
        else:  # the farthest ends get routes, and then a field may pay for the rest
            status = measure_by_routes(&search, 0.7 * farthest, context)
    release(&context.arena, before)
    return status


cdef Status measure_pairs(
    const Query* query, Cells starts, Cells goals, double* distances, Context* context
) noexcept nogil:
    if query.prepared.index == NULL:  # spares the many small rows of a stack a second description
        return GAVE_UP
    cdef Query pairs = query[0]
    cdef Answer answer
    pairs.job, pairs.sources, pairs.goals, answer.tree.distances = PAIRS, starts, goals, distances
    return run_query(&pairs, &answer, context)


cdef bint is_symmetric(const Query* query) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const double* heading = <const double*>query.turns.heading.on
    cdef bint is_even = not (query.features & UNEVEN_COSTS or query.open_ends)
    cdef unsigned two_way = ANY_TABLE & ~ONE_WAY_MOVES | ANY_COSTS | LAYERS | WRAP | BLOCKED | TURNS
    return (has_only(query, two_way)
            and (terrain.costs.type == NO_COSTS or terrain.costs.mean or is_even)
            and not (heading[LAYER] or heading[ROW] or heading[COL]))


cdef Status measure_pair(OneToMany* search, size_t index, Context* context) noexcept nogil:
    cdef Query pair = search.query[0]
    cdef Answer answer
    cdef size_t before = mark(&context.arena)
    pair.sources, pair.goals = Cells(&search.row.end, 1), Cells(search.row.others.at + index, 1)
    if search.row.backward:
        pair.sources, pair.goals = pair.goals, pair.sources
    cdef Status status = run_query(&pair, &answer, context)
    release(&context.arena, before)
    if status != DONE and status != NO_ROUTE:
        return status
    search.distances[index] = answer.route.distance if status == DONE else INFINITY
    return INTERRUPTED if should_stop(context, 256) else DONE


cdef inline Status list_targets(OneToMany* search, Context* context) noexcept nogil:
    cdef const Query* query = search.query
    cdef const Terrain* terrain = &query.terrain
    cdef Row row = search.row
    cdef Vector gaps, end = coordinates(&terrain.grid, row.end)
    cdef size_t i, gap
    search.pending = <Target*>allocate(&context.arena, <uint64_t>row.others.count * sizeof(Target))
    if search.pending == NULL:
        return NO_MEMORY
    for i in range(row.others.count):
        if not may_connect(query, row.end, row.others.at[i]):
            search.distances[i] = INFINITY
        else:
            gaps = gaps_between(terrain, end, coordinates(&terrain.grid, row.others.at[i]))
            gap = <size_t>gaps.on[LAYER] + gaps.on[ROW] + gaps.on[COL]
            search.pending[search.pending_count] = Target(i, gap + gap // GAP_PARTS + SPARE_STEPS)
            search.pending_count += 1
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline bint is_field_quicker(const OneToMany* search, double* farthest) noexcept nogil:
    """Than a route to each pending end, if the time of either goes with the square of its range."""
    cdef size_t i
    cdef double steps, most = 0, total = 0
    for i in range(search.pending_count):
        steps = search.pending[i].steps
        most, total = max(most, steps), total + steps * steps
    farthest[0] = most
    cdef bint is_even = has_only(search.query, ANY_TABLE | NO_PRICES | LAYERS | WRAP | BLOCKED)
    return total >= most * most * (ROUTES_PER_FIELD + is_even * most / STEPS_PER_ROUTE)


cdef inline Status measure_by_routes(
    OneToMany* search, double least_steps, Context* context
) noexcept nogil:
    cdef size_t i, count = search.pending_count
    cdef Status status = DONE
    search.pending_count = 0
    for i in range(count):
        if search.pending[i].steps < least_steps:
            keep_pending(search, i)
        elif status == DONE:
            status = measure_pair(search, search.pending[i].index, context)
    return status


cdef inline void keep_pending(OneToMany* search, size_t i) noexcept nogil:
    search.pending[search.pending_count] = search.pending[i]
    search.pending_count += 1


cdef inline double usual_cost_of(const Query* query, double steps) noexcept nogil:
    """Infinite if so many steps span much of the grid."""
    cdef const Terrain* terrain = &query.terrain
    cdef double share = 1
    cdef int axis
    for axis in range(AXES):
        if terrain.table.reach.on[axis]:
            share *= min(2 * steps / terrain.grid.shape[axis], 1.0)
    if share * FIELD_SHARE >= 1:
        return INFINITY
    return (steps * (terrain.costs.typical or terrain.costs.most) * terrain.table.typical
            + SPARE_TURNS * query.turns.cost)


cdef inline Status measure_by_field(
    OneToMany* search, double max_distance, Context* context
) noexcept nogil:
    cdef const Query* query = search.query
    cdef const cell_t* others = search.row.others.at
    cdef Field field
    cdef size_t i, index, count = search.pending_count, before = mark(&context.arena)
    # Some kernels serve only flows, which go toward the shared end.
    cdef bint backward = search.row.backward or (
        query.terrain.table.pattern != OTHER_MOVES and is_symmetric(query))
    cdef Status status = grow_field(&field, query, search.row.end, backward, max_distance, context)
    if status == DONE:
        search.pending_count = 0
        for i in range(count):
            index = search.pending[i].index
            if not read_distance(&field, others[index], search.distances + index):
                keep_pending(search, i)
            if should_stop_at(context, i):
                status = INTERRUPTED
                break
    release(&context.arena, before)
    # Routes need less memory.
    return measure_by_routes(search, 0, context) if status == NO_MEMORY else status
