from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free, malloc

from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.pool cimport refund, spend
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


cdef enum:
    BYTES_PER_POSITION = 12  # a cell of a plan, and the two coordinates that the caller gets for it

cdef struct Plan:
    cell_t* cells  # for each time, each agent's cell. The caller must `free_plan`
    size_t length  # the steps + 1

cdef struct Regions:  # agents of different regions can never meet
    const int32_t* agents  # region by region, and by falling priority in each
    Cells counts           # of the agents in each region

# From `step.cells` to distinct goals, by the four moves. NO_ROUTE if there is no plan.
cdef Status find_plan(Step step, Regions regions, Plan* plan) noexcept nogil

# Try so many other seeds, and keep the plan with the least sum of arrival times, even on a failure.
cdef Status try_other_seeds(Step step, Regions regions, int tries, Plan* plan) noexcept nogil


cdef inline Plan new_plan(const Step* step, size_t length) noexcept nogil:
    """Its cells are NULL if memory ran out."""
    cdef int64_t positions = <int64_t>length * step.cells.count
    if not spend(step.graph.budget, BYTES_PER_POSITION * positions):
        return Plan(NULL, 0)
    return Plan(<cell_t*>malloc(sizeof(cell_t) * positions + 1), length)


cdef inline void free_plan(const Step* step, Plan plan) noexcept nogil:
    refund(step.graph.budget, BYTES_PER_POSITION * <int64_t>plan.length * step.cells.count)
    free(plan.cells)
