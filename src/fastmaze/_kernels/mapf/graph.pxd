from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.domain.grid cimport Cells, Grid, cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.mapf.patches cimport MOVES, Patch, Progress
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    ALL_MOVES = 15
    CROSSES = 16  # shifted by a move, beside a set of moves: that one crosses a wrapped edge

cdef struct Edges:  # both name the move from this cell toward the neighbour
    uint8_t leaving, entering

cdef struct Graph:
    const Grid* grid
    size_t size, patch_count
    bint wraps  # some move does
    Edges* edges
    Patch* patches
    int32_t steps[256][MOVES]  # for a `leaving` or `entering`: what each move adds to a cell, or 0
    # All 0 between uses, so that no offset need go over the whole map.
    Progress* progress  # of each patch
    uint32_t* occupancy     # of each cell; see step.pxd

# Needs `edges` and `patches` to be all 0.
cdef Status lay_graph(Graph* graph, const Query* query, Context* context) noexcept nogil

# Take away the moves into them, and leave the moves out.
cdef void close_cells(Graph* graph, Cells closed) noexcept nogil


cdef inline cell_t neighbour(const Graph* graph, cell_t cell, int move) noexcept nogil:
    """`cell` itself if the move is forbidden."""
    return cell + graph.steps[graph.edges[cell].leaving][move]


cdef inline int moves_from(const Graph* graph, cell_t cell) noexcept nogil:
    return graph.edges[cell].leaving & ALL_MOVES


cdef inline int two_way_moves(const Graph* graph, cell_t cell) noexcept nogil:
    return moves_from(graph, cell) & graph.edges[cell].entering
