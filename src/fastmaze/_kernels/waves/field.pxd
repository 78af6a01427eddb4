# Distances alone, by four moves on one layer, for `flow`. An entry's high half is its cell.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.model.query cimport Query, max_steps
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.waves.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, empty_frontier, entry_of, high_half, make_room,
)
from fastmaze._kernels.waves.padded cimport Padded, lay_padded, padded_index, step_of


cdef inline Status spread_wave(
    const Query* query, int32_t* distance, Scratch* scratch
) noexcept nogil:
    """Writes `distance` only where reached."""
    cdef Padded padded
    cdef Frontier frontier = empty_frontier(QUEUE)
    cdef Status status = lay_padded(&padded, query, scratch)
    if status != DONE or not make_room(&frontier, query.sources.count, scratch):
        return NO_MEMORY if status == DONE else status
    cdef uint8_t* states = padded.states
    cdef size_t place
    cdef int32_t source, depth = 0, limit = max_steps(query)
    for place in range(query.sources.count):
        source = query.sources.at[place]
        frontier.tail[0] = entry_of(padded_index(&padded, source), source)
        frontier.tail += states[padded_index(&padded, source)] != WALL
        states[padded_index(&padded, source)] = WALL
        if should_stop_at(scratch, place):
            return INTERRUPTED

    cdef Entry cell, down = step_of(&padded, 1)
    cdef Entry* tail
    cdef size_t count, allowance = 0, level_rest = frontier.tail - frontier.head
    while level_rest and depth <= limit:
        if allowance == 0:
            allowance = CELLS_AT_A_TIME
            if not make_room(&frontier, 4 * allowance, scratch):
                return NO_MEMORY
            if should_stop(scratch, 4 * allowance):
                return INTERRUPTED
        count, tail = min(level_rest, allowance), frontier.tail
        for cell in frontier.head[:count]:
            distance[high_half(cell)] = depth
            tail = push_neighbours(cell, down, states, tail)
        frontier.head, frontier.tail = frontier.head + count, tail
        allowance, level_rest = allowance - count, level_rest - count
        if level_rest == 0:
            depth, level_rest = depth + 1, tail - frontier.head
    return DONE


cdef inline Entry* push_neighbours(
    Entry cell, Entry down, uint8_t* states, Entry* tail
) noexcept nogil:
    """A cell that has been queued becomes a wall."""
    cdef Entry right = entry_of(1, 1)
    cdef Entry[4] steps = [right, down, -right, -down]
    cdef uint8_t* here = states + <uint32_t>cell
    cdef size_t walls[4]
    cdef int move
    for move in range(4):  # all the loads first, so that none waits for a store
        walls[move] = here[<int32_t>steps[move]]
    for move in range(4):
        here[<int32_t>steps[move]] = WALL
    for move in range(4):
        tail[move] = cell + steps[move]
        tail -= walls[move]
    return tail + 4
