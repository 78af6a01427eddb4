"""The commonest call, with nothing between it and the kernel.

On a small grid, validation in Python would take several times as long as the search.
"""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_CheckExact
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.types cimport (
    NO_ROUTE, Grid, Point, Route, Status, cell_at, cell_count, contains, fits_size_limit,
)
from fastmaze._native.paths cimport path_from_points
from fastmaze._native.workspace cimport Workspace, borrow_workspace, check, return_workspace

import numpy as np


cdef extern from "Python.h":
    Py_ssize_t PyNumber_AsSsize_t(object value, PyObject* error) except? -1  # NULL: clip

cdef enum:
    BRIEF_CELLS = 4096  # a search this small ends sooner than another thread could wake

cdef object ndarray = np.ndarray, integer = np.integer
cdef object UINT8 = np.dtype(np.uint8), BOOL = np.dtype(np.bool_)


cdef inline bint read_grid(const Py_buffer* view, Grid* grid) noexcept:
    if view.ndim != 2 or not fits_size_limit(view.shape[0], view.shape[1]):
        return False
    grid[0] = Grid(<const uint8_t*>view.buf, <int32_t>view.shape[0], <int32_t>view.shape[1])
    return ((view.strides[0] == grid.cols or grid.rows == 1)
            and (view.strides[1] == 1 or grid.cols == 1))


cdef inline Py_ssize_t read_index(value) except? -1:
    if PyLong_CheckExact(value) or isinstance(value, integer):
        return PyNumber_AsSsize_t(value, NULL)
    return -1


cdef inline int read_open_cell(cell, const Grid* grid, Point* point) except -1:
    if type(cell) is not tuple or len(<tuple>cell) != 2:
        return False
    cdef Py_ssize_t row = read_index((<tuple>cell)[0]), col = read_index((<tuple>cell)[1])
    if not contains(grid, row, col):
        return False
    point[0] = Point(<int32_t>row, <int32_t>col)
    return grid.walls[cell_at(grid, point[0])] == 0


def solve_plain(array, start, goal, bint core_only=False, /):
    """The four-move path or None; NotImplemented if an argument needs converting or refusing."""
    if type(array) is not ndarray:
        return NotImplemented
    dtype = array.dtype
    if dtype is not UINT8 and dtype is not BOOL:
        return NotImplemented
    cdef Py_buffer view
    cdef Grid grid
    cdef Point first, last
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    try:
        if (read_grid(&view, &grid) and read_open_cell(start, &grid, &first)
                and read_open_cell(goal, &grid, &last)):
            return search(&grid, first, last, core_only)
        return NotImplemented
    finally:
        PyBuffer_Release(&view)


cdef list search(const Grid* grid, Point start, Point goal, bint core_only):
    cdef Route route
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        if cell_count(grid) <= BRIEF_CELLS:
            status = find_route(grid, start, goal, core_only, &workspace.scratch, &route)
        else:
            with nogil:
                status = find_route(grid, start, goal, core_only, &workspace.scratch, &route)
        check(status)
        return None if status == NO_ROUTE else path_from_points(route.points, route.length)
    finally:
        return_workspace(workspace)
