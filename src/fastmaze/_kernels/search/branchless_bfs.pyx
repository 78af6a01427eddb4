# Breadth-first search without branches in its inner loop, for the distances of a `flow` by four
# moves on one layer. An entry's high half is its cell.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.containers.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, entry_of, frontier_make_room, high_half, new_frontier,
)
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.padded cimport Padded, lay_padded, padded_index, step_of
from fastmaze._kernels.domain.query cimport max_steps
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef Status branchless_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef int32_t* distance = answer.tree.depths
    cdef Padded padded
    cdef Frontier frontier = new_frontier(&context.arena)
    cdef Status status = lay_padded(&padded, query, context)
    if status != DONE or not frontier_make_room(&frontier, query.sources.count):
        return NO_MEMORY if status == DONE else status
    cdef uint8_t* states = padded.states
    cdef size_t i
    cdef cell_t source
    cdef int32_t depth = 0, limit = max_steps(query)
    for i in range(query.sources.count):
        source = query.sources.at[i]
        frontier.tail[0] = entry_of(padded_index(&padded, source), source)
        frontier.tail += states[padded_index(&padded, source)] != WALL
        states[padded_index(&padded, source)] = WALL
        if should_stop_at(context, i):
            return INTERRUPTED

    cdef Entry cell, down = step_of(&padded, 1)
    cdef Entry* tail
    cdef size_t count, allowance = 0, level_rest = frontier.tail - frontier.head
    while level_rest and depth <= limit:
        if allowance == 0:
            allowance = CELLS_AT_A_TIME
            if not frontier_make_room(&frontier, 4 * allowance):
                return NO_MEMORY
            if should_stop(context, 4 * allowance):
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
