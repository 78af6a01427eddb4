# Whole-window searches: the arrays behind `explore` and `flow`.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from fastmaze._kernels.board cimport SEEN, Board, face, steps_from
from fastmaze._kernels.grow cimport grow_tree
from fastmaze._kernels.interrupt cimport fill_bytes, should_stop, should_stop_at
from fastmaze._kernels.query cimport Query, max_total
from fastmaze._kernels.rules cimport entry_cost, move_length
from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.tree cimport Tree, distance_at
from fastmaze._kernels.types cimport DONE, INTERRUPTED, Status, cell_count
from fastmaze._kernels.wave cimport spread_wave


cdef inline Status fill_field(const Query* query, Tree* tree, Scratch* scratch) noexcept nogil:
    """Write every cell of the arrays that `tree` has; -1 or inf where unreached.

    After a backward search, `tree.parent` is each cell's next step.
    """
    cdef Board board
    cdef size_t cell, count = cell_count(&query.terrain.grid)
    cdef Status status = DONE
    if tree.steps != NULL:
        status = fill_bytes(tree.steps, 0xFF, 4 * count, scratch)
    if status == DONE and tree.parent == NULL:  # only a flow under the default rules does without
        return spread_wave(query, tree.steps, scratch)
    if status == DONE:
        status = fill_bytes(tree.parent, 0xFF, 4 * count, scratch)
    if status == DONE:
        status = grow_tree(query, &board, False, tree, scratch)
    if status != DONE:
        return status
    if tree.totals != NULL:
        for cell in range(count):
            if not board.states[cell] & SEEN:  # perhaps queued, but not final
                tree.totals[cell], tree.parent[cell] = INFINITY, -1
            if should_stop_at(scratch, cell):
                return INTERRUPTED
    if query.backward:
        return point_downhill(query, &board, tree, scratch)
    return DONE


cdef inline Status point_downhill(
    const Query* query, Board* board, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Choose the first best move wherever the search's own parent will not do: with unit steps,
    for the tie rule, and from the unreached cells that `open_ends` lets a route begin on."""
    cdef const int32_t* steps
    cdef int32_t cell, neighbour
    cdef size_t move
    cdef double total, least, limit = max_total(query)
    face(board, False)
    for cell in range(<int32_t>cell_count(&board.grid)):
        if should_stop(scratch, 1 + board.move_count):
            return INTERRUPTED
        if not (tree.steps != NULL and tree.steps[cell] > 0 if board.states[cell] & SEEN
                else query.open_ends):
            continue
        steps = steps_from(board, cell)
        least = INFINITY
        for move in range(board.move_count):
            neighbour = cell + steps[move]
            if neighbour != cell and board.states[neighbour] & SEEN:
                total = distance_at(tree, neighbour) + (
                    move_length(&board.rules, move) * entry_cost(&query.terrain.costs, neighbour))
                if total < least and total <= limit:
                    least, tree.parent[cell] = total, neighbour
    return DONE
