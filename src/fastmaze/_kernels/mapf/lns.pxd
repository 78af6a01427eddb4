from libc.stdint cimport int32_t

from fastmaze._kernels.mapf.lacam cimport Plan
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


# Lower the sum of the arrival times, until none can be lower, the context says to stop, or memory
# runs out. In each case `plan` is valid afterwards. Needs each agent's `distances`.
cdef Status improve_plan(Step step, const int32_t* distances, Plan* plan) noexcept nogil
