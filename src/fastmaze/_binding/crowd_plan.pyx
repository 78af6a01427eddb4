# `plan`: runs LaCAM and then the improvement, each against the clock.

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.time cimport monotonic
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free

from fastmaze._binding.arrays cimport INT32, cells_in
from fastmaze._binding.crowd cimport Agents
from fastmaze._binding.crowd_map cimport Goal, guides_of
from fastmaze._binding.paths cimport array_of_cells, whole_frame
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.mapf.guide cimport Guide
from fastmaze._kernels.mapf.lacam cimport Plan, Regions, find_plan, try_other_seeds
from fastmaze._kernels.mapf.lns cimport improve_plan
from fastmaze._kernels.mapf.pool cimport Budget
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.mapf.table cimport clear_table
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, Context, Status

import numpy as np

from fastmaze._validation import memory


# On a dense map, another seed gains more at first than to plan a few agents again.
cdef double SHARE_FOR_SEEDS = 0.25
cdef int MOST_SEEDS = 40

cdef struct Deadline:  # stands between the kernels and the workspace's check for Ctrl-C
    double time
    bint has_passed
    bint (*should_stop)(void* owner) noexcept nogil
    void* owner


cdef bint is_time_to_stop(void* owner) noexcept nogil:
    cdef Deadline* deadline = <Deadline*>owner
    deadline.has_passed = monotonic() >= deadline.time
    return deadline.has_passed or deadline.should_stop(deadline.owner)


cdef inline Status done_if_spent(Status status, const Deadline* deadline) noexcept nogil:
    """For work on a plan that is valid already, so that it may run out of time or memory."""
    if status == NO_MEMORY or (status == INTERRUPTED and deadline.has_passed):
        return DONE
    return status


def make_plan(Agents agents, regions, double time_limit, double improve, double max_bytes, /):
    """Needs distinct goals, and the label of each agent's region. Raises a bare TimeoutError."""
    cdef Budget budget = Budget(<int64_t>min(max_bytes, 2.0**62), False)
    cdef Workspace workspace = borrow_workspace()
    cdef Context* context = &workspace.context
    cdef Deadline deadline = Deadline(
        time=monotonic() + time_limit, has_passed=False, should_stop=context.should_stop,
        owner=context.owner)
    cdef Plan plan = Plan(NULL, 0)
    try:
        context.should_stop, context.owner, context.work = is_time_to_stop, &deadline, 0
        workspace.interruption = TimeoutError  # unless Ctrl-C replaces it
        agents.map.graph.budget = &budget
        if not search(agents, regions, improve, &deadline, workspace, &plan):
            return None
        steps = array_of_cells(
            Cells(plan.cells, plan.length * len(agents)), whole_frame(agents.terrain))
        return steps.reshape(plan.length, len(agents), 2)
    except MemoryError:
        if budget.has_refused:
            raise memory.plan_too_large(max_bytes) from None
        raise memory.none_for_plan() from None
    finally:
        free(plan.cells)
        agents.map.graph.budget = NULL
        for goal in agents.held_goals:  # a traceback may keep the agents for a long time
            clear_table(&(<Goal>goal).guide.table)
        context.should_stop, context.owner = deadline.should_stop, deadline.owner
        workspace.release()


cdef int search(
    Agents agents, labels, double improve, Deadline* deadline, Workspace workspace, Plan* plan
) except -1:
    """Whether there is a plan."""
    measured = agents.distances_of(agents.order, workspace)
    if np.isinf(measured).any():
        return False
    cdef bytes guides = guides_of(agents.held_goals), distances = measured.astype(INT32).tobytes()
    cdef bytes order = np.lexsort([-measured, labels]).astype(INT32).tobytes()
    cdef bytes counts = np.unique(labels, return_counts=True)[1].astype(INT32).tobytes()
    cdef Regions regions = Regions(cells_in(order).at, cells_in(counts))
    cdef const int32_t* least = cells_in(distances).at
    cdef Step step
    step.graph, step.cells, step.random = &agents.map.graph, cells_in(agents.cells), agents.random
    step.guides, step.context = <Guide**>PyBytes_AS_STRING(guides), &workspace.context
    cdef Status status
    cdef double began
    with nogil:
        status = find_plan(step, regions, plan)
        if status == DONE and improve > 0:
            began = monotonic()
            deadline.time = began + improve * SHARE_FOR_SEEDS
            status = done_if_spent(try_other_seeds(step, regions, MOST_SEEDS, plan), deadline)
            if status == DONE:
                deadline.time = began + improve
                status = done_if_spent(improve_plan(step, least, plan), deadline)
    workspace.check(status)
    return status == DONE
