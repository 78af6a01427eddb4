# Cells for the caller: as an array, or a list of tuples.

from cpython.list cimport PyList_New
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t

from fastmaze._kernels.model.grid cimport COL, ROW, Cells, Grid, Vector, coordinates, shifted


cdef extern from "Python.h":
    void PyList_SET_ITEM(object path, Py_ssize_t place, PyObject* item)
    void PyObject_GC_Track(void* container)

cdef struct Frame:  # how to turn a window's cells into the caller's coordinates
    Grid grid
    Vector origin
    int ndim


cdef inline Frame whole_frame(Space space) noexcept:
    cdef Frame frame
    frame.grid, frame.ndim = space.grid, space.ndim
    frame.origin.on[0] = frame.origin.on[1] = frame.origin.on[2] = 0
    return frame


cdef list list_of_cells(Cells cells, Frame frame):
    cdef list path = PyList_New(cells.count)
    cdef size_t place
    cdef Vector cell
    # A finaliser may run in here, and must not find a half-filled list through `gc`.
    PyObject_GC_UnTrack(<void*>path)
    rewind_spares()
    for place in range(cells.count):
        check_signals_at(place)
        cell = shifted(coordinates(&frame.grid, cells.at[place]), frame.origin, 1)
        PyList_SET_ITEM(path, place, cell_tuple(cell, frame.ndim))
    PyObject_GC_Track(<void*>path)
    return path


cdef array_of_cells(Cells cells, Frame frame):
    array = empty((cells.count, frame.ndim), INT32)
    cdef int32_t* out = <int32_t*>address(array)
    cdef size_t place
    cdef Vector cell
    for place in range(cells.count):
        check_signals_at(place)
        cell = shifted(coordinates(&frame.grid, cells.at[place]), frame.origin, 1)
        out[0] = cell.on[0]  # overwritten in 2-D
        out[frame.ndim - 2], out[frame.ndim - 1] = cell.on[ROW], cell.on[COL]
        out += frame.ndim
    return array
