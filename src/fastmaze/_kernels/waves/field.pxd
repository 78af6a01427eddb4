# Distances alone, by four moves on one layer, for `flow`. An entry's high half is its cell.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.model.grid cimport COL
from fastmaze._kernels.model.query cimport Query, max_steps
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.waves.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, empty_frontier, entry_of, high_half, make_room,
)
from fastmaze._kernels.waves.padded cimport Padded, lay_padded, padded_index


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
        frontier.tail = push(entry_of(padded_index(&padded, source), source), states, frontier.tail)
        if should_stop_at(scratch, place):
            return INTERRUPTED

    cdef Entry cell, right = entry_of(1, 1)
    cdef Entry down = entry_of(padded.outer.shape[COL], padded.grid.shape[COL])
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
            tail = push(cell + right, states, tail)
            tail = push(cell + down, states, tail)
            tail = push(cell - right, states, tail)
            tail = push(cell - down, states, tail)
        frontier.head, frontier.tail = frontier.head + count, tail
        allowance, level_rest = allowance - count, level_rest - count
        if level_rest == 0:
            depth, level_rest = depth + 1, tail - frontier.head
    return DONE


cdef inline Entry* push(Entry cell, uint8_t* states, Entry* tail) noexcept nogil:
    cdef size_t is_new = states[<int32_t>cell] ^ WALL
    states[<int32_t>cell] = WALL
    tail[0] = cell
    return tail + is_new
