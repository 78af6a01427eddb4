"""Lists of (row, col) tuples, which on many maps cost as much as the search."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New
from cpython.ref cimport PyObject, Py_XDECREF, Py_XINCREF
from libc.stdint cimport int32_t

from fastmaze._kernels.types cimport Point
from fastmaze._native.arrays cimport address


cdef extern from "Python.h":
    """
    #ifdef Py_GIL_DISABLED
    #define FM_HAS_GIL 0
    #else
    #define FM_HAS_GIL 1
    #endif
    """
    const bint HAS_GIL "FM_HAS_GIL"
    # Declared on bare pointers, so that Cython adds no reference counting of its own.
    PyObject* PyLong_FromLong(long value)
    PyObject* PyTuple_New(Py_ssize_t length) except NULL
    void PyTuple_SET_ITEM(PyObject* pair, Py_ssize_t place, PyObject* item)
    void PyList_SET_ITEM(object path, Py_ssize_t place, PyObject* item)
    void PyObject_GC_Track(void* container)
    void PyObject_GC_UnTrack(void* container)

cdef enum:
    SHARED_INTS = 2048
    SHARED_SIDE = 256

# Immutable objects for small coordinates, made on first use and kept: 5 MB at the very most.
# Only the GIL makes it safe, and worthwhile, to share them between threads.
cdef PyObject* shared_ints[SHARED_INTS]
cdef PyObject* shared_cells[SHARED_SIDE * SHARED_SIDE]


cdef inline PyObject* new_int(int32_t value) noexcept:
    """A new reference, or NULL with MemoryError set."""
    if not HAS_GIL or value >= SHARED_INTS:
        return PyLong_FromLong(value)
    if shared_ints[value] == NULL:
        shared_ints[value] = PyLong_FromLong(value)
    Py_XINCREF(shared_ints[value])
    return shared_ints[value]


cdef inline PyObject* new_cell(Point point) except NULL:
    cdef PyObject* cell = PyTuple_New(2)
    cdef PyObject* row = new_int(point.row)
    cdef PyObject* col = new_int(point.col)
    PyObject_GC_UnTrack(cell)  # two ints are in no cycle, so the collector need not visit them
    PyTuple_SET_ITEM(cell, 0, row)
    PyTuple_SET_ITEM(cell, 1, col)
    if row == NULL or col == NULL:
        Py_XDECREF(cell)
        raise MemoryError
    return cell


cdef inline PyObject* shared_cell(Point point) except NULL:
    cdef PyObject** kept = &shared_cells[point.row * SHARED_SIDE + point.col]
    if kept[0] == NULL:
        kept[0] = new_cell(point)
    Py_XINCREF(kept[0])
    return kept[0]


cdef list path_from_points(const Point* points, size_t length, Point origin=Point(0, 0)):
    cdef list path = PyList_New(length)
    cdef size_t place
    cdef Point point
    # A finaliser may run in here, and must not find a half-filled list through `gc`.
    PyObject_GC_UnTrack(<void*>path)
    for place in range(length):
        if place & 0xFFFF == 0xFFFF:
            PyErr_CheckSignals()
        point = Point(points[place].row + origin.row, points[place].col + origin.col)
        if HAS_GIL and (point.row | point.col) < SHARED_SIDE:
            PyList_SET_ITEM(path, place, shared_cell(point))
        else:
            PyList_SET_ITEM(path, place, new_cell(point))
    PyObject_GC_Track(<void*>path)
    return path


def path_from_array(points, /):
    """For the benchmarks' floor. Needs a contiguous (n, 2) int32 array, with none negative."""
    return path_from_points(<const Point*>address(points), len(points))
