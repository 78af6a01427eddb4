# Breadth-first search without branches in its inner loop, for the distances of a `flow` by four
# moves on one layer. An entry's high half is its cell.
#
# Links are followed in a second loop over the same cells, so the first loop knows nothing of them.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.containers.frontier cimport (
    CELLS_AT_A_TIME, Entry, Frontier, entry_of, frontier_make_room, high_half, new_frontier,
)
from fastmaze._kernels.domain.board cimport (
    FRINGE, LINKED, SEEN, Board, lay_board_with_goals, links_from,
)
from fastmaze._kernels.domain.grid cimport cell_t, padded_t
from fastmaze._kernels.domain.padded cimport Padded, lay_padded, padded_index, step_of
from fastmaze._kernels.domain.query cimport Link, Links, max_steps
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, should_stop, should_stop_at,
)
from fastmaze._kernels.trees.reading cimport read_tree


cdef Status branchless_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    return spread(query, NULL, answer.tree.depths, context)


cdef Status branchless_field_with_links(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    """The next steps are stored too, since a link cannot be read off the distances."""
    cdef Board board
    cdef size_t i
    cdef Status status = lay_board_with_goals(&board, query, context)
    if status == DONE:
        status = spread(query, &board, answer.tree.depths, context)
    if status != DONE:
        return status
    for i in range(query.sources.count):
        answer.tree.parent[query.sources.at[i]] = query.sources.at[i]
    return read_tree(query, &board, answer, context)


cdef Status spread(
    const Query* query, const Board* board, int32_t* distance, Context* context
) noexcept nogil:
    """`board` is NULL if there are no links."""
    cdef Padded padded
    cdef Frontier frontier = new_frontier(&context.arena)
    cdef Status status = lay_padded(&padded, query, context)
    if status != DONE or not frontier_make_room(&frontier, query.sources.count):
        return NO_MEMORY if status == DONE else status
    cdef uint8_t* states = padded.states
    cdef size_t i
    cdef int32_t depth = 0, limit = max_steps(query)
    for i in range(query.sources.count):
        push_cell(query.sources.at[i], &padded, &frontier)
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
        frontier.tail = tail
        if board != NULL:
            status = follow_links(board, &padded, &frontier, count)
            if status != DONE:
                return status
        frontier.head += count
        allowance, level_rest = allowance - count, level_rest - count
        if level_rest == 0:
            depth, level_rest = depth + 1, frontier.tail - frontier.head
    return DONE


cdef inline Status follow_links(
    const Board* board, const Padded* padded, Frontier* frontier, size_t count
) noexcept nogil:
    """From the first `count` cells of the frontier, which are marked SEEN on the board."""
    cdef uint8_t* states = board.states
    cdef uint8_t flags = 0
    cdef Entry entry
    cdef Links links
    cdef Link link
    cdef size_t i
    for entry in frontier.head[:count]:
        flags |= states[high_half(entry)]
        states[high_half(entry)] |= SEEN
    if flags & FRINGE:
        return OUT_OF_RANGE
    if not flags & LINKED:
        return DONE
    for i in range(count):
        links = links_from(board, high_half(frontier.head[i]))
        if links.count:
            if not frontier_make_room(frontier, links.count + 4 * CELLS_AT_A_TIME):
                return NO_MEMORY
            for link in links.at[:links.count]:
                push_cell(link.other, padded, frontier)
    return DONE


cdef inline void push_cell(cell_t cell, const Padded* padded, Frontier* frontier) noexcept nogil:
    cdef padded_t index = padded_index(padded, cell)
    frontier.tail[0] = entry_of(index, cell)
    frontier.tail += padded.states[index] != WALL
    padded.states[index] = WALL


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
