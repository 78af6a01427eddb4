from libc.stdint cimport uint32_t

from fastmaze._kernels.domain.answer cimport Answer, Tree
from fastmaze._kernels.domain.board cimport FRINGE, Board
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport DONE, OUT_OF_RANGE, Context, Status


# Trace a route; or finish a field, so that unreached cells hold -1 or inf throughout.
cdef Status read_tree(
    const Query* query, const Board* board, Answer* answer, Context* context
) noexcept nogil


cdef inline Status unless_at_fringe(
    Status status, const Query* query, const Board* board, const Tree* tree
) noexcept nogil:
    """OUT_OF_RANGE if the GOAL that stopped the search was a cell of the window's fringe."""
    if (status == DONE and tree.found >= 0
            and board.states[tree.found // headings_of(query)] & FRINGE):
        return OUT_OF_RANGE
    return status


cdef inline uint32_t headings_of(const Query* query) noexcept nogil:
    """The nodes to a cell; see astar.pyx."""
    return <uint32_t>query.terrain.table.count if query.turns.counted else 1
