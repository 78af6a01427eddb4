# Reads a path off the labels.
#
# BFS's path takes the first move that gets closer to the goal. A whole look-up for each move would
# be slow, so the walk keeps the "tight" hubs: those that lie on a shortest route from where it is.
# A neighbour is closer only if one of those says so. They are listed anew only after the walk has
# stood on a hub of the goal, since the common hubs change there.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport reserve_route, reverse_route
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.index.labels cimport (
    ARRIVING, LEAVING, Arcs, common_hubs, distance_t, hub_count, least_sum,
)
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, should_stop_at


cdef Status walk_in_move_order(
    const Index* index, vertex_t start, vertex_t goal, Route* route, Context* context
) noexcept nogil:
    cdef int32_t* tight = <int32_t*>allocate(
        &context.arena, <uint64_t>hub_count(index, goal) * sizeof(int32_t))
    if not 0 <= route.distance < index.vertex_count:
        return GAVE_UP
    route.length = <size_t>route.distance + 1
    if tight == NULL or not reserve_route(route, route.length, &context.arena):
        return NO_MEMORY
    if index.is_short:
        return walk_over(
            index, <const uint16_t*>index.labels[LEAVING], start, goal, tight, route, context)
    return walk_over(
        index, <const double*>index.labels[LEAVING], start, goal, tight, route, context)


cdef inline Status walk_over(
    const Index* index, const distance_t* labels, vertex_t here, vertex_t goal, int32_t* tight,
    Route* route, Context* context,
) noexcept nogil:
    cdef const distance_t* arriving = (
        <const distance_t*>index.labels[ARRIVING] + index.label_starts[goal])
    cdef const int64_t* starts = index.label_starts
    cdef Arcs arcs = index.arcs[LEAVING]
    cdef const vertex_t* head
    cdef const vertex_t* last
    cdef vertex_t previous = -1
    cdef int32_t common = 0, tight_count = 0, kept
    cdef int32_t step, steps = <int32_t>route.length - 1
    cdef bint is_listed = False
    for step in range(steps):
        route.cells[step] = index.cell_of[here]
        if not is_listed:
            common = common_hubs(index, here, goal)
            if hub_count(index, here) > common:
                tight_count = list_tight(
                    labels + starts[here], arriving, common, steps - step, tight)
        is_listed = hub_count(index, here) > common
        head, last = arcs.heads + arcs.firsts[here], arcs.heads + arcs.firsts[here + 1] - 1
        if head > last:
            return GAVE_UP
        last -= last[0] == previous and head < last  # the way back is never closer
        while head < last:  # if no other is closer, the last one is
            if head[0] != previous:
                if not is_listed:
                    if least_sum(labels + starts[head[0]], arriving,
                                 common_hubs(index, head[0], goal)) == steps - step - 1:
                        break
                else:
                    kept = last_tight(labels + starts[head[0]], hub_count(index, head[0]), arriving,
                                      steps - step - 1, tight, tight_count)
                    if kept:
                        tight_count = kept
                        break
            head += 1
        previous, here = here, head[0]
        if should_stop_at(context, step):
            return INTERRUPTED
    route.cells[steps] = index.cell_of[here]
    return DONE if here == goal else GAVE_UP


cdef inline int32_t list_tight(
    const distance_t* leaving, const distance_t* arriving, int32_t common, int32_t distance,
    int32_t* tight,
) noexcept nogil:
    cdef int32_t hub, count = 0
    for hub in range(common):
        tight[count] = hub
        count += leaving[hub] + arriving[hub] == distance
    return count


cdef inline int32_t last_tight(
    const distance_t* leaving, int32_t hubs, const distance_t* arriving, int32_t distance,
    const int32_t* tight, int32_t count,
) noexcept nogil:
    """How many of `tight` remain, after dropping from its end those no longer tight."""
    while count and not (tight[count - 1] < hubs
                         and leaving[tight[count - 1]] + arriving[tight[count - 1]] == distance):
        count -= 1
    return count


cdef Status walk_by_hub(
    const Index* index, vertex_t start, vertex_t goal, Route* route, Context* context
) noexcept nogil:
    cdef const double* leaving = <const double*>index.labels[LEAVING] + index.label_starts[start]
    cdef const double* arriving = <const double*>index.labels[ARRIVING] + index.label_starts[goal]
    cdef int32_t hub = common_hubs(index, start, goal) - 1
    while hub and leaving[hub] + arriving[hub] != route.distance:
        hub -= 1
    route.length = 0
    cdef Status status = walk_to_hub(index, LEAVING, start, hub, route, context)
    if status != DONE:
        return status
    cdef size_t first = route.length - 1
    cdef cell_t meeting = route.cells[first]
    route.length = first
    status = walk_to_hub(index, ARRIVING, goal, hub, route, context)
    cdef Route rest = Route(
        cells=route.cells + first, length=route.length - first, distance=0, block=NULL)
    if status == DONE:
        reverse_route(&rest)
    return GAVE_UP if status == DONE and rest.cells[0] != meeting else status


cdef inline Status walk_to_hub(
    const Index* index, int side, vertex_t here, int32_t hub, Route* route, Context* context
) noexcept nogil:
    """The hub's search added the same two numbers, so some arc's sum is exactly equal."""
    cdef const double* distances = <const double*>index.labels[side] + hub
    cdef Arcs arcs = index.arcs[side]
    cdef double remaining, least_cost = 1e-13 * route.distance  # less may be lost in rounding
    cdef int64_t arc
    cdef vertex_t other
    while reserve_route(route, route.length + 1, &context.arena):
        route.cells[route.length] = index.cell_of[here]
        route.length += 1
        if hub_count(index, here) == hub + 1:
            return DONE
        remaining = distances[index.label_starts[here]]
        for arc in range(arcs.firsts[here], arcs.firsts[here + 1]):
            other = arcs.heads[arc]
            if (hub_count(index, other) > hub and arcs.costs[arc] > least_cost
                    and distances[index.label_starts[other]] < remaining
                    and distances[index.label_starts[other]] + arcs.costs[arc] == remaining):
                break
        else:
            return GAVE_UP
        here = other
        if should_stop_at(context, route.length):
            return INTERRUPTED
    return NO_MEMORY
