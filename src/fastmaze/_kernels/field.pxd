# Whole-window searches: the arrays behind `explore` and `flow`.

from fastmaze._kernels.board cimport Board
from fastmaze._kernels.grow cimport grow_tree
from fastmaze._kernels.interrupt cimport fill_bytes
from fastmaze._kernels.query cimport Query
from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.tree cimport Tree
from fastmaze._kernels.types cimport DONE, Status, cell_count


cdef inline Status fill_field(const Query* query, Tree* tree, Scratch* scratch) noexcept nogil:
    """Write every cell of the arrays that `tree` has; -1 where unreached."""
    cdef Board board
    cdef size_t size = 4 * cell_count(&query.terrain.grid)
    cdef Status status = fill_bytes(tree.steps, 0xFF, size, scratch)
    if status == DONE and tree.parent != NULL:
        status = fill_bytes(tree.parent, 0xFF, size, scratch)
    return grow_tree(query, &board, tree, scratch) if status == DONE else status
