# A crowd at one moment. Each call returns a new `Agents`, so one that fails has changed nothing.
# They share working memory, so those of one crowd must be called one at a time.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.weakref cimport PyWeakref_NewRef
from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmaze._binding.arrays cimport (
    BOOL, FLOAT64, INT32, INT64, Layout, address, cells_in, empty, is_contiguous, ndarray,
    new_bytes, read_layout,
)
from fastmaze._binding.cells cimport read_cells, read_mask
from fastmaze._binding.crowd_map cimport Goal, goal_of_flow, guides_of, int32_view, open_map
from fastmaze._binding.terrain cimport Terrain, read_terrain
from fastmaze._binding.workspace cimport borrow_workspace
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.guide cimport ANY_GOAL, Guide, is_goal, measure_distances
from fastmaze._kernels.mapf.pibt cimport reorder, settle_step
from fastmaze._kernels.mapf.step cimport WAIT, Constraint, Step, occupant, occupy, vacate
from fastmaze._kernels.support.context cimport Status

import numpy as np

from fastmaze._validation import agents as agent_checks
from fastmaze._validation.arrays import first_true
from fastmaze._validation.flow_rules import plainly_fits
from fastmaze._validation.grids import only_2d


@cython.final
@cython.no_gc
cdef class Agents:
    cdef Agents copy(self):
        cdef Agents new = Agents.__new__(Agents)
        new.map, new.cells, new.goal_cells = self.map, self.cells, self.goal_cells
        new.held_goals, new.ranking, new.random = self.held_goals, self.ranking, self.random
        new.closed_cells, new.newcomers = self.closed_cells, self.newcomers
        return new

    def __len__(self):
        return len(self.held_goals)

    @property
    def terrain(self):
        return self.map.query.terrain

    @property
    def closed(self):
        return self.map.coordinates(self.closed_cells)

    @property
    def order(self):
        return int32_view(self.ranking)

    @property
    def positions(self):
        if self.position_array is None:
            self.position_array = self.map.coordinates(self.cells)
        return self.position_array.view()

    @property
    def flows(self):
        """Each flow that is followed, with its agents."""
        followers = {}
        for agent in np.flatnonzero(int32_view(self.goal_cells) == ANY_GOAL).tolist():
            followers.setdefault(self.held_goals[agent], []).append(agent)
        return [((<Goal>goal).flow, np.array(agents, INT32)) for goal, agents in followers.items()]

    @property
    def own_goals(self):
        """As `goals`, but with their own cells for those that follow a flow."""
        return self.map.coordinates(own_goal_cells(self).tobytes())

    @property
    def goals(self):
        if self.goal_array is None:
            goals = own_goal_cells(self)
            for flow, agents in self.flows:
                ends = flow.goal.ravel()[goals[agents]]
                goals[agents] = np.where(ends < 0, goals[agents], ends)
            self.goal_array = self.map.coordinates(goals.tobytes())
        return self.goal_array.view()

    @property
    def arrived(self):
        cdef Cells cells = cells_in(self.cells), goals = cells_in(self.goal_cells)
        array = empty(cells.count, BOOL)
        cdef uint8_t* arrived = <uint8_t*>address(array)
        cdef size_t agent
        for agent in range(cells.count):
            arrived[agent] = cells.at[agent] == goals.at[agent]
            if goals.at[agent] == ANY_GOAL:
                arrived[agent] = is_goal(
                    &(<Goal>self.held_goals[agent]).guide, &self.map.graph, cells.at[agent])
        return array

    cdef distances_of(self, agents, Workspace workspace):
        """For an int32 array of agents; -inf with no route."""
        cdef bytes guides = guides_of(self.held_goals)
        grouping = np.frombuffer(guides, np.uintp)[agents].argsort()
        cdef bytes grouped = agents[grouping].tobytes()
        distances = empty(len(agents), FLOAT64)
        cdef Guide** first = <Guide**>PyBytes_AS_STRING(guides)
        cdef Cells cells = cells_in(self.cells), chosen = cells_in(grouped)
        cdef double* out = <double*>address(distances)
        cdef Status status
        with nogil:
            status = measure_distances(
                first, &self.map.graph, cells, chosen, out, &workspace.context)
        self.map.check(status, workspace)
        distances[grouping] = distances.copy()
        return distances

    def step(self, hold, priority, /):
        cdef size_t count = len(self.held_goals)
        cdef bytes holds = b"" if hold is None else waits(read_agents("hold", hold, count), count)
        if priority is not None:
            priority = agent_checks.as_priority(priority, count)
        self.map.close(self.map.with_walls_under(self.closed_cells, self.cells))
        cdef Agents new = self.copy()
        cdef bytes guides = guides_of(self.held_goals), ranking = self.ranking, turns
        new.cells, new.ranking, new.newcomers = new_bytes(4 * count), new_bytes(4 * count), 0
        cdef Step step
        step.graph, step.cells, step.random = &self.map.graph, cells_in(self.cells), self.random
        step.next_cells = <cell_t*>PyBytes_AS_STRING(new.cells)
        step.guides = <Guide**>PyBytes_AS_STRING(guides)
        step.constraints = <const Constraint*>PyBytes_AS_STRING(holds)
        step.constraint_count = len(holds) // sizeof(Constraint)
        cdef const int32_t* order
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            if self.newcomers:  # the farthest first
                late = self.order[count - self.newcomers:]
                ranking = (ranking[:4 * (count - self.newcomers)]
                           + highest_first(late, self.distances_of(late, workspace)))
            turns = ranking
            if priority is not None:
                turns = highest_first(int32_view(ranking), priority[int32_view(ranking)])
            step.context, order = &workspace.context, cells_in(turns).at
            with nogil:
                status = settle_step(&step, order)
            self.map.check(status, workspace)
            reorder(&step, cells_in(ranking).at, <int32_t*>PyBytes_AS_STRING(new.ranking))
        finally:
            workspace.release()
        new.random, new.position_array = step.random, self.map.coordinates(new.cells)
        if self.goal_array is not None and not has_followers(cells_in(self.goal_cells)):
            new.goal_array = self.goal_array
        return new

    def retarget(self, agents, goals, /):
        cdef bytes chosen = read_agents("agents", agents, len(self))
        cdef bytes ends = self.map.read_goals(goals, cells_in(chosen).count)
        if type(agents) is not ndarray:
            agent_checks.check_pairing(agents, goals)
        return self.with_goals(cells_in(chosen), self.map.goals_at(ends, len(self)))

    def follow(self, agents, flow, present, rules, /):
        """`present` is the Flow that `flow` now stands for. Without its `rules`, it is trusted."""
        cdef bytes chosen = read_agents("agents", agents, len(self))
        cdef Goal goal = goal_that_holds(flow, self.held_goals)
        if goal is None:
            goal = goal_of_flow(flow, present)
            if not (rules is None or plainly_fits(
                    rules, present._origin, present._distance.shape, self.terrain)):
                self.map.check_flow(goal, rules)
            if present is not flow:
                self.map.live.append(PyWeakref_NewRef(goal, None))
        return self.with_goals(cells_in(chosen), [goal] * (len(chosen) // 4))

    @property
    def live_flows(self):
        return [(<Goal>goal).flow for goal in self.map.live_goals()] if self.map.live else []

    def read_live_flows(self):
        """Needs the turns of their mazes, for as long as the arrays are in use."""
        cdef Goal goal
        for goal in self.map.live_goals():
            goal.read_arrays(goal.flow._turn.present_flow())
            self.goal_array = None

    def note_edits(self, bytes cells, /):
        """Of the terrain's arrays. The tables are repaired in the next step."""
        if self.map.stale:  # so that they cannot pile up
            cells = np.union1d(int32_view(self.map.stale), int32_view(cells)).tobytes()
        self.map.stale = cells

    cdef Agents with_goals(self, Cells agents, list goals):
        cdef Agents new = self.copy()
        new.position_array, new.held_goals = self.position_array, self.held_goals.copy()
        goal_cells = bytearray(self.goal_cells)
        cdef cell_t* cells = <cell_t*>address(goal_cells)
        cdef size_t i
        for i, goal in enumerate(goals):
            new.held_goals[agents.at[i]], cells[agents.at[i]] = goal, (<Goal>goal).guide.table.goal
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
        new.newcomers += total - count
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
        if self.closed_cells:
            is_closed = np.isin(int32_view(self.cells)[first:], int32_view(self.closed_cells))
            if (i := first_true(is_closed)) is not None:
                raise agent_checks.closed_start(
                    starts, i, self.map.position_of(cells.at[first + i]))
        return 0

    def remove(self, agents, /):
        stays = np.ones(len(self), BOOL)
        stays[int32_view(read_agents("agents", agents, len(self)))] = False
        cdef Agents new = self.copy()
        new.cells = int32_view(self.cells)[stays].tobytes()
        new.goal_cells = int32_view(self.goal_cells)[stays].tobytes()
        new.held_goals = [self.held_goals[agent] for agent in stays.nonzero()[0].tolist()]
        order, numbers = self.order, stays.cumsum(dtype=INT32) - 1
        new.ranking = numbers[order[stays[order]]].tobytes()
        if self.newcomers:
            new.newcomers = np.count_nonzero(stays[order[len(self) - self.newcomers:]])
        return new

    def block(self, cells, /):
        cdef bytes closed = b"" if cells is None else read_cells(self.terrain, "cells", cells, True)
        if closed != self.closed_cells:
            closed = np.unique(int32_view(closed)).tobytes()
        if closed == self.closed_cells:
            return self
        cdef Agents new = self.copy()
        new.closed_cells = closed
        return new

    def with_order(self, order, newcomers, /):
        """From a pickle; `order` is an int32 array."""
        cdef Agents new = self.copy()
        new.ranking, new.newcomers = order.tobytes(), newcomers
        if newcomers > len(self) or not np.array_equal(np.sort(new.order), np.arange(len(self))):
            raise ValueError("its order of priority does not list each agent once")
        return new


def no_agents(grid, dict rules, uint64_t seed, /, *, bint is_edited=False):
    """With `is_edited`, the grid and the exits are contiguous arrays that are read in place."""
    cdef Terrain terrain = read_terrain(grid, rules, not is_edited)
    if terrain.ndim != 2:
        raise only_2d("grid", terrain.shape)
    agent_checks.check_moves(terrain.rules.movement)
    cdef Agents agents = Agents.__new__(Agents)
    agents.map, agents.held_goals, agents.random = open_map(terrain, is_edited), [], seed
    agents.cells = agents.goal_cells = agents.ranking = agents.closed_cells = b""
    return agents


cdef own_goal_cells(Agents agents):
    goals = int32_view(agents.goal_cells)
    return np.where(goals == ANY_GOAL, int32_view(agents.cells), goals)


cdef bytes highest_first(agents, keys):
    """Those with equal keys keep their order."""
    return agents[::-1][keys[::-1].argsort(kind="stable")][::-1].tobytes()


cdef Goal goal_that_holds(flow, list goals):
    """Or None."""
    for goal in goals:
        if (<Goal>goal).flow is flow:
            return goal
    return None


cdef bint has_followers(Cells goals) noexcept:
    cdef cell_t goal, least = 0
    for goal in goals.at[:goals.count]:
        least = min(least, goal)
    return least == ANY_GOAL


cdef bytes waits(bytes chosen, size_t count):
    """A constraint for each of these agents, which may be named more than once."""
    cdef Cells agents = cells_in(chosen)
    cdef bytes block = new_bytes(agents.count * sizeof(Constraint))
    cdef bytearray is_held = bytearray(count)
    cdef size_t held = 0
    cdef int32_t agent
    for agent in agents.at[:agents.count]:
        (<Constraint*>PyBytes_AS_STRING(block))[held] = Constraint(agent, WAIT)
        held += not is_held[agent]
        is_held[agent] = True
    return block[:held * sizeof(Constraint)]


cdef bytes read_agents(str name, agents, Py_ssize_t count):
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
    return agent_checks.as_agents(name, agents, count).tobytes() if block is None else block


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
