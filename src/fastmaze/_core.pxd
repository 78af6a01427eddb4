# What capi.pyx calls. See _binding/embedding.pxi.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.model.grid cimport Grid, Route
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport Status


cdef Status default_route(
    const uint8_t* walls, const Grid* grid, int32_t start, int32_t goal, bint wants_path,
    Scratch* scratch, Route* route,
) noexcept nogil

cdef Status default_flow(
    const uint8_t* walls, const Grid* grid, int32_t goal, int32_t* distances, Scratch* scratch
) noexcept nogil
