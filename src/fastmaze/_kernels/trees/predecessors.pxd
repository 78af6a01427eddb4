from libc.stdint cimport int32_t

from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, cell_t
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    NOWHERE = -1
    UNKNOWN = -0x01010102  # a root not yet looked for: four bytes of 0xFE

cdef struct Predecessors:
    Grid grid
    size_t count           # of nodes
    const cell_t* next     # each one's parent or next step; NULL for four moves, which can use:
    const int32_t* depths  # the distance to the nearest goal
    int32_t wall_limit     # an unreached cell may step to one with fewer steps than this

# The next cell: `cell` itself at the end, or NOWHERE.
cdef cell_t follow(const Predecessors* tree, cell_t cell) noexcept nogil

# Add `cell`, and those that it leads to.
cdef Status extend_route(
    const Predecessors* tree, cell_t cell, Context* context, Route* route
) noexcept nogil

# The route to `end` from the cell that is its own parent.
cdef Status backtrace(
    const Predecessors* tree, cell_t end, Context* context, Route* route
) noexcept nogil

# Where each cell's chain of predecessors ends, or NOWHERE.
cdef Status find_roots(const Predecessors* tree, cell_t* roots, Context* context) noexcept nogil


cdef inline Predecessors parents_of(const cell_t* parent, size_t count) noexcept nogil:
    cdef Predecessors tree
    tree.grid.shape[0] = tree.grid.shape[ROW] = tree.grid.shape[COL] = 1
    tree.count, tree.next, tree.depths, tree.wall_limit = count, parent, NULL, 0
    return tree
