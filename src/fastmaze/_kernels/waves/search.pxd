# The path of general/bfs.pxd, from two waves that take turns cell by cell: one from the start and
# one back from the goals. An entry's high half is its depth.
#
# The forward wave is textbook BFS, and notes the move that entered each cell. The backward one
# notes its depth modulo 4. When they touch, the backward wave drops its unfinished level and the
# forward one goes on until it touches again: that cell is the first, in BFS's order, of those on
# shortest paths. From there the path takes the first move that gets closer, again and again.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.model.grid cimport COL, Route, cell_at
from fastmaze._kernels.model.moves cimport FOUR_MOVES, MoveTable, steps_past_corners
from fastmaze._kernels.model.query cimport PATH, Query, cheapest_move, max_steps
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport QUEUE, ROUTE, SECOND_QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.waves.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, empty_frontier, entry_of, high_half, make_room,
)
from fastmaze._kernels.waves.padded cimport (
    BACKWARD, FORWARD, NOTE, Padded, lay_padded, padded_index, plain_cell,
)


cdef enum:
    MOST_WAVE_MOVES = 32

cdef struct Waves:
    Padded padded
    const MoveTable* table
    Frontier forward, backward
    bint from_both_ends  # with one-way moves, a depth modulo 4 would not show the way
    bint touched
    int32_t steps[MOST_WAVE_MOVES]
    int32_t allowed[MOST_WAVE_MOVES]
    # For each state that a wave can meet; a look-up takes fewer instructions than a comparison.
    uint8_t growth[256]  # of the frontier, in bytes
    uint8_t after_forward[MOST_WAVE_MOVES][256]
    uint8_t after_backward[4][256]


cdef inline Status wave_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef Waves waves
    cdef Status status = begin(&waves, query, scratch)
    if status != DONE:
        return status
    cdef int32_t start = <int32_t>waves.forward.head[0], forward_depth = 0, backward_depth = 0
    cdef int64_t steps = 0
    if not waves.padded.states[start] & BACKWARD:
        waves.padded.states[start] = FORWARD
        status = spread_until_touching(&waves, query, scratch)
        if status == DONE and waves.from_both_ends:
            drop_unfinished_level(&waves)
            status = spread_until_touching(&waves, query, scratch)
        if status != DONE:
            return status
        forward_depth = high_half(waves.forward.head[0])
        backward_depth = high_half(waves.backward.head[0])
        steps = <int64_t>forward_depth + 1 + backward_depth
    if steps > max_steps(query):
        return unless_in_window(query)
    route.distance = steps * cheapest_move(query)
    if query.job != PATH:
        return DONE
    route.length = steps + 1
    route.cells = <int32_t*>reserve(scratch, ROUTE, 4 * <uint64_t>route.length)
    if route.cells == NULL:
        return NO_MEMORY
    return trace(&waves, route, scratch)


cdef inline Status begin(Waves* waves, const Query* query, Scratch* scratch) noexcept nogil:
    cdef Status status = lay_padded(&waves.padded, query, scratch)
    waves.table, waves.from_both_ends = query.terrain.table, query.terrain.table.two_way
    waves.forward, waves.backward = empty_frontier(QUEUE), empty_frontier(SECOND_QUEUE)
    if status != DONE:
        return status
    if not (make_room(&waves.forward, 1, scratch)
            and make_room(&waves.backward, query.goals.count, scratch)):
        return NO_MEMORY
    cdef size_t place
    for place in range(waves.table.count):
        waves.steps[place] = cell_at(&waves.padded.outer, waves.table.moves[place].offset)
    tabulate_states(waves)
    waves.forward.tail[0] = padded_index(&waves.padded, query.sources.at[0])
    waves.forward.tail += 1
    for place in range(query.goals.count):
        waves.backward.tail[0] = padded_index(&waves.padded, query.goals.at[place])
        waves.padded.states[waves.backward.tail[0]] = BACKWARD
        waves.backward.tail += 1
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline void tabulate_states(Waves* waves) noexcept nogil:
    """Only an open cell changes."""
    cdef size_t note, first, state, notes = max(waves.table.count, <size_t>4)
    for first in range(0, notes * NOTE, 32):  # in whole vectors
        memset(waves.growth + first, 0, 32)
        for state in range(32):
            waves.after_forward[0][first + state] = <uint8_t>(first + state)
        for note in range(1, notes):
            memcpy(waves.after_forward[note] + first, waves.after_forward[0] + first, 32)
        for note in range(4):
            memcpy(waves.after_backward[note] + first, waves.after_forward[0] + first, 32)
    waves.growth[0] = sizeof(Entry)
    for note in range(notes):
        waves.after_forward[note][0] = FORWARD + NOTE * note
    for note in range(4):
        waves.after_backward[note][0] = BACKWARD + NOTE * note


cdef inline Status spread_until_touching(
    Waves* waves, const Query* query, Scratch* scratch
) noexcept nogil:
    """On DONE, the head of one frontier is next to a cell of the other wave."""
    cdef size_t move_count = waves.table.count
    cdef int64_t forward_depth, backward_depth
    while True:
        if not (make_room(&waves.forward, CELLS_AT_A_TIME * move_count, scratch)
                and make_room(&waves.backward, CELLS_AT_A_TIME * move_count, scratch)):
            return NO_MEMORY
        spread_some(waves)
        if waves.touched:
            return DONE
        if waves.forward.head == waves.forward.tail:
            return sealed(&waves.forward, query.clearance)
        if waves.backward.head == waves.backward.tail:
            if query.goals.count > 1 or query.hides_goals:  # they may lie at the window's edge
                return unless_in_window(query)
            return sealed(&waves.backward, query.clearance)
        forward_depth = high_half(waves.forward.head[0])
        backward_depth = high_half(waves.backward.head[0])
        if forward_depth + backward_depth >= max_steps(query):
            return unless_in_window(query)
        if should_stop(scratch, 2 * CELLS_AT_A_TIME * move_count):
            return INTERRUPTED


cdef inline Status unless_in_window(const Query* query) noexcept nogil:
    return NO_ROUTE if query.clearance == INT32_MAX else LEFT_WINDOW


cdef inline Status sealed(const Frontier* frontier, int32_t clearance) noexcept nogil:
    return NO_ROUTE if high_half((frontier.tail - 1)[0]) < clearance else LEFT_WINDOW


cdef inline void spread_some(Waves* waves) noexcept nogil:
    """With a loop compiled for each of the usual tables."""
    cdef int32_t down = waves.padded.outer.shape[COL]
    cdef int32_t[4] four_steps = [1, down, -1, -down]
    if waves.table.pattern == FOUR_MOVES:
        take_turns(waves, four_steps, 4, False)
    elif waves.table.side_count:
        take_turns(waves, waves.steps, waves.table.count, True)
    elif waves.table.count == 6:
        take_turns(waves, waves.steps, 6, False)
    elif waves.table.count == 8:
        take_turns(waves, waves.steps, 8, False)
    else:
        take_turns(waves, waves.steps, waves.table.count, False)


cdef inline inlined take_turns(
    Waves* waves, const int32_t* steps, size_t move_count, bint corners
) noexcept nogil:
    cdef Frontier forward = waves.forward, backward = waves.backward
    cdef Entry* pause = forward.head + CELLS_AT_A_TIME
    cdef bint touched = False
    while forward.head != forward.tail and forward.head != pause:
        expand(waves, &forward, FORWARD, steps, move_count, corners, &touched)
        if touched:
            break
        if waves.from_both_ends:
            expand(waves, &backward, BACKWARD, steps, move_count, corners, &touched)
            if touched or backward.head == backward.tail:
                break
    waves.forward.head, waves.forward.tail = forward.head, forward.tail
    waves.backward.head, waves.backward.tail, waves.touched = backward.head, backward.tail, touched


cdef inline inlined expand(
    Waves* waves, Frontier* frontier, unsigned wave, const int32_t* steps, size_t move_count,
    bint corners, bint* touched,
) noexcept nogil:
    """Spread from the frontier's head; unless it touches the other wave, and then do nothing."""
    cdef Entry deeper = frontier.head[0] + entry_of(0, 1)
    cdef uint8_t* here = waves.padded.states + <uint32_t>deeper
    if corners:
        steps = steps_past_corners(waves.table, move_count, here, steps, waves.allowed)
    cdef size_t states[MOST_WAVE_MOVES]
    cdef size_t move, around = 0
    for move in range(move_count):
        states[move] = here[steps[move]]
        around |= states[move]
    if around & (FORWARD ^ BACKWARD ^ wave):
        touched[0] = True
        return
    cdef const uint8_t* after = waves.after_backward[high_half(deeper) & 3]
    cdef Py_ssize_t step
    frontier.head += 1
    for move in range(move_count):
        step = steps[move]
        if wave == FORWARD:
            after = waves.after_forward[move]
        here[step] = after[states[move]]
        frontier.tail[0] = deeper + step
        frontier.tail = <Entry*>(<char*>frontier.tail + waves.growth[states[move]])


cdef inline void drop_unfinished_level(Waves* waves) noexcept nogil:
    while high_half((waves.backward.tail - 1)[0]) > high_half(waves.backward.head[0]):
        waves.backward.tail -= 1
        waves.padded.states[<int32_t>waves.backward.tail[0]] = 0
    waves.from_both_ends = False


cdef inline Status trace(Waves* waves, Route* route, Scratch* scratch) noexcept nogil:
    """Both ways from the forward wave's head, in one loop so that their loads overlap."""
    cdef int32_t earlier = <int32_t>waves.forward.head[0], later = earlier
    cdef size_t done, before = high_half(waves.forward.head[0]), after = route.length - 1 - before
    route.cells[before] = plain_cell(&waves.padded, earlier)
    for done in range(1, max(before, after) + 1):
        if done <= before:
            earlier -= waves.steps[waves.padded.states[earlier] // NOTE]
            route.cells[before - done] = plain_cell(&waves.padded, earlier)
        if done <= after:
            if waves.table.count == 4:  # unrolled
                step_closer(waves, 4, after - done, &later)
            else:
                step_closer(waves, waves.table.count, after - done, &later)
            route.cells[before + done] = plain_cell(&waves.padded, later)
        if should_stop_at(scratch, done):
            return INTERRUPTED
    return DONE


cdef inline inlined step_closer(
    Waves* waves, size_t move_count, size_t depth, int32_t* index
) noexcept nogil:
    """Make the first move that leads to a cell at `depth` in the backward wave."""
    cdef const uint8_t* here = waves.padded.states + index[0]
    cdef const int32_t* steps = steps_past_corners(
        waves.table, move_count, here, waves.steps, waves.allowed)
    cdef int32_t step, chosen = 0
    cdef size_t move
    for move in range(move_count):  # last to first, without a branch
        step = steps[move_count - 1 - move]
        chosen ^= (chosen ^ step) & -<int32_t>(here[step] == BACKWARD + NOTE * (depth & 3))
    index[0] += chosen
