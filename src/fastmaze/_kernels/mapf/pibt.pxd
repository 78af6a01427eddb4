from libc.stdint cimport int32_t

from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


# Fills `next_cells`. `order` lists the agents by falling priority.
cdef Status settle_step(Step* step, const int32_t* order, int32_t* new_order) noexcept nogil
