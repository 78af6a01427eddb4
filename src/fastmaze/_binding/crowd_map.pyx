# Where a crowd moves: its graph, the closed cells, and a table for each goal.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.weakref cimport PyWeakref_NewRef
from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from fastmaze._binding.arrays cimport INT32, UINT8, address, cells_in
from fastmaze._binding.cells cimport read_cells
from fastmaze._binding.paths cimport array_of_cells, whole_frame
from fastmaze._binding.query cimport first_unfit, read_query
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.grid cimport Cells, cell_count
from fastmaze._kernels.mapf.graph cimport Edges, close_cells, lay_graph
from fastmaze._kernels.mapf.patches cimport Patch, Progress, patch_count
from fastmaze._kernels.mapf.table cimport depends_on
from fastmaze._kernels.support.context cimport Status

import numpy as np

from fastmaze._validation import agents as agent_checks


@cython.final
cdef class Goal:
    """Owns the table of all the agents that head for one cell, and lives as long as they do."""

    def __dealloc__(self):
        free(self.table.closer)


@cython.final
@cython.no_gc
cdef class CrowdMap:
    """A terrain with some cells closed, and the goals on it."""

    cdef int use_layout(self, tuple layout) except -1:
        self.layout = layout
        self.graph.edges = <Edges*>address(layout[0])
        self.graph.patches = <Patch*>address(layout[1])
        return 0

    cdef Goal goal_at(self, cell_t cell):
        reference = self.goals.get(cell)
        cdef Goal goal = None if reference is None else reference()
        if goal is None:
            goal = Goal.__new__(Goal)
            goal.table.goal = cell
            self.goals[cell] = PyWeakref_NewRef(goal, None)
        return goal

    cdef list goals_at(self, bytes cells, size_t crowd_size):
        if <size_t>len(self.goals) > 2 * crowd_size + 64:
            self.goals = {cell: goal for cell, goal in self.goals.items() if goal() is not None}
        cdef Cells ends = cells_in(cells)
        return [self.goal_at(ends.at[i]) for i in range(ends.count)]

    cdef bytes read_open_cells(self, str name, cells):
        cdef bytes block = read_cells(self.query.terrain, name, cells)
        cdef Cells ends = cells_in(block)
        cdef size_t i = first_unfit(self.query, ends, False)
        if i < ends.count:
            raise agent_checks.on_a_wall(name, cells, i, self.position_of(ends.at[i]))
        return block

    cdef bytes read_goals(self, goals, size_t count):
        cdef bytes block = self.read_open_cells("goals", goals)
        return block if cells_in(block).count == count else agent_checks.repeat(goals, block, count)

    cdef tuple position_of(self, cell_t cell):
        return self.query.terrain.position_of(cell)

    cdef coordinates(self, bytes cells):
        array = array_of_cells(cells_in(cells), whole_frame(self.query.terrain))
        array.setflags(False)
        return array


cdef CrowdMap open_map(Terrain terrain):
    cdef CrowdMap new = CrowdMap.__new__(CrowdMap)
    cdef size_t size = cell_count(&terrain.grid), patches = patch_count(&terrain.grid)
    new.query = read_query(terrain, domain.FLOW, None, None)
    new.closed, new.goals = b"", {}
    new.graph.grid, new.graph.size, new.graph.patch_count = &terrain.grid, size, patches
    new.open_layout = zeroed(size, sizeof(Edges)), zeroed(patches, sizeof(Patch))
    new.use_layout(new.open_layout)
    new.progress, new.occupancy = zeroed(patches, sizeof(Progress)), zeroed(size, sizeof(uint32_t))
    new.graph.progress = <Progress*>address(new.progress)
    new.graph.occupancy = <uint32_t*>address(new.occupancy)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = lay_graph(&new.graph, &new.query.data, &workspace.context)
    workspace.finish(status)
    return new


cdef CrowdMap with_closed_cells(CrowdMap old, bytes closed):
    cdef CrowdMap new = CrowdMap.__new__(CrowdMap)
    new.graph, new.query, new.closed, new.goals = old.graph, old.query, closed, {}
    new.open_layout, new.progress, new.occupancy = old.open_layout, old.progress, old.occupancy
    new.use_layout(tuple(map(np.copy, old.open_layout)) if closed else old.open_layout)
    close_cells(&new.graph, cells_in(closed))
    cdef bytes changed = np.setxor1d(int32_view(old.closed), int32_view(closed), True).tobytes()
    cdef Goal goal
    for cell, reference in old.goals.items():
        goal = reference()
        if goal is not None and not depends_on(&goal.table, cells_in(changed)):
            new.goals[cell] = reference
        PyErr_CheckSignals()
    return new


cdef zeroed(size_t count, size_t size):
    return np.zeros((count, size), UINT8)


cdef int32_view(bytes block):
    return np.frombuffer(block, INT32)
