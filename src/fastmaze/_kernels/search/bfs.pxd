from libc.stdint cimport int32_t

from fastmaze._kernels.containers.ring cimport Ring
from fastmaze._kernels.domain.answer cimport Answer, Tree
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# Grow `tree` until a GOAL cell is visited. The ring must have room for the sources; the
# search gives up if it fills.
cdef Status bfs(
    const Board* board, Ring ring, Cells sources, int32_t max_depth, Tree* tree, Context* context
) noexcept nogil

# Lay the board and run `bfs`. The SEEN cells of the board are then the reached ones.
cdef Status grow_by_bfs(
    const Query* query, Board* board, Tree* tree, Context* context
) noexcept nogil

cdef Status bfs_search(const Query* query, Answer* answer, Context* context) noexcept nogil
