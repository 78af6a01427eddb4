# A crowd at one moment. Each call returns a new `Agents`, so one that fails has changed nothing.
# They share working memory, so those of one crowd must be called one at a time.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from fastmaze._binding.arrays cimport (
    BOOL, INT32, INT64, Layout, address, cells_in, empty, is_contiguous, ndarray, new_bytes,
    read_layout,
)
from fastmaze._binding.cells cimport read_cells, read_mask
from fastmaze._binding.crowd_map cimport CrowdMap, Goal, int32_view, open_map, with_closed_cells
from fastmaze._binding.terrain cimport Terrain, read_terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.pibt cimport settle_step
from fastmaze._kernels.mapf.step cimport Step, occupant, occupy, vacate
from fastmaze._kernels.mapf.table cimport Table
from fastmaze._kernels.support.context cimport NO_MEMORY, Status

import numpy as np

from fastmaze._validation import agents as agent_checks
from fastmaze._validation.grids import only_2d


@cython.final
@cython.no_gc
cdef class Agents:
    cdef CrowdMap map
    cdef bytes cells, goal_cells  # of each agent
    cdef list held_goals          # likewise
    cdef bytes ranking            # the agents by falling priority
    cdef readonly uint64_t random
    cdef object position_array, goal_array  # None until asked for

    cdef Agents copy(self):
        cdef Agents new = Agents.__new__(Agents)
        new.map, new.cells, new.goal_cells = self.map, self.cells, self.goal_cells
        new.held_goals, new.ranking, new.random = self.held_goals, self.ranking, self.random
        return new

    def __len__(self):
        return len(self.held_goals)

    @property
    def terrain(self):
        return self.map.query.terrain

    @property
    def closed(self):
        return self.map.coordinates(self.map.closed)

    @property
    def order(self):
        return int32_view(self.ranking)

    @property
    def positions(self):
        if self.position_array is None:
            self.position_array = self.map.coordinates(self.cells)
        return self.position_array.view()

    @property
    def goals(self):
        if self.goal_array is None:
            self.goal_array = self.map.coordinates(self.goal_cells)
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
        cdef bytes tables = new_bytes(count * sizeof(Table*))
        new.cells, new.ranking = new_bytes(4 * count), new_bytes(4 * count)
        cdef const int32_t* order = cells_in(self.ranking).at
        cdef int32_t* new_order = <int32_t*>PyBytes_AS_STRING(new.ranking)
        cdef Step step
        step.graph, step.cells, step.random = &self.map.graph, cells_in(self.cells), self.random
        step.next_cells = <cell_t*>PyBytes_AS_STRING(new.cells)
        step.tables = <Table**>PyBytes_AS_STRING(tables)
        for agent in range(count):
            step.tables[agent] = &(<Goal>self.held_goals[agent]).table
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            step.context = &workspace.context
            with nogil:
                status = settle_step(&step, order, new_order)
            if status == NO_MEMORY:
                raise agent_checks.no_memory(self.map.graph.size)
            workspace.check(status)
        finally:
            workspace.release()
        new.random, new.goal_array = step.random, self.goal_array
        new.position_array = self.map.coordinates(new.cells)
        return new

    def retarget(self, agents, goals, /):
        cdef bytes chosen = read_agents(agents, len(self))
        cdef Cells who = cells_in(chosen)
        cdef bytes ends = self.map.read_goals(goals, who.count)
        cdef Agents new = self.copy()
        new.position_array, new.held_goals = self.position_array, self.held_goals.copy()
        goal_cells = bytearray(self.goal_cells)
        cdef cell_t* cells = <cell_t*>address(goal_cells)
        cdef size_t i
        for i, goal in enumerate(self.map.goals_at(ends, len(self))):
            new.held_goals[who.at[i]], cells[who.at[i]] = goal, (<Goal>goal).table.goal
        new.goal_cells = bytes(goal_cells)
        return new

    def add(self, starts, goals, /):
        cdef Agents new = self.copy()
        cdef bytes firsts = self.map.read_open_cells("starts", starts)
        cdef size_t count = len(self), total = count + cells_in(firsts).count
        new.cells += firsts
        new.check_starts(starts, count)
        cdef bytes ends = self.map.read_goals(goals, total - count)
        new.goal_cells += ends
        new.held_goals = self.held_goals + self.map.goals_at(ends, total)
        new.ranking += np.arange(count, total, dtype=INT32).tobytes()
        return new

    cdef int check_starts(self, starts, size_t first) except -1:
        """Those of the agents from `first` on, whose cells the caller gave as `starts`."""
        cdef const Graph* graph = &self.map.graph
        cdef Cells cells = cells_in(self.cells)
        cdef size_t placed = occupy(graph, cells)
        cdef int32_t other = occupant(graph, cells.at[placed]) if placed < cells.count else 0
        vacate(graph, cells)
        if placed < cells.count:
            raise agent_checks.shared_start(
                starts, first, placed, other, self.map.position_of(cells.at[placed]))
        if self.map.closed:
            is_closed = np.isin(int32_view(self.cells)[first:], int32_view(self.map.closed))
            for i in np.flatnonzero(is_closed):
                raise agent_checks.closed_start(
                    starts, i, self.map.position_of(cells.at[first + i]))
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
        if closed != self.map.closed:
            closed = np.unique(int32_view(closed)).tobytes()
        if closed == self.map.closed:
            return self
        cdef Agents new = self.copy()
        new.map = with_closed_cells(self.map, closed)
        new.held_goals = new.map.goals_at(self.goal_cells, len(self))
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
    agents.map, agents.held_goals, agents.random = open_map(terrain), [], seed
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
    cdef bytes block = new_bytes(4 * length)
    cdef int64_t index
    cdef size_t i
    for i in range(length):
        index = indices[i]
        if not 0 <= index < count:
            return None
        (<int32_t*>PyBytes_AS_STRING(block))[i] = <int32_t>index
    return block
