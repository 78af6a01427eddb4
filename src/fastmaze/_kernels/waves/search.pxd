# The path of general/bfs.pxd, from two waves that take turns cell by cell: one from the start and
# one back from the goals. An entry's high half is its depth.
#
# The forward wave is textbook BFS, and notes the move that entered each cell. The backward one
# notes its depth modulo 4. When they touch, the backward wave drops its unfinished level and the
# forward one goes on until it touches again: that cell is the first, in BFS's order, of those on
# shortest paths. From there the path takes the first move that gets closer, again and again.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t

from fastmaze._kernels.model.grid cimport Route, cell_at
from fastmaze._kernels.model.moves cimport MoveTable, steps_past_corners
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
from fastmaze._kernels.waves.padded cimport Padded, lay_padded, padded_index, plain_cell


cdef enum:  # a state is 0, WALL, or one of these plus twice the wave's note
    FORWARD = 0x40
    BACKWARD = 0x80
    MOST_WAVE_MOVES = 32

cdef struct Waves:
    Padded padded
    const MoveTable* table
    Frontier forward, backward
    bint from_both_ends  # with one-way moves, a depth modulo 4 would not show the way
    bint touched
    int32_t steps[MOST_WAVE_MOVES]
    int32_t allowed[MOST_WAVE_MOVES]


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
        return too_far(query)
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
    waves.forward.tail[0] = padded_index(&waves.padded, query.sources.at[0])
    waves.forward.tail += 1
    for place in range(query.goals.count):
        waves.backward.tail[0] = padded_index(&waves.padded, query.goals.at[place])
        waves.padded.states[waves.backward.tail[0]] = BACKWARD
        waves.backward.tail += 1
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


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
        if waves.table.side_count:
            take_turns(waves, move_count, True)
        elif move_count == 4:  # the usual counts, which the compiler unrolls
            take_turns(waves, 4, False)
        elif move_count == 6:
            take_turns(waves, 6, False)
        elif move_count == 8:
            take_turns(waves, 8, False)
        else:
            take_turns(waves, move_count, False)
        if waves.touched:
            return DONE
        if waves.forward.head == waves.forward.tail:
            return sealed(&waves.forward, max(query.clearance, max_steps(query)))
        if waves.backward.head == waves.backward.tail:
            return sealed(&waves.backward, query.clearance)
        forward_depth = high_half(waves.forward.head[0])
        backward_depth = high_half(waves.backward.head[0])
        if forward_depth + backward_depth >= max_steps(query):
            return too_far(query)
        if should_stop(scratch, 2 * CELLS_AT_A_TIME * move_count):
            return INTERRUPTED


cdef inline Status too_far(const Query* query) noexcept nogil:
    return NO_ROUTE if query.clearance == INT32_MAX else LEFT_WINDOW


cdef inline Status sealed(const Frontier* frontier, int32_t clearance) noexcept nogil:
    return NO_ROUTE if high_half((frontier.tail - 1)[0]) < clearance else LEFT_WINDOW


cdef inline inlined take_turns(Waves* waves, size_t move_count, bint corners) noexcept nogil:
    cdef Frontier forward = waves.forward, backward = waves.backward
    cdef Entry* pause = forward.head + CELLS_AT_A_TIME
    cdef uint8_t* states = waves.padded.states
    cdef bint touched = False
    while forward.head != forward.tail and forward.head != pause:
        expand(waves, states, &forward, FORWARD, move_count, corners, &touched)
        if touched:
            break
        if waves.from_both_ends:
            expand(waves, states, &backward, BACKWARD, move_count, corners, &touched)
            if touched or backward.head == backward.tail:
                break
    waves.forward, waves.backward, waves.touched = forward, backward, touched


cdef inline inlined expand(
    Waves* waves, uint8_t* states, Frontier* frontier, int wave, size_t move_count, bint corners,
    bint* touched,
) noexcept nogil:
    """Spread from the frontier's head; unless it touches the other wave, and then do nothing."""
    cdef Entry deeper = frontier.head[0] + entry_of(0, 1)
    cdef uint8_t* here = states + <int32_t>deeper
    cdef const int32_t* steps = waves.steps
    if corners:
        steps = steps_past_corners(waves.table, move_count, here, steps, waves.allowed)
    cdef size_t move
    cdef Py_ssize_t step
    cdef unsigned state, around = 0, note = wave + 2 * (high_half(deeper) & 3)
    for move in range(move_count):
        around |= here[steps[move]]
    if around & (FORWARD ^ BACKWARD ^ wave):
        touched[0] = True
        return
    frontier.head += 1
    for move in range(move_count):
        step = steps[move]
        state = here[step]
        if wave == FORWARD:
            note = wave + 2 * <unsigned>move
        here[step] = state | note & -<unsigned>(state == 0)
        frontier.tail[0] = deeper + step
        frontier.tail += state == 0


cdef inline void drop_unfinished_level(Waves* waves) noexcept nogil:
    while high_half((waves.backward.tail - 1)[0]) > high_half(waves.backward.head[0]):
        waves.backward.tail -= 1
        waves.padded.states[<int32_t>waves.backward.tail[0]] = 0
    waves.from_both_ends = False


cdef inline Status trace(Waves* waves, Route* route, Scratch* scratch) noexcept nogil:
    cdef const uint8_t* states = waves.padded.states
    cdef int32_t index = <int32_t>waves.forward.head[0]
    cdef size_t place, middle = high_half(waves.forward.head[0])
    for place in range(middle + 1):
        route.cells[middle - place] = plain_cell(&waves.padded, index)
        index -= waves.steps[states[index] // 2 % MOST_WAVE_MOVES]
        if should_stop_at(scratch, place):
            return INTERRUPTED
    index = <int32_t>waves.forward.head[0]
    for place in range(middle + 1, route.length):
        if waves.table.count == 4:  # unrolled
            step_closer(waves, 4, route.length - 1 - place, &index)
        else:
            step_closer(waves, waves.table.count, route.length - 1 - place, &index)
        route.cells[place] = plain_cell(&waves.padded, index)
        if should_stop_at(scratch, place):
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
        chosen ^= (chosen ^ step) & -<int32_t>(here[step] == BACKWARD + 2 * (depth & 3))
    index[0] += chosen
