# Where a crowd moves: its floor, the closed cells, and a table for each goal.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.weakref cimport PyWeakref_NewRef
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from fastmaze._kernels.crowd.floor cimport Floor, Ways, close_cells, lay_floor
from fastmaze._kernels.crowd.patches cimport Patch, Progress, patch_count
from fastmaze._kernels.crowd.table cimport Table, depends_on
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.grid cimport Cells, cell_count
from fastmaze._kernels.support.status cimport Status

import numpy as np

from fastmaze._validation import agents as agent_checks


@cython.final
cdef class Goal:
    """Owns the table of all the agents that head for one cell, and lives as long as they do."""

    cdef Table table
    cdef object __weakref__

    def __dealloc__(self):
        free(self.table.closer)


@cython.final
@cython.no_gc
cdef class Venue:
    """A terrain with some cells closed, and the goals on it."""

    cdef Floor floor
    cdef Query query
    cdef tuple open_layout, layout  # the ways and patches with nothing closed, and as they are
    cdef object progress, spots
    cdef bytes closed  # in rising order
    cdef dict goals    # weak references, by cell. A callback on them could swallow a Ctrl-C

    cdef int use_layout(self, tuple layout) except -1:
        self.layout = layout
        self.floor.ways, self.floor.patches = <Ways*>address(layout[0]), <Patch*>address(layout[1])
        return 0

    cdef Goal goal_at(self, int32_t cell):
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
        return [self.goal_at(ends.at[place]) for place in range(ends.count)]

    cdef bytes read_open_cells(self, str name, cells):
        cdef bytes block = read_cells(self.query.terrain, name, cells)
        cdef Cells ends = cells_in(block)
        cdef size_t place = first_unfit(self.query, ends, False)
        if place < ends.count:
            raise agent_checks.on_a_wall(name, cells, place, self.place_of(ends.at[place]))
        return block

    cdef bytes read_goals(self, goals, size_t count):
        cdef bytes block = self.read_open_cells("goals", goals)
        return block if cells_in(block).count == count else agent_checks.repeat(goals, block, count)

    cdef tuple place_of(self, int32_t cell):
        return self.query.terrain.place_of(cell)

    cdef coordinates(self, bytes cells):
        array = array_of_cells(cells_in(cells), whole_frame(self.query.terrain))
        array.setflags(False)
        return array


cdef Venue open_venue(Terrain terrain):
    cdef Venue venue = Venue.__new__(Venue)
    cdef size_t size = cell_count(&terrain.grid), patches = patch_count(&terrain.grid)
    venue.query = read_query(terrain, model.FLOW, None, None)
    venue.closed, venue.goals = b"", {}
    venue.floor.grid, venue.floor.size, venue.floor.patch_count = &terrain.grid, size, patches
    venue.open_layout = zeroed(size, sizeof(Ways)), zeroed(patches, sizeof(Patch))
    venue.use_layout(venue.open_layout)
    venue.progress, venue.spots = zeroed(patches, sizeof(Progress)), zeroed(size, sizeof(uint32_t))
    venue.floor.progress = <Progress*>address(venue.progress)
    venue.floor.spots = <uint32_t*>address(venue.spots)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = lay_floor(&venue.floor, &venue.query.data, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    return venue


cdef Venue with_closed_cells(Venue old, bytes closed):
    """It keeps the goals whose tables have not grown as far as any cell that opens or closes."""
    cdef Venue venue = Venue.__new__(Venue)
    venue.floor, venue.query, venue.closed, venue.goals = old.floor, old.query, closed, {}
    venue.open_layout, venue.progress, venue.spots = old.open_layout, old.progress, old.spots
    venue.use_layout(tuple(map(np.copy, old.open_layout)) if closed else old.open_layout)
    close_cells(&venue.floor, cells_in(closed))
    cdef bytes changed = np.setxor1d(int32_view(old.closed), int32_view(closed), True).tobytes()
    cdef Goal goal
    for cell, reference in old.goals.items():
        goal = reference()
        if goal is not None and not depends_on(&goal.table, cells_in(changed)):
            venue.goals[cell] = reference
        PyErr_CheckSignals()
    return venue


cdef zeroed(size_t count, size_t size):
    return np.zeros((count, size), UINT8)


cdef int32_view(bytes block):
    return np.frombuffer(block, INT32)
