# Runs one of the two general kernels: lays the board, finds memory, grows the tree.
# Afterwards the SEEN cells of the board are the reached ones. Arrays that the tree lacks and the
# kernel needs come from scratch memory.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.general.best_first cimport best_first, headings_of
from fastmaze._kernels.general.bfs cimport bfs
from fastmaze._kernels.general.board cimport FRINGE, GOAL, Board, lay_board, reversed_board
from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.grid cimport Grid, cell_count
from fastmaze._kernels.model.query cimport FLOW, Query, max_steps
from fastmaze._kernels.support.ring cimport Ring, ring_length_for, unwrapped_ring
from fastmaze._kernels.support.scratch cimport PARENTS, QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, LEFT_WINDOW, NO_MEMORY, RING_FULL, Status


cdef inline Status grow_by_bfs(
    const Query* query, Board* board, Tree* tree, Scratch* scratch
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef uint64_t count = cell_count(grid)
    if tree.parent == NULL:
        tree.parent = <int32_t*>reserve(scratch, PARENTS, 4 * count)
    if tree.parent == NULL:
        return NO_MEMORY
    cdef uint64_t cross_section = count // max(grid.shape[0], grid.shape[1], grid.shape[2])
    cdef uint64_t usual = query.terrain.table.count * (2 * cross_section + query.sources.count)
    cdef Status status = run_bfs(
        query, board, <size_t>max(min(usual, count), query.sources.count), tree, scratch)
    if status == RING_FULL:  # no cell is queued twice, so this ring cannot fill
        status = run_bfs(query, board, <size_t>count, tree, scratch)
    return outcome(status, query, board, tree)


cdef inline Status grow_best_first(
    const Query* query, Board* board, bint guided, double patience, Tree* tree, Scratch* scratch
) noexcept nogil:
    cdef Status status = lay_board_with_goals(board, query, scratch)
    if status == DONE:
        status = best_first(query, board, guided, patience, tree, scratch)
    return outcome(status, query, board, tree)


cdef inline Status lay_board_with_goals(
    Board* board, const Query* query, Scratch* scratch
) noexcept nogil:
    cdef Status status = lay_board(board, query, scratch)
    cdef size_t place
    if status == DONE:
        for place in range(query.goals.count):
            board.states[query.goals.at[place]] |= GOAL
        if query.job == FLOW:
            board[0] = reversed_board(board)
    return status


cdef inline Status run_bfs(
    const Query* query, Board* board, size_t frontier, Tree* tree, Scratch* scratch
) noexcept nogil:
    cdef Status status = lay_board_with_goals(board, query, scratch)
    cdef Ring ring = unwrapped_ring(tree.order)
    cdef size_t length = ring_length_for(frontier + query.terrain.table.count)
    if status != DONE:
        return status
    if tree.order == NULL:
        ring = Ring(<int32_t*>reserve(scratch, QUEUE, 4 * <uint64_t>length), length - 1, 0, 0)
    if ring.slots == NULL:
        return NO_MEMORY
    return bfs(board, ring, query.sources, max_steps(query), tree, scratch)


cdef inline Status outcome(
    Status status, const Query* query, const Board* board, const Tree* tree
) noexcept nogil:
    if (status == DONE and tree.found >= 0
            and board.states[tree.found // headings_of(query)] & FRINGE):
        return LEFT_WINDOW
    return status
