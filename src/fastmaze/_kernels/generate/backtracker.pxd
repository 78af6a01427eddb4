from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.support.context cimport Context, Status


cdef struct Carver:
    uint8_t* cells
    int32_t rows, cols
    uint64_t random

# `loops` is the share of dead ends to open.
cdef Status carve_maze(Carver* carver, double loops, Context* context) noexcept nogil
