from libc.stdint cimport int32_t

from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


# Fills `next_cells`, with the agents choosing in `order`. NO_ROUTE if it cannot keep to the
# constraints, which never happens if all of them are to wait. Leaves `preferences` in the arena.
cdef Status settle_step(Step* step, const int32_t* order) noexcept nogil

# The order for the step after a settled one.
cdef void reorder(const Step* step, const int32_t* order, int32_t* new_order) noexcept nogil
