# Dial's algorithm (1969) from both ends, for four moves over costs. It is Dijkstra's algorithm with
# a bucket for each whole distance in place of a heap. The weights are quantised to a unit.
#
# The unit is no greater than the least cost, and a cell costs the same from every side. So the
# bucket in which a cell is first reached settles its distance, and it is queued only once. Each
# side counts the cost of the cell that it has reached, and both share one queue. The route crosses
# between the two neighbours, one of each side, whose distances have the least sum.
#
# With bytes for costs, all the cells of a bucket are equally far, so distances are kept only where
# the two sides meet. With floats they are not, and a cell takes its own from its nearest neighbour.

from libc.float cimport DBL_MIN
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.dial_queue cimport (
    Bucket, DialQueue, dial_push, open_dial_queue, skip_empty_buckets,
)
from fastmaze._kernels.containers.frontier cimport CELLS_AT_A_TIME, Entry, entry_of, high_half
from fastmaze._kernels.domain.answer cimport Route, reserve_route, reverse_route
from fastmaze._kernels.domain.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, CostType, Costs, stored_cost,
)
from fastmaze._kernels.domain.grid cimport COL, cell_count, cell_t, padded_t
from fastmaze._kernels.domain.padded cimport (
    BACKWARD, FORWARD, LABEL, Padded, Transitions, can_pad, fringe_states, lay_padded, padded_index,
    padded_size, side_of, step_of,
)
from fastmaze._kernels.domain.query cimport PATH, is_one_sided
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, OUT_OF_RANGE, should_stop, should_stop_at,
)


cdef enum:
    END = 4 * LABEL  # labels the start and the goal; other cells have the move that entered them
    AT_BORDER = 8 * LABEL  # expanded beside the other side
    WIDEST_RATIO = 126  # of float costs: a unit is over half the least, and there are 256 buckets
    CACHED_CELLS = 1 << 19  # with floats, a larger grid makes most steps miss the cache

cdef struct Weights:
    const void* costs
    CostType type
    double scale  # a power of two, so that it rounds nothing
    double least, most   # in units
    uint8_t most_weight  # in buckets; floats add one to round up, and one within a bucket
    const uint8_t* states
    double* distances       # beside the padded states
    Py_ssize_t width

cdef struct Dial:  # an entry's high half is its cell
    Padded padded
    Weights weights
    double best
    Entry crossing[2]
    size_t found_count
    Entry found[4 * CELLS_AT_A_TIME + 1]
    DialQueue queue


cdef bint suits_dial(const Query* query) noexcept nogil:
    cdef const Costs* costs = &query.terrain.costs
    cdef double least = query.least_cost
    # Where most floats are near the least, delta-stepping gains more from its potential.
    cdef bint suits_costs = costs.type == BYTE_COSTS or (
        costs.typical >= 2 * least and query.most_cost <= WIDEST_RATIO * least)
    return suits_costs and least >= DBL_MIN and not costs.mean and can_pad(query)


cdef bint dial_beats_sweeps(const Query* query) noexcept nogil:
    return suits_dial(query) and (
        query.terrain.costs.type == BYTE_COSTS or cell_count(&query.terrain.grid) <= CACHED_CELLS)


cdef Status dial_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Route* route = &answer.route
    cdef Dial* dial = <Dial*>allocate(&context.arena, sizeof(Dial))
    cdef Status status = set_up(dial, query, context) if dial != NULL else NO_MEMORY
    if status == DONE:
        status = run_queue(dial, query, context)
    if status != DONE:
        return status
    cdef unsigned spreading = FORWARD if is_one_sided(query) else FORWARD | BACKWARD
    if fringe_states(&dial.padded, query) & spreading:
        return OUT_OF_RANGE
    route.distance = dial.best / dial.weights.scale * query.terrain.table.shortest
    if dial.best == INFINITY or route.distance > query.limit:
        return NO_ROUTE
    return trace(dial, context, route) if query.job == PATH else DONE


cdef inline Status set_up(Dial* dial, const Query* query, Context* context) noexcept nogil:
    cdef Status status = lay_padded(&dial.padded, query, context)
    if status != DONE or not quantise_weights(&dial.weights, &dial.padded, query, context):
        return NO_MEMORY if status == DONE else status
    dial.best = INFINITY
    open_dial_queue(&dial.queue, dial.weights.most_weight, &context.arena)
    cdef size_t i
    cdef bint is_goal
    cdef Entry end
    cdef cell_t cell
    for i in range(1 + query.goals.count):
        is_goal, cell = i > 0, query.goals.at[i - 1] if i else query.sources.at[0]
        end = entry_of(padded_index(&dial.padded, cell), cell)
        if dial.padded.states[<padded_t>end]:  # a goal that is repeated
            continue
        dial.padded.states[<padded_t>end] = (FORWARD << is_goal) + END
        dial.weights.distances[<padded_t>end] = (
            weight(&dial.weights, dial.weights.type, end) if is_goal else 0)
        if is_goal and is_one_sided(query):
            dial.padded.states[<padded_t>end] |= AT_BORDER
        elif not dial_push(&dial.queue, <int64_t>dial.weights.distances[<padded_t>end], end):
            return NO_MEMORY
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline Status run_queue(Dial* dial, const Query* query, Context* context) noexcept nogil:
    cdef int64_t last_moved[2]
    cdef int64_t now = 0, most_weight = dial.weights.most_weight
    cdef double limit = query.limit / query.terrain.table.shortest * dial.weights.scale
    cdef unsigned sides
    cdef int64_t side_count = 1 if is_one_sided(query) else 2
    last_moved[0], last_moved[1] = 0, 0 if side_count == 2 else INT64_MAX
    # The two distances of a crossing differ by a cost at most, and it is seen at the later one.
    while side_count * now - most_weight < dial.best and side_count * now - most_weight <= limit:
        sides = expand_some(dial)
        if not queue_found(&dial.weights, dial.found, dial.found_count, &dial.queue):
            return NO_MEMORY
        if should_stop(context, 8 * (dial.found_count + 1)):
            return INTERRUPTED
        if sides & FORWARD:
            last_moved[0] = now
        if sides & BACKWARD:
            last_moved[1] = now
        if now > min(last_moved[0], last_moved[1]) + 2 * most_weight:  # a side has died out
            break
        skip_empty_buckets(&dial.queue)
        now = dial.queue.distance
    return DONE


cdef inline unsigned expand_some(Dial* dial) noexcept nogil:
    """Of the cells in the current bucket. Returns the states of them all, or-ed together."""
    cdef Entry cell = 0, right = step_of(&dial.padded, 0), down = step_of(&dial.padded, 1)
    cdef Entry[4] steps = [right, down, -right, -down]
    cdef size_t number = dial.queue.distance & dial.queue.mask
    cdef Bucket* bucket = &dial.queue.buckets[number]
    cdef const Entry* top = dial.queue.pool + bucket.top
    cdef const Entry* pause = top - min(bucket.top - bucket.bottom, <size_t>CELLS_AT_A_TIME)
    cdef Entry* tail = dial.found
    cdef const Transitions* transitions = dial.padded.transitions
    cdef uint8_t* all_states = dial.padded.states
    cdef uint8_t* here
    cdef size_t states[4]
    cdef size_t move, own = 0, around = 0, sides = 0
    while top != pause:
        top -= 1
        cell = top[0]
        here = all_states + <uint32_t>cell
        own, around = here[0], 0
        for move in range(4):
            states[move] = here[<int32_t>steps[move]]
            around |= states[move]
        for move in range(4):
            here[<int32_t>steps[move]] = transitions.after[side_of(own)][move][states[move]]
            tail[0] = cell + steps[move]
            tail = <Entry*>(<char*>tail + transitions.growth[states[move]])
        sides |= own
        if around & ~own & (FORWARD | BACKWARD):
            break
    bucket.top, dial.found_count = top - dial.queue.pool, tail - dial.found
    dial.queue.filled[number] = bucket.top != bucket.bottom
    if around & ~own & (FORWARD | BACKWARD):
        cross_from(dial, cell)
    return <unsigned>sides


cdef inline void cross_from(Dial* dial, Entry cell) noexcept nogil:
    """Of two neighbours in different sides, the first here leaves its distance for the second."""
    cdef uint8_t* states = dial.padded.states
    cdef double* distances = dial.weights.distances
    cdef int move, side = side_of(states[<padded_t>cell])
    cdef Entry other
    cdef double distance
    states[<padded_t>cell] |= AT_BORDER
    if dial.weights.type == BYTE_COSTS:
        distances[<padded_t>cell] = dial.queue.distance
    for move in range(4):
        other = cell + step_of(&dial.padded, move)
        if states[<padded_t>other] & AT_BORDER and states[<padded_t>other] & BACKWARD >> side:
            distance = distances[<padded_t>cell] + distances[<padded_t>other]
            if distance < dial.best:
                dial.best, dial.crossing[side], dial.crossing[1 - side] = distance, cell, other


cdef inline Status trace(const Dial* dial, Context* context, Route* route) noexcept nogil:
    cdef Entry cell
    cdef int side, state = 0
    route.length = 0
    for side in range(2):
        cell, state = dial.crossing[side], 0
        while not state & END:
            if not reserve_route(route, route.length + 1, &context.arena):
                return NO_MEMORY
            route.cells[route.length] = high_half(cell)
            route.length += 1
            state = dial.padded.states[<uint32_t>cell]
            cell -= step_of(&dial.padded, state // LABEL % 4 if dial.weights.type == BYTE_COSTS
                            else move_from_nearest(&dial.weights, <padded_t>cell))
            if should_stop_at(context, route.length):
                return INTERRUPTED
        if side == 0:
            reverse_route(route)
    return DONE


cdef inline bint quantise_weights(
    Weights* weights, const Padded* padded, const Query* query, Context* context
) noexcept nogil:
    """False if memory ran out."""
    cdef bint is_bytes = query.terrain.costs.type == BYTE_COSTS
    cdef int exponent = 0
    frexp(1 if is_bytes else query.least_cost, &exponent)
    cdef double scale = ldexp(1, 1 - exponent)
    cdef double* distances = <double*>allocate(
        &context.arena, 8 * <uint64_t>padded_size(&query.terrain))
    if distances == NULL:
        return False
    weights[0] = Weights(
        costs=query.terrain.costs.data, type=query.terrain.costs.type, scale=scale,
        least=scale * query.least_cost, most=scale * query.most_cost,
        most_weight=<uint8_t>(scale * query.most_cost + (0 if is_bytes else 2)),
        states=padded.states, distances=distances + padded.outer.shape[COL] + 1,
        width=padded.outer.shape[COL])
    return True


cdef inline double weight(const Weights* weights, CostType type, Entry cell) noexcept nogil:
    """Kept in range, even while another thread edits the costs."""
    cdef double units = weights.scale * stored_cost(weights.costs, type, high_half(cell))
    units = units if units > weights.least else weights.least
    return units if units < weights.most else weights.most


cdef inline bint queue_found(
    const Weights* weights, const Entry* found, size_t count, DialQueue* queue
) noexcept nogil:
    """False if memory ran out."""
    cdef bint has_room = True
    if weights.type == BYTE_COSTS:
        return queue_bytes(<const uint8_t*>weights.costs, found, count, queue)
    if weights.type == FLOAT_COSTS:  # a loop compiled for each
        queue_floats(weights[0], FLOAT_COSTS, found, count, queue, &has_room)
    else:
        queue_floats(weights[0], DOUBLE_COSTS, found, count, queue, &has_room)
    return has_room


cdef inline bint queue_bytes(
    const uint8_t* costs, const Entry* found, size_t count, DialQueue* queue
) noexcept nogil:
    cdef size_t now = queue.distance, mask = queue.mask
    cdef Entry cell
    for cell in found[:count]:
        if not dial_push(queue, now + costs[high_half(cell)] & mask, cell):
            return False
    return True


cdef inline inlined queue_floats(
    Weights weights, CostType type, const Entry* found, size_t count, DialQueue* queue,
    bint* has_room,
) noexcept nogil:
    cdef size_t mask = queue.mask
    cdef Entry cell
    cdef double distance
    for cell in found[:count]:  # they may be each other's neighbours
        weights.distances[<padded_t>cell] = INFINITY
    for cell in found[:count]:
        distance = value_of(nearest_bits(&weights, <padded_t>cell)) + weight(&weights, type, cell)
        weights.distances[<padded_t>cell] = distance
        if not dial_push(queue, <int64_t>distance & mask, cell):
            has_room[0] = False
            return


cdef inline uint64_t nearest_bits(const Weights* weights, Py_ssize_t index) noexcept nogil:
    return min(min(bits_beside(weights, index, 1), bits_beside(weights, index, weights.width)),
               min(bits_beside(weights, index, -1), bits_beside(weights, index, -weights.width)))


cdef inline uint64_t bits_beside(
    const Weights* weights, Py_ssize_t index, Py_ssize_t step
) noexcept nogil:
    """Those of a neighbour's distance; all set, unless it is in the same side."""
    cdef uint64_t side = weights.states[index] & (FORWARD | BACKWARD)
    return (bits_of(weights.distances[index + step])
            | -<uint64_t>(not weights.states[index + step] & side))


cdef inline int move_from_nearest(const Weights* weights, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t[4] steps = [1, weights.width, -1, -weights.width]
    cdef uint64_t nearest = nearest_bits(weights, index)
    cdef int move = 0
    while bits_beside(weights, index, -steps[move]) != nearest:
        move += 1
    return move
