from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


cdef struct Plan:
    cell_t* cells  # for each time, each agent's cell. The caller must free it
    size_t length  # the steps + 1

# From `step.cells` to distinct goals, by the four moves, with the first priorities in `order`.
# NO_ROUTE if there is no plan.
cdef Status find_plan(Step step, const int32_t* order, Plan* plan) noexcept nogil

# Try so many other seeds, and keep the plan with the least sum of arrival times, even on a failure.
cdef Status try_other_seeds(Step step, const int32_t* order, int tries, Plan* plan) noexcept nogil
