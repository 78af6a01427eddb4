# Turns the tree that a search has grown on a board into the answer.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.domain.answer cimport Route, distance_at
from fastmaze._kernels.domain.board cimport (
    LINKED, SEEN, links_from, move_cost, reversed_board, steps_from,
)
from fastmaze._kernels.domain.grid cimport cell_count, cell_t
from fastmaze._kernels.domain.query cimport FLOW, PATH, ROUTE, Links
from fastmaze._kernels.support.context cimport CHUNK, INTERRUPTED, NO_ROUTE, should_stop
from fastmaze._kernels.trees.predecessors cimport Predecessors, backtrace, parents_of


cdef Status read_tree(
    const Query* query, const Board* board, Answer* answer, Context* context
) noexcept nogil:
    cdef Tree* tree = &answer.tree
    cdef Status status = DONE
    if query.job & ROUTE:
        return trace_route(query, tree, &answer.route, context)
    if query.turns.counted:  # only for a batch, whose nodes begin at infinity
        return DONE
    if tree.distances != NULL:
        status = clear_unreached(board.states, tree, cell_count(&query.terrain.grid), context)
    if status == DONE and query.job == FLOW and (tree.depths != NULL or query.open_ends):
        return point_downhill(query, reversed_board(board), tree, context)
    return status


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
    for i in range(route.length if headings > 1 and status == DONE else 0):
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


cdef inline Status point_downhill(
    const Query* query, Board board, Tree* tree, Context* context
) noexcept nogil:
    """Choose the first best move wherever the search's own parent will not do: with unit steps,
    for the tie rule, and from the unreached cells that `open_ends` lets a route begin on."""
    cdef cell_t cell
    for cell in range(<cell_t>cell_count(&query.terrain.grid)):
        if should_stop(context, 1 + board.table.count):
            return INTERRUPTED
        if not board.states[cell] & SEEN:
            if query.open_ends:
                step_into_field(&board, cell, query.limit, tree)
        elif tree.depths != NULL and tree.depths[cell] > 0:
            tree.parent[cell] = first_step_closer(&board, cell, tree.depths)
    return DONE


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
    if chosen == 0 and board.states[cell] & LINKED:
        links = links_from(board, cell)
        for move in range(links.count):
            if distance[links.at[move].other] == closer:
                return links.at[move].other
    return cell + chosen


cdef inline void step_into_field(
    const Board* board, cell_t cell, double limit, Tree* tree
) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef Links links = links_from(board, cell) if board.states[cell] & LINKED else Links(NULL, 0)
    cdef cell_t neighbour
    cdef size_t move, count = board.table.count
    cdef double total, least = INFINITY
    for move in range(count + links.count):
        neighbour = cell + steps[move] if move < count else links.at[move - count].other
        if board.states[neighbour] & SEEN:
            total = distance_at(tree, neighbour) + (
                move_cost(board, cell, move, neighbour) if move < count
                else links.at[move - count].cost)
            if total < least and total <= limit:
                least, tree.parent[cell] = total, neighbour
