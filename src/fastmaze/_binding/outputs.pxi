# Cells for the caller: as an array, or a list of tuples, which can cost as much as the search.

from cpython.list cimport PyList_New
from cpython.ref cimport PyObject, Py_XDECREF, Py_XINCREF
from libc.stdint cimport int32_t

from fastmaze._kernels.model.grid cimport AXES, COL, ROW, Cells, Grid, Vector, coordinates, shifted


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
    SHARED_INTS = 2048  # the side of all but the largest maps
    SHARED_SIDE = 256   # twice as much would keep four times the tuples

cdef struct Frame:  # how to turn a window's cells into the caller's coordinates
    Grid grid
    Vector origin
    int ndim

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


cdef inline PyObject* new_cell(Vector place, int ndim) except NULL:
    cdef PyObject* cell = PyTuple_New(ndim)
    cdef PyObject* number
    cdef int axis
    PyObject_GC_UnTrack(cell)  # ints are in no cycle, so the collector need not visit them
    for axis in range(ndim):
        number = new_int(place.on[AXES - ndim + axis])
        if number == NULL:
            Py_XDECREF(cell)
            raise MemoryError
        PyTuple_SET_ITEM(cell, axis, number)
    return cell


cdef inline PyObject* shared_cell(Vector place) except NULL:
    cdef PyObject** kept = &shared_cells[place.on[ROW] * SHARED_SIDE + place.on[COL]]
    if kept[0] == NULL:
        kept[0] = new_cell(place, 2)
    Py_XINCREF(kept[0])
    return kept[0]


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
    for place in range(cells.count):
        check_signals_at(place)
        cell = shifted(coordinates(&frame.grid, cells.at[place]), frame.origin, 1)
        if frame.ndim == 3:
            PyList_SET_ITEM(path, place, new_cell(cell, 3))
        elif HAS_GIL and (cell.on[ROW] | cell.on[COL]) < SHARED_SIDE:
            PyList_SET_ITEM(path, place, shared_cell(cell))
        else:
            PyList_SET_ITEM(path, place, new_cell(cell, 2))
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
