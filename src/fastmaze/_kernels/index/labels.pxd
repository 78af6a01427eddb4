# Hub labels (Cohen, Halperin, Kaplan and Zwick, 2002), with hubs from a nested dissection.
#
# A separator cuts the map into two pieces, and each piece is cut again, which makes a tree. The
# vertices are numbered in preorder, so a piece is a range. A vertex's hubs are its ancestors: the
# separators above it, and its own up to itself. Its label holds its distance to each hub, by
# routes that use no vertex with a lower number than that hub.
#
#   a a 0 b b     pieces: [ 0 1 2 | left | right ]     label of a: [ to 0, 1, 2 | left's hubs ... ]
#   a a 1 b b                                          label of b: [ to 0, 1, 2 | right's hubs ... ]
#   a a 2 b b
#
# The lowest vertex of a shortest route is a hub of both its ends. Two labels list their common
# hubs first and in the same order. So a distance is the least sum over the start of two arrays,
# and no hub's number is stored.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint16_t

from fastmaze._kernels.domain.grid cimport cell_t


ctypedef int32_t vertex_t  # an open cell's number

ctypedef fused distance_t:
    uint16_t
    double

cdef enum:  # in labels of uint16
    MOST_SHORT_STEPS = 0x3FFF  # the sum of two is less than NO_SHORT_ROUTE
    NO_SHORT_ROUTE = 0x7FFF    # the sum of two fits in uint16

cdef enum:  # the two sides of an index: for travel from a vertex, and to it
    LEAVING, ARRIVING

cdef struct Arcs:  # the moves and links in one direction, in compressed sparse rows
    int64_t* firsts
    vertex_t* heads   # of each vertex, in the order in which BFS tries them
    double* costs     # NULL with unit steps

cdef struct Piece:  # [ separator | left piece | right piece ]
    vertex_t left, right  # where those begin
    int32_t hubs          # in its separator and all those above
    int32_t children      # the index of the left piece, which the right one follows; or 0

cdef struct Range:  # the vertices of a piece, while the tree is built or checked
    vertex_t first, end
    int32_t hubs_above

cdef struct Index:  # `arcs` and `labels` have an item for each side. The two may share their memory
    size_t vertex_count, piece_count
    vertex_t* vertex_of  # for each cell; -1 on a wall
    cell_t* cell_of
    Arcs arcs[2]
    Piece* pieces
    int64_t* label_starts  # for each vertex, and then the end of the last label
    void* labels[2]
    bint is_short          # the labels are uint16, and not double


cdef inline int32_t hub_count(const Index* index, vertex_t vertex) noexcept nogil:
    return <int32_t>(index.label_starts[vertex + 1] - index.label_starts[vertex])


cdef inline int32_t common_hubs(const Index* index, vertex_t one, vertex_t other) noexcept nogil:
    cdef vertex_t low = min(one, other), high = max(one, other)
    cdef const Piece* piece = index.pieces
    while low >= piece.left and (low >= piece.right) == (high >= piece.right):
        piece = index.pieces + piece.children + (low >= piece.right)
    return piece.hubs - max(piece.left - 1 - low, 0)


cdef inline double least_sum(
    const distance_t* leaving, const distance_t* arriving, int32_t count
) noexcept nogil:
    """Infinite if no common hub has a route both ways."""
    cdef distance_t least
    cdef int32_t hub
    if distance_t is double:
        least = INFINITY
    else:
        least = NO_SHORT_ROUTE
    for hub in range(count):
        least = min(least, <distance_t>(leaving[hub] + arriving[hub]))
    return INFINITY if distance_t is uint16_t and least == NO_SHORT_ROUTE else least


cdef inline double sum_labels(
    const Index* index, vertex_t start, vertex_t goal, int32_t count
) noexcept nogil:
    """The distance, given the count of their common hubs."""
    cdef int64_t leaving = index.label_starts[start], arriving = index.label_starts[goal]
    if index.is_short:
        return least_sum(<const uint16_t*>index.labels[LEAVING] + leaving,
                         <const uint16_t*>index.labels[ARRIVING] + arriving, count)
    return least_sum(<const double*>index.labels[LEAVING] + leaving,
                     <const double*>index.labels[ARRIVING] + arriving, count)
