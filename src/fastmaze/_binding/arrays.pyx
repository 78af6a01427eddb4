# Where an array's data lies. Pointers are borrowed: the caller keeps the array alive.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t

from fastmaze._kernels.domain.answer cimport empty_tree

import numpy as np


ndarray, numpy_integer, empty = np.ndarray, np.integer, np.empty
BOOL, UINT8, INT32, INT64, FLOAT32, FLOAT64 = map(
    np.dtype, [np.bool_, np.uint8, np.int32, np.int64, np.float32, np.float64])


cdef int read_layout(array, Layout* layout) except -1:
    cdef Py_buffer view
    cdef int axis
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    layout.data, layout.ndim, layout.itemsize = <const char*>view.buf, view.ndim, <int>view.itemsize
    for axis in range(min(view.ndim, <int>AXES)):
        layout.shape[axis], layout.strides[axis] = view.shape[axis], view.strides[axis]
    PyBuffer_Release(&view)
    return 0


cdef bint is_contiguous(const Layout* layout) noexcept:
    cdef Py_ssize_t stride = layout.itemsize
    cdef int axis
    for axis in range(layout.ndim - 1, -1, -1):
        if layout.strides[axis] != stride and layout.shape[axis] > 1:
            return False
        stride *= layout.shape[axis]
    return <size_t>layout.data % layout.itemsize == 0


cdef void* address(array) except? NULL:
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef Tree tree_in(distances, parent, order) except *:
    cdef Tree tree = empty_tree()
    tree.parent = <cell_t*>address(parent)
    tree.order = <cell_t*>address(order)
    if distances.itemsize == 4:
        tree.depths = <int32_t*>address(distances)
    else:
        tree.distances = <double*>address(distances)
    return tree
