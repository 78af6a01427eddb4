from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport ALL_MOVES, Graph
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Table:
    cell_t goal
    bint is_whole    # it covers every cell that has a route
    size_t visits    # to patches, by all its searches
    uint8_t* closer  # NULL until it first grows; whoever owns the table frees it

# Whether to open or close these cells could change what the table holds.
cdef bint depends_on(const Table* table, Cells cells) noexcept nogil

# Until it covers `wanted`, or is whole. Each search adds half as much work again at least,
# so that a goal with any number of agents needs only a few.
cdef Status grow_table(
    Table* table, const Graph* graph, cell_t wanted, Context* context
) noexcept nogil


cdef inline int known_moves(const Table* table, cell_t cell) noexcept nogil:
    return table.closer[cell >> 1] >> 4 * (cell & 1) & ALL_MOVES if table.closer != NULL else 0
