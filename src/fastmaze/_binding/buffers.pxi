# Where an array's data lies. Pointers are borrowed: the caller keeps the array alive.

from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t

from fastmaze._kernels.model.grid cimport AXES, Cells

import numpy as np


cdef object ndarray = np.ndarray, numpy_integer = np.integer, empty = np.empty
cdef object BOOL = np.dtype(np.bool_), UINT8 = np.dtype(np.uint8)
cdef object INT32 = np.dtype(np.int32), INT64 = np.dtype(np.int64)
cdef object FLOAT32 = np.dtype(np.float32), FLOAT64 = np.dtype(np.float64)

cdef struct Layout:
    const char* data
    int ndim, itemsize
    Py_ssize_t shape[AXES]
    Py_ssize_t strides[AXES]


cdef int read_layout(array, Layout* layout) except -1:
    """Needs an ndarray of numbers. Of more than three axes, only the first three are read."""
    cdef Py_buffer view
    cdef int axis
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    layout.data, layout.ndim, layout.itemsize = <const char*>view.buf, view.ndim, <int>view.itemsize
    for axis in range(min(view.ndim, <int>AXES)):
        layout.shape[axis], layout.strides[axis] = view.shape[axis], view.strides[axis]
    PyBuffer_Release(&view)
    return 0


cdef bint is_contiguous(const Layout* layout) noexcept:
    """And aligned."""
    cdef Py_ssize_t stride = layout.itemsize
    cdef int axis
    for axis in range(layout.ndim - 1, -1, -1):
        if layout.strides[axis] != stride and layout.shape[axis] > 1:
            return False
        stride *= layout.shape[axis]
    return <size_t>layout.data % layout.itemsize == 0


cdef void* address(array) except? NULL:
    """Of a contiguous array; NULL for None."""
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef bytes new_block(size_t size):
    """Memory to fill before anyone else sees it; several times quicker to make than an array."""
    return PyBytes_FromStringAndSize(NULL, size)


cdef Cells cells_in(bytes block) noexcept:
    return Cells(<const int32_t*>PyBytes_AS_STRING(block), len(block) // 4)
