# Runs the general kernel on a window: lays the board, sizes the queue, grows the tree.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.bfs cimport bfs
from fastmaze._kernels.board cimport GOAL, Board, lay_board
from fastmaze._kernels.query cimport Query, max_steps
from fastmaze._kernels.ring cimport Ring, ring_length_for, unwrapped_ring
from fastmaze._kernels.scratch cimport PARENTS, QUEUE, Scratch, reserve
from fastmaze._kernels.tree cimport Tree
from fastmaze._kernels.types cimport DONE, NO_MEMORY, RING_FULL, Grid, Status, cell_count


cdef inline Status grow_tree(
    const Query* query, Board* board, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Afterwards the SEEN cells of `board` are the reached ones. `tree.parent` may be NULL."""
    cdef const Grid* grid = &query.terrain.grid
    if tree.parent == NULL:
        tree.parent = <int32_t*>reserve(scratch, PARENTS, 4 * <uint64_t>cell_count(grid))
    cdef size_t usual_frontier = 8 * min(grid.rows, grid.cols) + 4 * query.sources.count
    cdef Status status = attempt(query, board, tree, usual_frontier, scratch)
    if status == RING_FULL:  # no cell is queued twice, so this ring cannot fill
        status = attempt(query, board, tree, cell_count(grid), scratch)
    return status


cdef inline Status attempt(
    const Query* query, Board* board, Tree* tree, size_t frontier, Scratch* scratch
) noexcept nogil:
    cdef Status status = lay_board(board, &query.terrain.grid, scratch)
    cdef Ring ring = unwrapped_ring(tree.order)
    cdef size_t place, length = ring_length_for(frontier + 4)
    if status != DONE:
        return status
    if tree.order == NULL:
        ring = Ring(<int32_t*>reserve(scratch, QUEUE, 4 * <uint64_t>length), length - 1, 0, 0)
    if ring.slots == NULL or tree.parent == NULL:
        return NO_MEMORY
    for place in range(query.goals.count):
        board.states[query.goals.at[place]] |= GOAL
    tree.found = -1
    return bfs(board, ring, query.sources, max_steps(query), tree, scratch)
