# Turns the tree that a search has grown on a board into the answer.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.board cimport (
    EDGE, LINKED, SEEN, links_from, reversed_board, steps_from,
)
from fastmaze._kernels.domain.grid cimport cell_count, cell_t
from fastmaze._kernels.domain.query cimport FLOW, PATH, ROUTE, Links
from fastmaze._kernels.support.bits cimport in_each_byte, inlined, load_word
from fastmaze._kernels.support.context cimport CHUNK, INTERRUPTED, NO_ROUTE, should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.trees.predecessors cimport Predecessors, backtrace, parents_of


cdef enum:
    CELLS_AT_A_TIME = 2048  # that get one pass for each move; more would outgrow the fastest cache


cdef Status read_tree(
    const Query* query, const Board* board, Answer* answer, Context* context
) noexcept nogil:
    cdef Tree* tree = &answer.tree
    if query.job & ROUTE:
        return trace_route(query, tree, &answer.route, context)
    if query.turns.counted:  # only for a batch, whose nodes begin at infinity
        return DONE
    if tree.distances != NULL:
        return clear_unreached(board.states, tree, cell_count(&query.terrain.grid), context)
    if query.job == FLOW:
        return point_downhill(reversed_board(board), tree, context)
    return DONE


cdef inline Status trace_route(
    const Query* query, const Tree* tree, Route* route, Context* context
) noexcept nogil:
    if tree.found < 0:
        return NO_ROUTE
    route.distance = tree.found_distance
    if query.job != PATH:
        return DONE
    cdef uint32_t headings = headings_of(query)
    cdef Predecessors parents = parents_of(tree.parent, cell_count(&query.terrain.grid) * headings)
    cdef Status status = backtrace(&parents, tree.found, context, route)
    cdef size_t i
    if headings > 1 and status == DONE:
        for i in range(route.length):
            route.cells[i] //= headings
    return status


cdef inline Status clear_unreached(
    const uint8_t* states, Tree* tree, size_t count, Context* context
) noexcept nogil:
    """Those that were never queued, and those whose distance is not final."""
    cdef double* distances = tree.distances
    cdef cell_t* parent = tree.parent
    cdef size_t cell, first, end = 0
    while end < count:
        first, end = end, min(end + CHUNK, count)
        for cell in range(first, end):
            if not states[cell] & SEEN:
                distances[cell], parent[cell] = INFINITY, -1
        if should_stop(context, end - first):
            return INTERRUPTED
    return DONE


cdef inline Status point_downhill(Board board, Tree* tree, Context* context) noexcept nogil:
    """With unit steps, the tie rule wants the first move that gets closer, not the BFS parent."""
    cdef cell_t first, end = 0, count = <cell_t>cell_count(&board.terrain.grid)
    while end < count:
        first, end = end, end + min(count - end, <cell_t>CELLS_AT_A_TIME)
        if has_reached_any(tree.depths + first, end - first):
            if context.avx2:
                take_first_steps_avx2(&board, first, end, tree[0])
            else:
                take_first_steps(&board, first, end, tree[0])
        if should_stop(context, (end - first) * (1 + board.table.count)):
            return INTERRUPTED
    return DONE


cdef inline bint has_reached_any(const int32_t* depths, size_t count) noexcept nogil:
    cdef int32_t shared = -1
    cdef size_t i
    for i in range(count):
        shared &= depths[i]
    return shared >= 0


cdef inline for_avx2 take_first_steps_avx2(
    const Board* board, Py_ssize_t first, Py_ssize_t end, Tree tree
) noexcept nogil:
    take_first_steps(board, first, end, tree)


cdef inline inlined take_first_steps(
    const Board* board, Py_ssize_t first, Py_ssize_t end, Tree tree
) noexcept nogil:
    """One pass for each move, which vectorises; then the cells whose moves are not the usual."""
    cdef const int32_t* distance = tree.depths
    cdef const uint8_t* states = board.states
    cdef Py_ssize_t cell, step, count = cell_count(&board.terrain.grid)
    cdef uint8_t unusual = SEEN if board.has_rules else EDGE | LINKED  # every reached cell is SEEN
    cdef size_t move
    cdef int32_t is_closer
    if not board.has_rules:
        for move in reversed(range(board.table.count)):
            step = board.steps[move]
            for cell in range(max(first, -step), min(end, count - step)):
                is_closer = (distance[cell + step] == distance[cell] - 1) & (distance[cell] > 0)
                tree.parent[cell] ^= (tree.parent[cell] ^ <cell_t>(cell + step)) & -is_closer
    cell = first
    while cell < end:
        if cell + 8 <= end and not load_word(states + cell) & in_each_byte(unusual):
            cell += 8
            continue
        if states[cell] & unusual and distance[cell] > 0:
            tree.parent[cell] = first_step_closer(board, <cell_t>cell, distance)
        cell += 1


cdef inline cell_t first_step_closer(
    const Board* board, cell_t cell, const int32_t* distance
) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef int32_t step, chosen = 0, closer = distance[cell] - 1
    cdef size_t move, count = board.table.count
    for move in range(count):  # last to first, without a branch
        step = steps[count - 1 - move]
        chosen ^= (chosen ^ step) & -<int32_t>(distance[cell + step] == closer)
    cdef Links links
    if chosen == 0:
        links = links_from(board, cell)
        for move in range(links.count):
            if distance[links.at[move].other] == closer:
                return links.at[move].other
    return cell + chosen
