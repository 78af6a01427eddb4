# Runs one of the two general kernels on a window: lays the board, finds memory, grows the tree.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.best_first cimport best_first
from fastmaze._kernels.bfs cimport bfs
from fastmaze._kernels.board cimport GOAL, Board, lay_board
from fastmaze._kernels.choice cimport uses_bfs
from fastmaze._kernels.query cimport Query, max_steps
from fastmaze._kernels.ring cimport Ring, ring_length_for, unwrapped_ring
from fastmaze._kernels.scratch cimport DISTANCES, PARENTS, QUEUE, Scratch, reserve
from fastmaze._kernels.tree cimport Tree
from fastmaze._kernels.types cimport DONE, NO_MEMORY, RING_FULL, Grid, Status, cell_count


cdef inline Status grow_tree(
    const Query* query, Board* board, bint guided, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Afterwards the SEEN cells of `board` are the reached ones. Arrays that `tree` lacks and the
    kernel needs come from scratch memory. `guided` allows A*."""
    cdef const Grid* grid = &query.terrain.grid
    cdef uint64_t count = cell_count(grid)
    cdef Status status = set_up(query, board, scratch)
    if status != DONE:
        return status
    if tree.parent == NULL:
        tree.parent = <int32_t*>reserve(scratch, PARENTS, 4 * count)
    if tree.parent == NULL:
        return NO_MEMORY
    if not uses_bfs(query):
        if tree.totals == NULL:
            tree.totals = <double*>reserve(scratch, DISTANCES, 8 * count)
        return best_first(query, board, guided, tree, scratch) if tree.totals != NULL else NO_MEMORY

    cdef uint64_t usual = board.move_count * (2 * min(grid.rows, grid.cols) + query.sources.count)
    usual = min(max(usual, query.sources.count), count)
    status = run_bfs(query, board, <size_t>usual, tree, scratch)
    if status != RING_FULL:
        return status
    status = set_up(query, board, scratch)
    # No cell is queued twice, so this ring cannot fill.
    return run_bfs(query, board, <size_t>count, tree, scratch) if status == DONE else status


cdef inline Status set_up(const Query* query, Board* board, Scratch* scratch) noexcept nogil:
    cdef Status status = lay_board(board, &query.terrain, query.backward, scratch)
    cdef size_t place
    for place in range(query.goals.count if status == DONE else 0):
        board.states[query.goals.at[place]] |= GOAL
    return status


cdef inline Status run_bfs(
    const Query* query, const Board* board, size_t frontier, Tree* tree, Scratch* scratch
) noexcept nogil:
    cdef Ring ring = unwrapped_ring(tree.order)
    cdef size_t length = ring_length_for(frontier + board.move_count)
    if tree.order == NULL:
        ring = Ring(<int32_t*>reserve(scratch, QUEUE, 4 * <uint64_t>length), length - 1, 0, 0)
    if ring.slots == NULL:
        return NO_MEMORY
    return bfs(board, ring, query.sources, max_steps(query), tree, scratch)
