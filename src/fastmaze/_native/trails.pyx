"""Reading paths, steps and waypoints out of what a search left."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.backtrace cimport backtrace
from fastmaze._kernels.descent cimport Slope, descend, step_down
from fastmaze._kernels.sight cimport keep_waypoints
from fastmaze._kernels.types cimport NO_ROUTE, Cells, Grid, Point, Route, Status, cell_at, contains
from fastmaze._native.arrays cimport address, read_cells
from fastmaze._native.paths cimport path_from_points
from fastmaze._native.workspace cimport Workspace, borrow_workspace

import numpy as np


cdef Grid shape_of(array) except *:
    rows, cols = array.shape
    return Grid(NULL, rows, cols)


cdef Point point_of(cell) except *:
    row, col = cell
    return Point(row, col)


cdef inline Point minus(Point point, Point origin) noexcept:
    return Point(point.row - origin.row, point.col - origin.col)


def path_to(parent, origin, cell, /):
    """Trace back through the parents of the window at `origin`."""
    cdef Grid grid = shape_of(parent)
    cdef Point corner = point_of(origin), end = minus(point_of(cell), corner)
    cdef Route route = Route(NULL, 0, 0)
    cdef Status status
    if not contains(&grid, end.row, end.col):
        return None
    cdef Workspace workspace = borrow_workspace()
    try:
        status = backtrace(&grid, <const int32_t*>address(parent), cell_at(&grid, end),
                           &workspace.scratch, &route)
        workspace.check(status)
        return None if status == NO_ROUTE else path_from_points(route.points, route.length, corner)
    finally:
        workspace.release()


def waypoints(walls, indices, /):
    """Needs a path of two cells or more."""
    cdef Grid grid = shape_of(walls)
    grid.walls = <const uint8_t*>address(walls)
    cdef Cells path = read_cells(indices)
    points = np.empty((path.count, 2), np.int32)
    cdef Route route = Route(<Point*>address(points), 0, 0)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = keep_waypoints(&grid, path, &route, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    return path_from_points(route.points, route.length)


cdef class Descent:
    """The way down a flow's distances, which cover the window at `origin`."""

    cdef Slope slope
    cdef Point origin
    cdef object arrays

    def __cinit__(self, origin, distance, following, int32_t wall_limit, /):
        self.arrays = distance, following
        self.origin = point_of(origin)
        self.slope.grid = shape_of(distance)
        self.slope.next = <const int32_t*>address(following)
        self.slope.steps = <const int32_t*>address(distance)
        self.slope.wall_limit = wall_limit

    def next_step(self, cell, /):
        cdef Point point = minus(point_of(cell), self.origin)
        if not step_down(&self.slope, &point):
            return None
        return point.row + self.origin.row, point.col + self.origin.col

    def next_steps(self, indices, int32_t cols, /):
        cdef Cells cells = read_cells(indices)
        steps = np.empty((cells.count, 2), np.int32)
        cdef Point* points = <Point*>address(steps)
        cdef Point point
        cdef size_t place
        for place in range(cells.count):
            if place & 0xFFFF == 0xFFFF:
                PyErr_CheckSignals()
            point = minus(Point(cells.at[place] // cols, cells.at[place] % cols), self.origin)
            step_down(&self.slope, &point)
            points[place] = Point(point.row + self.origin.row, point.col + self.origin.col)
        return steps

    def path_from(self, cell, /):
        cdef Point start = minus(point_of(cell), self.origin)
        cdef Route route = Route(NULL, 0, 0)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        try:
            status = descend(&self.slope, start, &workspace.scratch, &route)
            workspace.check(status)
            if status == NO_ROUTE:
                return None
            return path_from_points(route.points, route.length, self.origin)
        finally:
            workspace.release()
