# A crowd at one moment. Each call returns a new `Agents`, so one that fails has changed nothing.
# They share working memory, so those of one crowd must be called one at a time.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from fastmaze._kernels.crowd.floor cimport Floor
from fastmaze._kernels.crowd.pibt cimport settle_step
from fastmaze._kernels.crowd.plan cimport Plan, occupant, occupy, vacate
from fastmaze._kernels.crowd.table cimport Table
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.support.status cimport NO_MEMORY, Status

import numpy as np

from fastmaze._validation import agents as agent_checks
from fastmaze._validation.grids import only_2d


@cython.final
@cython.no_gc
cdef class Agents:
    cdef Venue venue
    cdef bytes cells, goal_cells  # of each agent
    cdef list held_goals          # likewise
    cdef bytes ranking            # the agents by falling priority
    cdef readonly uint64_t random
    cdef object position_array, goal_array  # None until asked for

    cdef Agents copy(self):
        cdef Agents new = Agents.__new__(Agents)
        new.venue, new.cells, new.goal_cells = self.venue, self.cells, self.goal_cells
        new.held_goals, new.ranking, new.random = self.held_goals, self.ranking, self.random
        return new

    def __len__(self):
        return len(self.held_goals)

    @property
    def terrain(self):
        return self.venue.query.terrain

    @property
    def closed(self):
        return self.venue.coordinates(self.venue.closed)

    @property
    def order(self):
        return int32_view(self.ranking)

    @property
    def positions(self):
        if self.position_array is None:
            self.position_array = self.venue.coordinates(self.cells)
        return self.position_array.view()

    @property
    def goals(self):
        if self.goal_array is None:
            self.goal_array = self.venue.coordinates(self.goal_cells)
        return self.goal_array.view()

    @property
    def arrived(self):
        cdef Cells cells = cells_in(self.cells), goals = cells_in(self.goal_cells)
        array = empty(cells.count, BOOL)
        cdef uint8_t* arrived = <uint8_t*>address(array)
        cdef size_t agent
        for agent in range(cells.count):
            arrived[agent] = cells.at[agent] == goals.at[agent]
        return array

    def step(self):
        cdef Agents new = self.copy()
        cdef size_t agent, count = len(self.held_goals)
        cdef bytes tables = new_block(count * sizeof(Table*))
        new.cells, new.ranking = new_block(4 * count), new_block(4 * count)
        cdef const int32_t* order = cells_in(self.ranking).at
        cdef int32_t* new_order = <int32_t*>PyBytes_AS_STRING(new.ranking)
        cdef Plan plan
        plan.floor, plan.cells, plan.random = &self.venue.floor, cells_in(self.cells), self.random
        plan.next_cells = <int32_t*>PyBytes_AS_STRING(new.cells)
        plan.tables = <Table**>PyBytes_AS_STRING(tables)
        for agent in range(count):
            plan.tables[agent] = &(<Goal>self.held_goals[agent]).table
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            plan.scratch = &workspace.scratch
            with nogil:
                status = settle_step(&plan, order, new_order)
            if status == NO_MEMORY:
                raise agent_checks.no_memory(self.venue.floor.size)
            workspace.check(status)
        finally:
            workspace.release()
        new.random, new.goal_array = plan.random, self.goal_array
        new.position_array = self.venue.coordinates(new.cells)
        return new

    def retarget(self, agents, goals, /):
        cdef bytes chosen = read_agents(agents, len(self))
        cdef Cells who = cells_in(chosen)
        cdef bytes ends = self.venue.read_goals(goals, who.count)
        cdef Agents new = self.copy()
        new.position_array, new.held_goals = self.position_array, self.held_goals.copy()
        goal_cells = bytearray(self.goal_cells)
        cdef int32_t* cells = <int32_t*>address(goal_cells)
        cdef size_t place
        for place, goal in enumerate(self.venue.goals_at(ends, len(self))):
            new.held_goals[who.at[place]], cells[who.at[place]] = goal, (<Goal>goal).table.goal
        new.goal_cells = bytes(goal_cells)
        return new

    def add(self, starts, goals, /):
        cdef Agents new = self.copy()
        cdef bytes firsts = self.venue.read_open_cells("starts", starts)
        cdef size_t count = len(self), total = count + cells_in(firsts).count
        new.cells += firsts
        new.check_starts(starts, count)
        cdef bytes ends = self.venue.read_goals(goals, total - count)
        new.goal_cells += ends
        new.held_goals = self.held_goals + self.venue.goals_at(ends, total)
        new.ranking += np.arange(count, total, dtype=INT32).tobytes()
        return new

    cdef int check_starts(self, starts, size_t first) except -1:
        """Those of the agents from `first` on, whose cells the caller gave as `starts`."""
        cdef const Floor* floor = &self.venue.floor
        cdef Cells cells = cells_in(self.cells)
        cdef size_t placed = occupy(floor, cells)
        cdef int32_t other = occupant(floor, cells.at[placed]) if placed < cells.count else 0
        vacate(floor, cells)
        if placed < cells.count:
            raise agent_checks.shared_start(
                starts, first, placed, other, self.venue.place_of(cells.at[placed]))
        if self.venue.closed:
            is_closed = np.isin(int32_view(self.cells)[first:], int32_view(self.venue.closed))
            for place in np.flatnonzero(is_closed):
                raise agent_checks.closed_start(
                    starts, place, self.venue.place_of(cells.at[first + place]))
        return 0

    def remove(self, agents, /):
        stays = np.ones(len(self), BOOL)
        stays[int32_view(read_agents(agents, len(self)))] = False
        cdef Agents new = self.copy()
        new.cells = int32_view(self.cells)[stays].tobytes()
        new.goal_cells = int32_view(self.goal_cells)[stays].tobytes()
        new.held_goals = [self.held_goals[agent] for agent in stays.nonzero()[0].tolist()]
        order, numbers = self.order, stays.cumsum(dtype=INT32) - 1
        new.ranking = numbers[order[stays[order]]].tobytes()
        return new

    def block(self, cells, /):
        cdef bytes closed = b"" if cells is None else read_cells(self.terrain, "cells", cells, True)
        if closed != self.venue.closed:
            closed = np.unique(int32_view(closed)).tobytes()
        if closed == self.venue.closed:
            return self
        cdef Agents new = self.copy()
        new.venue = with_closed_cells(self.venue, closed)
        new.held_goals = new.venue.goals_at(self.goal_cells, len(self))
        return new

    def with_order(self, order, /):
        """`order` is an int32 array from a pickle."""
        cdef Agents new = self.copy()
        new.ranking = order.tobytes()
        if not np.array_equal(np.sort(new.order), np.arange(len(self))):
            raise ValueError("its order of priority does not list each agent once")
        return new


def no_agents(grid, wrap, exits, uint64_t seed, /):
    cdef Terrain terrain = read_terrain(grid, {"wrap": wrap, "exits": exits}, True)
    if terrain.ndim != 2:
        raise only_2d("grid", terrain.shape)
    cdef Agents agents = Agents.__new__(Agents)
    agents.venue, agents.held_goals, agents.random = open_venue(terrain), [], seed
    agents.cells = agents.goal_cells = agents.ranking = b""
    return agents


cdef bytes read_agents(agents, Py_ssize_t count):
    """As int32. A mask or the indices from one are read here, and the rest by _validation/."""
    cdef Layout layout
    cdef bytes block = None
    if type(agents) is ndarray and (agents.dtype is BOOL or agents.dtype is INT64):
        read_layout(agents, &layout)
        if layout.ndim == 1 and is_contiguous(&layout):
            if layout.itemsize == 8:
                block = read_indices(<const int64_t*>layout.data, layout.shape[0], count)
            elif layout.shape[0] == count:
                block = read_mask(<const uint8_t*>layout.data, count)
    return agent_checks.as_agents(agents, count).tobytes() if block is None else block


cdef bytes read_indices(const int64_t* indices, size_t length, int64_t count):
    cdef bytes block = new_block(4 * length)
    cdef int64_t index
    cdef size_t place
    for place in range(length):
        index = indices[place]
        if not 0 <= index < count:
            return None
        (<int32_t*>PyBytes_AS_STRING(block))[place] = <int32_t>index
    return block
