# The shape of a map. Every grid has three axes; a 2-D one is a single layer.

from libc.stdint cimport int32_t, uint32_t, uint64_t


ctypedef int32_t cell_t    # a cell's index in reading order, in the grid or in a window
ctypedef int32_t padded_t  # its index in padded.pyx's copy, which has gaps between the rows
ctypedef uint32_t tile_t   # the index of a 16x16 tile, in bitboard.pyx

cdef enum:
    LAYER, ROW, COL, AXES

cdef struct Grid:
    int32_t shape[AXES]

cdef struct Vector:  # a cell's coordinates, or the offset between two cells
    int32_t on[AXES]

cdef struct Direction:
    double on[AXES]

cdef struct Point:  # a Vector, for the kernels that work on one layer
    int32_t row, col

cdef struct Cells:
    const cell_t* at
    size_t count


cdef inline size_t cell_count(const Grid* grid) noexcept nogil:
    return <size_t>grid.shape[LAYER] * grid.shape[ROW] * grid.shape[COL]


cdef inline cell_t cell_at(const Grid* grid, Vector position) noexcept nogil:
    return ((position.on[LAYER] * grid.shape[ROW] + position.on[ROW]) * grid.shape[COL]
            + position.on[COL])


cdef inline Vector coordinates(const Grid* grid, uint32_t cell) noexcept nogil:
    cdef Vector position
    cdef uint32_t rows = grid.shape[ROW], cols = grid.shape[COL], row = cell // cols
    position.on[LAYER] = row // rows if row >= rows else 0
    position.on[ROW] = row - position.on[LAYER] * rows
    position.on[COL] = cell - row * cols
    return position


cdef inline Vector in_first_layer(int32_t row, int32_t col) noexcept nogil:
    cdef Vector position
    position.on[LAYER], position.on[ROW], position.on[COL] = 0, row, col
    return position


cdef inline Vector shifted(Vector position, Vector offset, int32_t sign) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        position.on[axis] += sign * offset.on[axis]
    return position


cdef inline Py_ssize_t offset_by(const Py_ssize_t* strides, Vector position) noexcept nogil:
    return (position.on[LAYER] * strides[LAYER] + position.on[ROW] * strides[ROW]
            + position.on[COL] * strides[COL])


cdef inline Point point_at(const Grid* grid, uint32_t cell) noexcept nogil:
    return Point(cell // <uint32_t>grid.shape[COL], cell % <uint32_t>grid.shape[COL])


cdef inline bint contains(const Grid* grid, Vector position) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        if not 0 <= position.on[axis] < grid.shape[axis]:
            return False
    return True


cdef inline cell_t sample_cell(uint64_t i, uint64_t count) noexcept nogil:
    """The i-th of a sample of so many cells. Multiples of the golden ratio spread evenly, and
    match no regular pattern of a map."""
    return <cell_t>((i * 0x9E3779B97F4A7C15ULL >> 32) * count >> 32)


cdef inline bint set_shape(Grid* grid, const Py_ssize_t* shape, int ndim) noexcept nogil:
    """False unless the shape is 2-D or 3-D, not empty, and within the size limit."""
    cdef double padded = 1
    cdef int axis
    if not 2 <= ndim <= AXES:
        return False
    grid.shape[LAYER] = 1
    for axis in range(ndim):
        padded *= shape[axis] + 2.0
        if shape[axis] < 1 or padded > 2147483647.0:
            return False
        grid.shape[AXES - ndim + axis] = <int32_t>shape[axis]
    return True
