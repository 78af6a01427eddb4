from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmaze._kernels.index.labels cimport vertex_t
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Subgraph:  # one piece, with its vertices numbered from 0 and its arcs taken both ways
    int32_t size
    int64_t* firsts
    vertex_t* heads

cdef enum:  # where a cut puts a vertex
    SEPARATOR, LEFT_PIECE, RIGHT_PIECE

# Replace the separator in `sides` by a smallest one among the vertices near it: its own, and up to
# `left_room` and `right_room` of the two sides, which must be larger than that. If it gives up,
# `sides` has no meaning.
cdef Status shrink_separator(
    const Subgraph* piece, uint8_t* sides, int32_t left_room, int32_t right_room, Context* context
) noexcept nogil
