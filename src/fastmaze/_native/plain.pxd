# Recognising the commonest call: a contiguous byte array and two open cells as tuples. On a small
# grid, validation in Python would take several times as long as the search. Nothing here raises
# for bad input; whatever is not recognised goes through that validation instead.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_CheckExact
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.types cimport Grid, contains, fits_size_limit


cdef extern from "Python.h":
    Py_ssize_t PyNumber_AsSsize_t(object value, PyObject* error) except? -1  # NULL: clip


cdef inline int read_plain_grid(array, Grid* grid) except -1:
    """Needs an ndarray of bytes."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    cdef bint plain = (
        view.ndim == 2 and view.itemsize == 1 and fits_size_limit(view.shape[0], view.shape[1])
        and view.strides[0] == view.shape[1] and view.strides[1] == 1)
    if plain:
        grid[0] = Grid(<const uint8_t*>view.buf, <int32_t>view.shape[0], <int32_t>view.shape[1])
    PyBuffer_Release(&view)
    return plain


cdef inline Py_ssize_t read_plain_index(value, numpy_integer) except? -1:
    if PyLong_CheckExact(value) or isinstance(value, numpy_integer):
        return PyNumber_AsSsize_t(value, NULL)
    return -1


cdef inline int read_plain_cell(pair, const Grid* grid, numpy_integer, int32_t* cell) except -1:
    if type(pair) is not tuple or len(<tuple>pair) != 2:
        return False
    cdef Py_ssize_t row = read_plain_index((<tuple>pair)[0], numpy_integer)
    cdef Py_ssize_t col = read_plain_index((<tuple>pair)[1], numpy_integer)
    if not contains(grid, row, col):
        return False
    cell[0] = <int32_t>(row * grid.cols + col)
    return True
