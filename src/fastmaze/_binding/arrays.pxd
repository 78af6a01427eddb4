from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals

from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.grid cimport AXES, Cells, cell_t


cdef struct Layout:
    const char* data
    int ndim, itemsize
    Py_ssize_t shape[AXES]
    Py_ssize_t strides[AXES]

cdef enum:
    ITEMS_BETWEEN_SIGNALS = 1 << 16

cdef object ndarray, numpy_integer, empty
cdef object BOOL, UINT8, INT32, INT64, FLOAT32, FLOAT64  # dtypes

# Needs an ndarray of numbers. Of more than three axes, only the first three are read.
cdef int read_layout(array, Layout* layout) except -1

# And aligned.
cdef bint is_contiguous(const Layout* layout) noexcept

# Of a contiguous array; NULL for None.
cdef void* address(array) except? NULL

cdef Tree tree_in(distances, parent, order) except *


cdef inline void spread_strides(const Layout* layout, Py_ssize_t* strides) noexcept:
    """Over the three axes of a grid."""
    cdef int axis
    strides[0] = 0
    for axis in range(layout.ndim):
        strides[AXES - layout.ndim + axis] = layout.strides[axis]


cdef inline bytes new_bytes(size_t size):
    """Memory to fill before anyone else sees it; several times quicker to make than an array."""
    return PyBytes_FromStringAndSize(NULL, size)


cdef inline Cells cells_in(bytes block) noexcept:
    return Cells(<const cell_t*>PyBytes_AS_STRING(block), len(block) // 4)


cdef inline int check_signals_at(size_t count) except -1:
    """For a loop that holds the GIL and counts up by one."""
    if count % ITEMS_BETWEEN_SIGNALS == ITEMS_BETWEEN_SIGNALS - 1:
        PyErr_CheckSignals()
    return 0
