# `plan`: runs LaCAM and then the improvement, each against the clock.

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.time cimport monotonic
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from fastmaze._binding.arrays cimport INT32, cells_in
from fastmaze._binding.crowd cimport Agents
from fastmaze._binding.crowd_map cimport guides_of
from fastmaze._binding.paths cimport array_of_cells, whole_frame
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.mapf.guide cimport Guide
from fastmaze._kernels.mapf.lacam cimport Plan, find_plan, try_other_seeds
from fastmaze._kernels.mapf.lns cimport improve_plan
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, Context, Status

import numpy as np

from fastmaze._validation import agents as agent_checks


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


cdef inline Status unless_late(Status status, const Deadline* deadline) noexcept nogil:
    """For work that is meant to run out of time."""
    return DONE if status == INTERRUPTED and deadline.has_passed else status


def make_plan(Agents agents, double time_limit, double improve, /):
    """Needs distinct goals. Raises a bare TimeoutError."""
    cdef Workspace workspace = borrow_workspace()
    cdef Context* context = &workspace.context
    cdef Deadline deadline = Deadline(
        monotonic() + time_limit, False, context.should_stop, context.owner)
    cdef Plan plan = Plan(NULL, 0)
    try:
        context.should_stop, context.owner, context.work = is_time_to_stop, &deadline, 0
        workspace.interruption = TimeoutError  # unless Ctrl-C replaces it
        if not search(agents, improve, &deadline, workspace, &plan):
            return None
        steps = array_of_cells(
            Cells(plan.cells, plan.length * len(agents)), whole_frame(agents.terrain))
        return steps.reshape(plan.length, len(agents), 2)
    finally:
        free(plan.cells)
        context.should_stop, context.owner = deadline.should_stop, deadline.owner
        workspace.release()


cdef int search(
    Agents agents, double improve, Deadline* deadline, Workspace workspace, Plan* plan
) except -1:
    """Whether there is a plan."""
    measured = agents.distances_of(agents.order, workspace)
    if np.isinf(measured).any():
        return False
    cdef bytes guides = guides_of(agents.held_goals), distances = measured.astype(INT32).tobytes()
    cdef bytes order = np.argsort(-measured, kind="stable").astype(INT32).tobytes()
    cdef const int32_t* farthest_first = cells_in(order).at
    cdef const int32_t* least = cells_in(distances).at
    cdef Step step
    step.graph, step.cells, step.random = &agents.map.graph, cells_in(agents.cells), agents.random
    step.guides, step.context = <Guide**>PyBytes_AS_STRING(guides), &workspace.context
    cdef Status status
    cdef double began
    with nogil:
        status = find_plan(step, farthest_first, plan)
        if status == DONE and improve > 0:
            began = monotonic()
            deadline.time = began + improve * SHARE_FOR_SEEDS
            status = unless_late(try_other_seeds(step, farthest_first, MOST_SEEDS, plan), deadline)
            if status == DONE:
                deadline.time = began + improve
                status = unless_late(improve_plan(step, least, plan), deadline)
    if status == NO_MEMORY:
        raise agent_checks.no_memory_to_plan(len(agents))
    workspace.check(status)
    return status == DONE
