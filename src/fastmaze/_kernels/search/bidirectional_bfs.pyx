# Bidirectional BFS (Pohl, 1971) that returns the path of bfs.pyx. Its two sides take turns cell by
# cell, one from the start and one back from the goals. An entry's high half is its depth.
#
# The forward side is textbook BFS, and labels each cell with the move that entered it. The backward
# side labels a cell with its depth modulo 4. When they touch, the backward side drops its
# unfinished level, and the forward side goes on until it touches again: that cell is the first, in
# BFS's order, of those on shortest paths. From there the path takes the first move that gets
# closer, again and again.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from fastmaze._kernels.containers.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, entry_of, frontier_make_room, high_half, new_frontier,
)
from fastmaze._kernels.domain.answer cimport Route, size_route
from fastmaze._kernels.domain.grid cimport COL, cell_at, padded_t
from fastmaze._kernels.domain.moves cimport (
    FOUR_MOVES, MOST_SIDES, MoveTable, steps_past_corners, walls_beside,
)
from fastmaze._kernels.domain.padded cimport (
    BACKWARD, FORWARD, LABEL, LABEL_COUNT, Padded, Transitions, can_pad, fringe_states, lay_padded,
    padded_index, plain_cell,
)
from fastmaze._kernels.domain.query cimport PATH, max_steps
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.dead_ends cimport fill_dead_ends
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, OUT_OF_RANGE, should_stop, should_stop_at,
)


cdef struct Search:
    Padded padded
    const MoveTable* table
    Frontier forward, backward
    bint from_both_ends  # with one-way moves, a depth modulo 4 would not show the way
    bint touched
    int32_t steps[LABEL_COUNT + MOST_SIDES]
    int32_t allowed[LABEL_COUNT]


cdef bint suits_bidirectional(const Query* query) noexcept nogil:
    return query.terrain.table.count <= LABEL_COUNT and can_pad(query)


cdef Status bidirectional_search(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    return search_route(query, False, &answer.route, context)


cdef Status search_without_dead_ends(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    return search_route(query, True, &answer.route, context)


cdef Status search_without_diagonals(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    cdef Query straight = query[0]
    cdef MoveTable table = query.terrain.table[0]
    table.pattern, table.count, table.side_count = FOUR_MOVES, 4, 0
    straight.terrain.table = &table
    return search_route(&straight, False, &answer.route, context)


cdef Status search_route(
    const Query* query, bint fills, Route* route, Context* context
) noexcept nogil:
    cdef Search search
    cdef Status status = lay_padded(&search.padded, query, context)
    if status == DONE and fills:
        status = fill_dead_ends(&search.padded, query, context)
    if status == DONE:
        status = begin(&search, query, context)
    if status != DONE:
        return status
    cdef padded_t start = <padded_t>search.forward.head[0]
    cdef int32_t forward_depth = 0, backward_depth = 0
    cdef int64_t steps = 0
    if not search.padded.states[start] & BACKWARD:
        search.padded.states[start] = FORWARD
        status = spread_until_touching(&search, query, context)
        if status == DONE and search.from_both_ends:
            drop_unfinished_level(&search)
            status = spread_until_touching(&search, query, context)
        if status != DONE:
            return status
        forward_depth = high_half(search.forward.head[0])
        backward_depth = high_half(search.backward.head[0])
        steps = <int64_t>forward_depth + 1 + backward_depth
    if steps > max_steps(query):
        return OUT_OF_RANGE
    if not size_route(route, steps, query, &context.arena):
        return NO_MEMORY
    return trace(&search, route, context) if query.job == PATH else DONE


cdef inline Status begin(Search* search, const Query* query, Context* context) noexcept nogil:
    search.table, search.from_both_ends = query.terrain.table, query.terrain.table.two_way
    search.forward, search.backward = new_frontier(&context.arena), new_frontier(&context.arena)
    if not (frontier_make_room(&search.forward, 1)
            and frontier_make_room(&search.backward, query.goals.count)):
        return NO_MEMORY
    cdef size_t i
    for i in range(search.table.count + search.table.side_count):
        search.steps[i] = cell_at(&search.padded.outer, search.table.moves[i].offset)
    search.forward.tail[0] = padded_index(&search.padded, query.sources.at[0])
    search.forward.tail += 1
    for i in range(query.goals.count):
        search.backward.tail[0] = padded_index(&search.padded, query.goals.at[i])
        search.padded.states[search.backward.tail[0]] = BACKWARD
        search.backward.tail += 1
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline Status spread_until_touching(
    Search* search, const Query* query, Context* context
) noexcept nogil:
    """On DONE, the head of one frontier is next to a cell of the other side."""
    cdef size_t move_count = search.table.count
    cdef int64_t forward_depth, backward_depth
    while True:
        if not (frontier_make_room(&search.forward, CELLS_AT_A_TIME * move_count)
                and frontier_make_room(&search.backward, CELLS_AT_A_TIME * move_count)):
            return NO_MEMORY
        spread_some(search)
        if search.touched:
            return DONE
        if search.forward.head == search.forward.tail:
            return OUT_OF_RANGE if fringe_states(&search.padded, query) & FORWARD else NO_ROUTE
        if search.backward.head == search.backward.tail:
            if query.window.hides_goals or fringe_states(&search.padded, query) & BACKWARD:
                return OUT_OF_RANGE
            return NO_ROUTE
        forward_depth = high_half(search.forward.head[0])
        backward_depth = high_half(search.backward.head[0])
        if forward_depth + backward_depth >= max_steps(query):
            return OUT_OF_RANGE
        if should_stop(context, 2 * CELLS_AT_A_TIME * move_count):
            return INTERRUPTED


cdef inline void spread_some(Search* search) noexcept nogil:
    """With a loop compiled for each of the usual tables."""
    cdef int32_t down = search.padded.outer.shape[COL]
    cdef int32_t[4] four_steps = [1, down, -1, -down]
    if search.table.pattern == FOUR_MOVES:
        take_turns(search, four_steps, 4, False)
    elif search.table.side_count:
        take_turns(search, search.steps, search.table.count, True)
    elif search.table.count == 6:
        take_turns(search, search.steps, 6, False)
    elif search.table.count == 8:
        take_turns(search, search.steps, 8, False)
    else:
        take_turns(search, search.steps, search.table.count, False)


cdef inline inlined take_turns(
    Search* search, const int32_t* steps, size_t move_count, bint corners
) noexcept nogil:
    cdef Frontier forward = search.forward, backward = search.backward
    cdef Entry* pause = forward.head + CELLS_AT_A_TIME
    cdef bint touched = False
    while forward.head != forward.tail and forward.head != pause:
        expand(search, &forward, FORWARD, steps, move_count, corners, &touched)
        if touched:
            break
        if search.from_both_ends:
            expand(search, &backward, BACKWARD, steps, move_count, corners, &touched)
            if touched or backward.head == backward.tail:
                break
    search.forward.head, search.forward.tail = forward.head, forward.tail
    search.backward.head, search.backward.tail = backward.head, backward.tail
    search.touched = touched


cdef inline inlined expand(
    Search* search, Frontier* frontier, unsigned side, const int32_t* steps, size_t move_count,
    bint corners, bint* touched,
) noexcept nogil:
    """Spread from the frontier's head; unless it touches the other side, and then do nothing."""
    cdef Entry deeper = frontier.head[0] + entry_of(0, 1)
    cdef uint8_t* here = search.padded.states + <uint32_t>deeper
    if corners:
        steps = allowed_steps(search, here)
    cdef size_t states[LABEL_COUNT]
    cdef size_t move, around = 0
    for move in range(move_count):
        states[move] = here[steps[move]]
        around |= states[move]
    if around & (FORWARD ^ BACKWARD ^ side):
        touched[0] = True
        return
    cdef const Transitions* transitions = search.padded.transitions
    cdef const uint8_t* after = transitions.after[1][high_half(deeper) & 3]
    cdef Py_ssize_t step
    frontier.head += 1
    for move in range(move_count):
        step = steps[move]
        if side == FORWARD:
            after = transitions.after[0][move]
        here[step] = after[states[move]]
        frontier.tail[0] = deeper + step
        frontier.tail = <Entry*>(<char*>frontier.tail + transitions.growth[states[move]])


cdef inline const int32_t* allowed_steps(Search* search, const uint8_t* here) noexcept nogil:
    cdef uint32_t walls = walls_beside(search.table, here, search.steps, WALL)
    return steps_past_corners(search.table, walls, 0, search.steps, search.allowed)


cdef inline void drop_unfinished_level(Search* search) noexcept nogil:
    while high_half((search.backward.tail - 1)[0]) > high_half(search.backward.head[0]):
        search.backward.tail -= 1
        search.padded.states[<padded_t>search.backward.tail[0]] = 0
    search.from_both_ends = False


cdef inline Status trace(Search* search, Route* route, Context* context) noexcept nogil:
    """Both ways from the forward search's head, in one loop so that their loads overlap."""
    cdef padded_t earlier = <padded_t>search.forward.head[0], later = earlier
    cdef size_t done, before = high_half(search.forward.head[0]), after = route.length - 1 - before
    route.cells[before] = plain_cell(&search.padded, earlier)
    for done in range(1, max(before, after) + 1):
        if done <= before:
            earlier -= search.steps[search.padded.states[earlier] // LABEL]
            route.cells[before - done] = plain_cell(&search.padded, earlier)
        if done <= after:
            if search.table.count == 4:  # unrolled
                step_closer(search, 4, after - done, &later)
            else:
                step_closer(search, search.table.count, after - done, &later)
            route.cells[before + done] = plain_cell(&search.padded, later)
        if should_stop_at(context, done):
            return INTERRUPTED
    return DONE


cdef inline inlined step_closer(
    Search* search, size_t move_count, size_t depth, padded_t* index
) noexcept nogil:
    """Make the first move that leads to a cell at `depth` in the backward search."""
    cdef const uint8_t* here = search.padded.states + index[0]
    cdef const int32_t* steps = allowed_steps(search, here)
    cdef int32_t step, chosen = 0
    cdef size_t move
    for move in range(move_count):  # last to first, without a branch
        step = steps[move_count - 1 - move]
        chosen ^= (chosen ^ step) & -<int32_t>(here[step] == BACKWARD + LABEL * (depth & 3))
    index[0] += chosen
