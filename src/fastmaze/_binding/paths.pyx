# Cells for the caller: as an array, or as a list of tuples.
#
# Making and freeing the tuples can take longer than the search, so they are shared or used again
# where possible. Only the GIL makes that safe, and worthwhile, across threads.

from cpython.list cimport PyList_New
from cpython.ref cimport PyObject, Py_XDECREF, Py_XINCREF
from libc.stdint cimport int32_t

from fastmaze._binding.arrays cimport INT32, address, check_signals_at, empty
from fastmaze._kernels.domain.grid cimport AXES, COL, ROW, coordinates, shifted


cdef extern from "Python.h":
    """
    #ifdef Py_GIL_DISABLED
    #define FM_HAS_GIL 0
    #else
    #define FM_HAS_GIL 1
    #endif
    #define FM_CAN_REFILL (FM_HAS_GIL && PY_VERSION_HEX < 0x03100000)
    #if FM_CAN_REFILL && PY_VERSION_HEX >= 0x030E0000
    #define fm_forget_hash(tuple) (((PyTupleObject *)(tuple))->ob_hash = -1)
    #else
    #define fm_forget_hash(tuple) ((void)0)
    #endif
    static PyObject *fm_untracked_tuple(Py_ssize_t length) {
    #if FM_CAN_REFILL
        PyTupleObject *tuple = PyObject_GC_NewVar(PyTupleObject, &PyTuple_Type, length);
        for (Py_ssize_t i = 0; tuple && i < length; i++) tuple->ob_item[i] = NULL;
        if (tuple) fm_forget_hash(tuple);
    #else
        PyObject *tuple = PyTuple_New(length);
        if (tuple) PyObject_GC_UnTrack(tuple);
    #endif
        return (PyObject *)tuple;
    }
    """
    const bint HAS_GIL "FM_HAS_GIL"
    # Up to Python 3.15, where we know all that a tuple holds: since 3.14, its hash too.
    const bint CAN_REFILL "FM_CAN_REFILL"
    void forget_hash "fm_forget_hash"(PyObject* cell)
    # Declared on bare pointers, so that Cython adds no reference counting of its own.
    Py_ssize_t reference_count "Py_REFCNT"(PyObject* cell)
    PyObject* PyLong_FromLong(long value) except NULL
    # Ints are in no cycle, so the collector need not visit a cell.
    PyObject* untracked_tuple "fm_untracked_tuple"(Py_ssize_t length) except NULL
    PyObject* PyTuple_GET_ITEM(PyObject* cell, Py_ssize_t i)
    void PyTuple_SET_ITEM(PyObject* cell, Py_ssize_t i, PyObject* item)
    void PyList_SET_ITEM(object path, Py_ssize_t i, PyObject* item)
    void PyObject_GC_Track(void* container)
    void PyObject_GC_UnTrack(void* container)

cdef enum:  # all three are filled on first use and kept: 7 MB at the very most
    SHARED_INTS = 2048    # the side of all but the largest maps
    SHARED_SIDE = 256     # twice as much would keep four times the tuples
    SPARE_CELLS = 16384   # two long paths; more would outgrow the cache

cdef PyObject* shared_ints[SHARED_INTS]
cdef PyObject* shared_cells[SHARED_SIDE * SHARED_SIDE]
cdef PyObject* spare_cells[SPARE_CELLS]  # the latest tuples handed out, in a circle
cdef size_t next_spare = 0


cdef list list_of_cells(Cells cells, Frame frame):
    cdef list path = PyList_New(cells.count)
    cdef size_t i
    cdef Vector cell
    # A finaliser may run in here, and must not find a half-filled list through `gc`.
    PyObject_GC_UnTrack(<void*>path)
    rewind_spares()
    for i in range(cells.count):
        check_signals_at(i)
        cell = shifted(coordinates(&frame.grid, cells.at[i]), frame.origin, 1)
        PyList_SET_ITEM(path, i, cell_tuple(cell, frame.ndim))
    PyObject_GC_Track(<void*>path)
    return path


cdef array_of_cells(Cells cells, Frame frame):
    array = empty((cells.count, frame.ndim), INT32)
    cdef int32_t* out = <int32_t*>address(array)
    cdef size_t i
    cdef Vector cell
    for i in range(cells.count):
        check_signals_at(i)
        cell = shifted(coordinates(&frame.grid, cells.at[i]), frame.origin, 1)
        out[0] = cell.on[0]  # overwritten in 2-D
        out[frame.ndim - 2], out[frame.ndim - 1] = cell.on[ROW], cell.on[COL]
        out += frame.ndim
    return array


cdef inline PyObject* cell_tuple(Vector position, int ndim) except NULL:
    """A new reference."""
    if ndim == 3:
        return new_cell(position, 3)
    if HAS_GIL and (position.on[ROW] | position.on[COL]) < SHARED_SIDE:
        return shared_cell(position)
    return spare_cell(position) if CAN_REFILL else new_cell(position, 2)


cdef inline PyObject* new_cell(Vector position, int ndim) except NULL:
    cdef PyObject* cell = untracked_tuple(ndim)
    try:
        fill_cell(cell, position, ndim)
    except MemoryError:
        Py_XDECREF(cell)
        raise
    return cell


cdef inline int fill_cell(PyObject* cell, Vector position, int ndim) except -1:
    cdef PyObject* former
    cdef int axis
    for axis in range(ndim):
        former = PyTuple_GET_ITEM(cell, axis)
        PyTuple_SET_ITEM(cell, axis, new_int(position.on[AXES - ndim + axis]))
        Py_XDECREF(former)
    return 0


cdef inline PyObject* new_int(int32_t value) except NULL:
    if not HAS_GIL or value >= SHARED_INTS:
        return PyLong_FromLong(value)
    if shared_ints[value] == NULL:
        shared_ints[value] = PyLong_FromLong(value)
    Py_XINCREF(shared_ints[value])
    return shared_ints[value]


cdef inline PyObject* shared_cell(Vector position) except NULL:
    cdef PyObject** kept = &shared_cells[position.on[ROW] * SHARED_SIDE + position.on[COL]]
    if kept[0] == NULL:
        keep(kept, new_cell(position, 2))
    Py_XINCREF(kept[0])
    return kept[0]


cdef inline PyObject* spare_cell(Vector position) except NULL:
    """Refills a tuple that its path's owner has dropped, as Python's own `zip` does."""
    global next_spare
    cdef PyObject** kept = &spare_cells[next_spare]
    next_spare = (next_spare + 1) % SPARE_CELLS
    if is_dropped(kept[0]):
        forget_hash(kept[0])
        fill_cell(kept[0], position, 2)
    else:
        keep(kept, new_cell(position, 2))
    Py_XINCREF(kept[0])
    return kept[0]


cdef inline void rewind_spares() noexcept:
    """Before a path: the first spares are the likeliest to be in the cache."""
    global next_spare
    if is_dropped(spare_cells[0]):
        next_spare = 0


cdef inline bint is_dropped(PyObject* cell) noexcept:
    return cell != NULL and reference_count(cell) == 1


cdef inline void keep(PyObject** kept, PyObject* cell) noexcept:
    Py_XDECREF(kept[0])
    kept[0] = cell
