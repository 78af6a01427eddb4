# Searches that fill a window's arrays: those behind `explore` and `flow`.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.buckets.uses cimport grow_by_buckets
from fastmaze._kernels.choice cimport BFS, BUCKETS, DIJKSTRA, TILES, WAVES, Kernel, note
from fastmaze._kernels.general.board cimport SEEN, Board, move_cost, reversed_board, steps_from
from fastmaze._kernels.general.grow cimport grow_best_first, grow_by_bfs
from fastmaze._kernels.general.tree cimport Tree, distance_at
from fastmaze._kernels.model.grid cimport cell_count
from fastmaze._kernels.model.query cimport FLOW, Query
from fastmaze._kernels.support.interrupt cimport CHUNK, fill_bytes, should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, GAVE_UP, INTERRUPTED, Status
from fastmaze._kernels.tiles.field cimport tile_field
from fastmaze._kernels.waves.field cimport spread_wave


cdef inline Status fill_field(
    const Query* query, Kernel kernel, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Write every cell of the tree's distances and parents; -1 or inf where unreached.

    For a flow, `tree.parent` is each cell's next step.
    """
    cdef Board board
    cdef size_t count = cell_count(&query.terrain.grid)
    cdef Status status = GAVE_UP
    if tree.steps != NULL and fill_bytes(tree.steps, 0xFF, 4 * count, scratch) != DONE:
        return INTERRUPTED
    if note(kernel, scratch) == TILES:
        status = tile_field(query, tree.steps, scratch)
        if status != GAVE_UP:
            return status
        kernel = note(WAVES, scratch)
    if kernel == WAVES:
        return spread_wave(query, tree.steps, scratch)
    if kernel == BFS:
        status = fill_bytes(tree.parent, 0xFF, 4 * count, scratch)
        if status == DONE:
            status = grow_by_bfs(query, &board, tree, scratch)
    elif kernel == BUCKETS:
        status = grow_by_buckets(query, &board, tree, scratch)
    if status == GAVE_UP:
        note(DIJKSTRA, scratch)
        status = grow_best_first(query, &board, False, INFINITY, tree, scratch)
    if status == DONE and tree.totals != NULL:
        status = clear_unreached(board.states, tree, count, scratch)
    if status == DONE and query.job == FLOW and (kernel == BFS or query.open_ends):
        return point_downhill(query, reversed_board(&board), tree, scratch)
    return status


cdef inline Status clear_unreached(
    const uint8_t* states, Tree* tree, size_t count, Scratch* scratch
) noexcept nogil:
    """Those that were never queued, and those whose distance is not final."""
    cdef double* totals = tree.totals
    cdef int32_t* parent = tree.parent
    cdef size_t cell, first, end = 0
    while end < count:
        first, end = end, min(end + CHUNK, count)
        for cell in range(first, end):
            if not states[cell] & SEEN:
                totals[cell], parent[cell] = INFINITY, -1
        if should_stop(scratch, end - first):
            return INTERRUPTED
    return DONE


cdef inline Status point_downhill(
    const Query* query, Board board, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Choose the first best move wherever the search's own parent will not do: with unit steps,
    for the tie rule, and from the unreached cells that `open_ends` lets a route begin on."""
    cdef int32_t cell
    for cell in range(<int32_t>cell_count(&query.terrain.grid)):
        if should_stop(scratch, 1 + board.table.count):
            return INTERRUPTED
        if not board.states[cell] & SEEN:
            if query.open_ends:
                step_into_field(&board, cell, query.limit, tree)
        elif tree.steps != NULL and tree.steps[cell] > 0:
            tree.parent[cell] = first_step_closer(&board, cell, tree.steps)
    return DONE


cdef inline int32_t first_step_closer(
    const Board* board, int32_t cell, const int32_t* distance
) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef int32_t step, chosen = 0, closer = distance[cell] - 1
    cdef size_t move, count = board.table.count
    for move in range(count):  # last to first, without a branch
        step = steps[count - 1 - move]
        chosen ^= (chosen ^ step) & -<int32_t>(distance[cell + step] == closer)
    return cell + chosen


cdef inline void step_into_field(
    const Board* board, int32_t cell, double limit, Tree* tree
) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef int32_t neighbour
    cdef size_t move
    cdef double total, least = INFINITY
    for move in range(board.table.count):
        neighbour = cell + steps[move]
        if board.states[neighbour] & SEEN:
            total = distance_at(tree, neighbour) + move_cost(board, cell, move, neighbour)
            if total < least and total <= limit:
                least, tree.parent[cell] = total, neighbour
