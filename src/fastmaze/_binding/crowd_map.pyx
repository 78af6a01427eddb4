# Where a crowd moves: its graph, the closed cells, and a table for each goal. It is working memory:
# `Agents` holds the state, and has the map catch up before a step.

cimport cython
from cpython.weakref cimport PyWeakref_NewRef
from libc.stdint cimport int32_t, uint8_t

from fastmaze._binding.arrays cimport BOOL, INT32, UINT8, address, cells_in, ndarray
from fastmaze._binding.paths cimport array_of_cells, whole_frame
from fastmaze._binding.query cimport read_ends, read_query
from fastmaze._binding.workspace cimport borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.board cimport board_size, lay_board_in
from fastmaze._kernels.domain.grid cimport COL, ROW, Cells, Point
from fastmaze._kernels.mapf.graph cimport Vertex, lay_graph, outline_graph
from fastmaze._kernels.mapf.guide cimport ANY_GOAL, find_dead_ends
from fastmaze._kernels.mapf.patches cimport patch_size
from fastmaze._kernels.mapf.repair cimport close_cells
from fastmaze._kernels.mapf.table cimport clear_table
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY
from fastmaze._kernels.trees.predecessors cimport parents_of

import numpy as np

from fastmaze._validation import agents as agent_checks
from fastmaze._validation import flow_rules, memory
from fastmaze._validation.cells import refuse_set


@cython.final
cdef class Goal:
    """Owns the guide of all who head for one cell or follow one flow, and lives as long as they."""

    def __dealloc__(self):
        clear_table(&self.guide.table)

    cdef int read_arrays(self, flow) except -1:
        distances, following = flow._distance, flow._following
        cdef Flow window
        window.origin, window.distances = Point(flow._origin[0], flow._origin[1]), NULL
        window.tree = parents_of(<const cell_t*>address(following), distances.size)
        window.tree.grid.shape[ROW], window.tree.grid.shape[COL] = distances.shape
        window.tree.wall_limit = flow._wall_limit
        if distances.dtype == INT32:
            window.tree.depths = <const int32_t*>address(distances)
        else:
            window.distances = <const double*>address(distances)
        self.window, self.arrays = window, (distances, following)
        return 0


cdef Goal goal_of_flow(flow, present):
    cdef Goal goal = Goal.__new__(Goal)
    goal.flow, goal.guide.flow, goal.guide.table.goal = flow, &goal.window, ANY_GOAL
    goal.read_arrays(present)
    return goal


@cython.final
@cython.no_gc
cdef class CrowdMap:
    """A terrain with some cells closed, and the goals on it."""

    cdef void* new_array(self, size_t count, size_t size) except NULL:
        self.arrays.append(np.zeros((count, size), UINT8))
        return address(self.arrays[len(self.arrays) - 1])

    cdef int close(self, bytes closed) except -1:
        """Exactly these cells. If that is cut short, the next call finishes it."""
        if closed is self.closed and not self.stale:
            return 0
        changed = np.setxor1d(int32_view(self.closed), int32_view(closed), True)
        self.stale, self.closed = self.stale + changed.tobytes(), closed
        cdef list goals = [goal for link in self.goals.values() if (goal := link()) is not None]
        cdef bytes guides = guides_of(goals)
        cdef Guide** first = <Guide**>PyBytes_AS_STRING(guides)
        cdef Cells stale = cells_in(self.stale), now = cells_in(closed)
        cdef size_t count = len(goals)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = close_cells(&self.graph, stale, now, first, count, &workspace.context)
        workspace.finish(status)
        self.stale = b""
        return 0

    cdef bytes with_walls_under(self, bytes closed, bytes agents):
        """`closed`, and the walls on which agents stand."""
        if not self.is_edited:
            return closed
        cdef Cells cells = cells_in(agents)
        cdef cell_t cell
        walled = [cell for cell in cells.at[:cells.count] if self.graph.terrain.walls.data[cell]]
        return np.union1d(int32_view(closed), walled).astype(INT32).tobytes() if walled else closed

    cdef list live_goals(self):
        self.live = [link for link in self.live if link() is not None]
        return [goal for link in self.live if (goal := link()) is not None]

    cdef int check(self, Status status, Workspace workspace) except -1:
        if status == NO_MEMORY:
            raise memory.none_for_crowd(self.graph.size, self.graph.move_count)
        return workspace.check(status)

    cdef int check_flow(self, Goal goal, tuple rules) except -1:
        """Compare it with the moves of each cell, as they are while no cell is closed."""
        self.close(b"")
        top, left = origin = goal.window.origin.row, goal.window.origin.col
        is_stuck = np.empty(goal.arrays[0].shape, BOOL)
        vertices = self.arrays[0].view(np.uint32).reshape(self.graph.rows, self.graph.cols, 2)
        leaving = vertices[top:top + is_stuck.shape[0], left:left + is_stuck.shape[1], 0]
        flow_rules.check_forbidden_moves(rules, origin, leaving, self.query.terrain.rules.movement)
        cdef uint8_t* out = <uint8_t*>address(is_stuck)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = find_dead_ends(&goal.window, &self.graph, out, &workspace.context)
        workspace.finish(status)
        flow_rules.check_dead_ends(rules, origin, is_stuck, self.graph.cols)
        return 0

    cdef Goal goal_at(self, cell_t cell):
        reference = self.goals.get(cell)
        cdef Goal goal = None if reference is None else reference()
        if goal is None:
            goal = Goal.__new__(Goal)
            goal.guide.table.goal = cell
            self.goals[cell] = PyWeakref_NewRef(goal, None)
        return goal

    cdef list goals_at(self, bytes cells, size_t crowd_size):
        if <size_t>len(self.goals) > 2 * crowd_size + 64:
            self.goals = {cell: goal for cell, goal in self.goals.items() if goal() is not None}
        cdef Cells ends = cells_in(cells)
        return [self.goal_at(ends.at[i]) for i in range(ends.count)]

    cdef bytes read_open_cells(self, str name, cells):
        if type(cells) is not ndarray:
            refuse_set(name, cells)
        return read_ends(self.query, name, cells)

    cdef bytes read_goals(self, goals, size_t count):
        cdef bytes block = self.read_open_cells("goals", goals)
        return block if cells_in(block).count == count else agent_checks.repeat(goals, block, count)

    cdef tuple position_of(self, cell_t cell):
        return self.query.terrain.position_of(cell)

    cdef coordinates(self, bytes cells):
        array = array_of_cells(cells_in(cells), whole_frame(self.query.terrain))
        array.setflags(False)
        return array


cdef CrowdMap open_map(Terrain terrain, bint is_edited):
    cdef CrowdMap new = CrowdMap.__new__(CrowdMap)
    new.query = read_query(terrain, domain.FLOW, None, None)
    outline_graph(&new.graph, &terrain.data)
    cdef size_t size = new.graph.size
    new.closed, new.stale, new.goals, new.arrays = b"", b"", {}, []
    new.live, new.is_edited = [], is_edited
    new.graph.vertices = <Vertex*>new.new_array(size, sizeof(Vertex))
    new.graph.closed = <uint8_t*>new.new_array(size, 1)
    new.graph.depths = <int32_t*>new.new_array(size, 4)
    cdef void* board = new.new_array(1, board_size(&terrain.data))
    if new.graph.patches.directions:
        new.graph.patches.data = <char*>new.new_array(
            new.graph.patch_count, patch_size(new.graph.patches.directions))
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = lay_board_in(board, &new.graph.board, &new.query.data, &workspace.context)
        if status == DONE:
            status = lay_graph(&new.graph, &workspace.context)
    workspace.finish(status)
    return new


cdef int32_view(bytes block):
    return np.frombuffer(block, INT32)
