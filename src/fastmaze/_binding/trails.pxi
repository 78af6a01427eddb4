# Reading paths, steps, roots and orders out of the arrays that a search left.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t

from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.grid cimport (
    AXES, Cells, Route, Vector, cell_at, cell_count, contains, coordinates, shifted,
)
from fastmaze._kernels.support.status cimport NO_ROUTE, Status
from fastmaze._kernels.trails.links cimport (
    NOWHERE, Links, backtrace, extend_route, find_roots, follow, parent_links,
)
from fastmaze._kernels.trails.order cimport list_by_distance


@cython.final
cdef class Trails(Space):
    """The distances and links (parents or next steps) of the window at `origin`."""

    cdef Links links
    cdef Frame frame
    cdef object distances, linked

    def __cinit__(self, tuple shape, tuple origin, distances, linked, int32_t wall_limit, /):
        cdef Space window = Space()
        window.take_shape(distances.shape)
        self.take_shape(shape)
        self.frame = whole_frame(window)
        self.frame.origin.on = (0, *origin)[len(origin) + 1 - AXES:]
        self.distances, self.linked = distances, linked
        self.links = parent_links(<const int32_t*>address(linked), cell_count(&window.grid))
        self.links.grid, self.links.wall_limit = window.grid, wall_limit
        self.links.steps = <const int32_t*>address(distances)

    cdef int32_t in_window(self, int32_t cell) noexcept:
        cdef Vector place = shifted(coordinates(&self.grid, cell), self.frame.origin, -1)
        return cell_at(&self.frame.grid, place) if contains(&self.frame.grid, place) else NOWHERE

    cdef int32_t on_grid(self, int32_t cell) noexcept:
        if <size_t>cell >= self.links.count:
            return NOWHERE
        cdef Vector place = shifted(coordinates(&self.frame.grid, cell), self.frame.origin, 1)
        return cell_at(&self.grid, place)

    cdef int32_t step_from(self, int32_t cell) noexcept:
        if self.links.count == cell_count(&self.grid):
            return follow(&self.links, cell)
        cell = self.in_window(cell)
        return self.on_grid(follow(&self.links, cell)) if cell != NOWHERE else NOWHERE

    def next_step(self, cell, /):
        cdef int32_t step = self.step_from(read_cell(self, "cell", cell))
        return self.place_of(step) if step != NOWHERE else None

    def next_steps(self, cells, /):
        cdef bytes given = read_cells(self, "cells", cells), block = new_block(len(given))
        cdef Cells starts = cells_in(given)
        cdef int32_t* steps = <int32_t*>PyBytes_AS_STRING(block)
        cdef size_t place
        for place in range(starts.count):
            steps[place] = self.step_from(starts.at[place])
            if steps[place] == NOWHERE:
                steps[place] = starts.at[place]
            check_signals_at(place)
        return array_of_cells(cells_in(block), whole_frame(self))

    def path(self, cell, bint reverse, /):
        """From `cell` to the end of its links, or the other way."""
        cdef int32_t first = self.in_window(read_cell(self, "cell", cell))
        cdef Route route = Route(NULL, 0, 0)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            if reverse:
                status = backtrace(&self.links, first, &workspace.scratch, &route)
            else:
                status = extend_route(&self.links, first, &workspace.scratch, &route)
            workspace.check(status)
            if status == NO_ROUTE:
                return None
            return list_of_cells(Cells(route.cells, route.length), self.frame)
        finally:
            workspace.release()

    def roots(self):
        """For each of the window's cells, the one where its links end."""
        roots = empty(self.distances.shape, INT32)
        cdef int32_t* cells = <int32_t*>address(roots)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            with nogil:
                status = find_roots(&self.links, cells, &workspace.scratch)
            workspace.check(status)
        finally:
            workspace.release()
        return roots

    def order(self, bytes sources, /):
        """The window's reached cells by rising distance. Needs float distances, and parents."""
        order = empty(self.links.count, INT32)
        cdef Tree tree = tree_in(self.distances, self.linked, order)
        cdef Cells firsts = cells_in(sources)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            with nogil:
                status = list_by_distance(&tree, self.links.count, firsts, &workspace.scratch)
            workspace.check(status)
        finally:
            workspace.release()
        order.resize(tree.visited, refcheck=False)
        return order

    def coordinates(self, cells, /):
        """Of an array of the window's cells, on the grid."""
        return array_of_cells(Cells(<const int32_t*>address(cells), cells.size), self.frame)

    def renumbered(self, cells, /):
        """An array of the window's cells, or -1, as cells of the grid."""
        if self.links.count == cell_count(&self.grid):
            return cells
        result = empty(cells.shape, INT32)
        cdef const int32_t* inside = <const int32_t*>address(cells)
        cdef int32_t* outside = <int32_t*>address(result)
        cdef size_t place
        for place in range(<size_t>cells.size):
            outside[place] = self.on_grid(inside[place])
            check_signals_at(place)
        return result
