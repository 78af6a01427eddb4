# Reading paths, steps, roots and orders out of the arrays that a search left.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from fastmaze._binding.arrays cimport (
    INT32, address, cells_in, check_signals_at, empty, new_bytes, tree_in,
)
from fastmaze._binding.cells cimport Space, read_cell, read_cells, vector_of
from fastmaze._binding.paths cimport Frame, array_of_cells, list_of_cells, whole_frame
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.answer cimport Route, Tree, empty_route
from fastmaze._kernels.domain.grid cimport (
    Cells, Grid, Vector, cell_at, cell_count, cell_t, contains, coordinates, shifted,
)
from fastmaze._kernels.support.context cimport NO_ROUTE, Status
from fastmaze._kernels.trees.order cimport list_by_distance
from fastmaze._kernels.trees.predecessors cimport (
    NOWHERE, Predecessors, backtrace, extend_route, find_roots, follow, parents_of,
)

from fastmaze._validation.cells import refuse_set


@cython.final
cdef class SearchTree(Space):
    """The distances and predecessors (parents or next steps) of the window at `origin`."""

    cdef Predecessors tree
    cdef Frame frame
    cdef object distances, predecessors

    def __cinit__(self, tuple shape, tuple origin, distances, predecessors, int32_t wall_limit, /):
        cdef Space window = Space()
        window.take_shape(distances.shape)
        self.take_shape(shape)
        self.frame = whole_frame(window)
        self.frame.origin = vector_of(origin)
        self.distances, self.predecessors = distances, predecessors
        self.tree = parents_of(<const int32_t*>address(predecessors), cell_count(&window.grid))
        self.tree.grid, self.tree.wall_limit = window.grid, wall_limit
        self.tree.depths = <const int32_t*>address(distances)

    cdef cell_t in_window(self, cell_t cell) noexcept:
        cdef Vector position = shifted(coordinates(&self.grid, cell), self.frame.origin, -1)
        cdef const Grid* window = &self.frame.grid
        return cell_at(window, position) if contains(window, position) else NOWHERE

    cdef cell_t on_grid(self, cell_t cell) noexcept:
        if <size_t>cell >= self.tree.count:
            return NOWHERE
        cdef Vector position = shifted(coordinates(&self.frame.grid, cell), self.frame.origin, 1)
        return cell_at(&self.grid, position)

    cdef cell_t step_from(self, cell_t cell) noexcept:
        if self.tree.count == cell_count(&self.grid):
            return follow(&self.tree, cell)
        cell = self.in_window(cell)
        return self.on_grid(follow(&self.tree, cell)) if cell != NOWHERE else NOWHERE

    def next_step(self, cell, /):
        cdef int32_t step = self.step_from(read_cell(self, "cell", cell))
        return self.position_of(step) if step != NOWHERE else None

    def next_steps(self, cells, /):
        refuse_set("cells", cells)
        cdef bytes given = read_cells(self, "cells", cells), block = new_bytes(len(given))
        cdef Cells starts = cells_in(given)
        cdef int32_t* steps = <int32_t*>PyBytes_AS_STRING(block)
        cdef size_t i
        for i in range(starts.count):
            steps[i] = self.step_from(starts.at[i])
            if steps[i] == NOWHERE:
                steps[i] = starts.at[i]
            check_signals_at(i)
        return array_of_cells(cells_in(block), whole_frame(self))

    def distance_at(self, cells, /):
        refuse_set("cells", cells)
        cdef bytes given = read_cells(self, "cells", cells)
        cdef Cells asked = cells_in(given)
        result = empty(asked.count, self.distances.dtype)
        cdef Tree known = tree_in(self.distances, None, None), found = tree_in(result, None, None)
        cdef cell_t cell
        cdef size_t i
        for i in range(asked.count):
            cell = self.in_window(asked.at[i])
            if found.depths != NULL:
                found.depths[i] = known.depths[cell] if cell != NOWHERE else -1
            else:
                found.distances[i] = known.distances[cell] if cell != NOWHERE else INFINITY
            check_signals_at(i)
        return result

    def path(self, cell, bint reverse, /):
        """From `cell` to the root of its tree, or the other way."""
        cdef int32_t first = self.in_window(read_cell(self, "cell", cell))
        cdef Route route = empty_route()
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            if reverse:
                status = backtrace(&self.tree, first, &workspace.context, &route)
            else:
                status = extend_route(&self.tree, first, &workspace.context, &route)
            workspace.check(status)
            if status == NO_ROUTE:
                return None
            return list_of_cells(Cells(route.cells, route.length), self.frame)
        finally:
            workspace.release()

    def roots(self):
        """For each of the window's cells, the root of its tree."""
        roots = empty(self.distances.shape, INT32)
        cdef cell_t* cells = <cell_t*>address(roots)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = find_roots(&self.tree, cells, &workspace.context)
        workspace.finish(status)
        return roots

    def order(self, bytes sources, /):
        """The window's reached cells by rising distance. Needs float distances, and parents."""
        order = empty(self.tree.count, INT32)
        cdef Tree tree = tree_in(self.distances, self.predecessors, order)
        cdef Cells firsts = cells_in(sources)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = list_by_distance(&tree, self.tree.count, firsts, &workspace.context)
        workspace.finish(status)
        order.resize(tree.visited, refcheck=False)
        return order

    def coordinates(self, cells, /):
        """Of an array of the window's cells, on the grid."""
        return array_of_cells(Cells(<const int32_t*>address(cells), cells.size), self.frame)

    def renumbered(self, cells, /):
        """An array of the window's cells, or -1, as cells of the grid."""
        if self.tree.count == cell_count(&self.grid):
            return cells
        result = empty(cells.shape, INT32)
        cdef const int32_t* inside = <const int32_t*>address(cells)
        cdef int32_t* outside = <int32_t*>address(result)
        cdef size_t i
        for i in range(<size_t>cells.size):
            outside[i] = self.on_grid(inside[i])
            check_signals_at(i)
        return result
