# The shape of a map. Every grid has three axes; a 2-D one is a single layer.
# A "cell" is the int32 index of a place in reading order.

from libc.stdint cimport int32_t, uint32_t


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
    const int32_t* at
    size_t count

cdef struct Route:
    int32_t* cells  # in scratch memory
    size_t length
    double distance


cdef inline size_t cell_count(const Grid* grid) noexcept nogil:
    return <size_t>grid.shape[LAYER] * grid.shape[ROW] * grid.shape[COL]


cdef inline int32_t cell_at(const Grid* grid, Vector place) noexcept nogil:
    return (place.on[LAYER] * grid.shape[ROW] + place.on[ROW]) * grid.shape[COL] + place.on[COL]


cdef inline Vector coordinates(const Grid* grid, uint32_t cell) noexcept nogil:
    cdef Vector place
    cdef uint32_t rows = grid.shape[ROW], cols = grid.shape[COL], row = cell // cols
    place.on[LAYER] = row // rows if row >= rows else 0
    place.on[ROW] = row - place.on[LAYER] * rows
    place.on[COL] = cell - row * cols
    return place


cdef inline Vector in_first_layer(int32_t row, int32_t col) noexcept nogil:
    cdef Vector place
    place.on[LAYER], place.on[ROW], place.on[COL] = 0, row, col
    return place


cdef inline Vector shifted(Vector place, Vector offset, int32_t sign) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        place.on[axis] += sign * offset.on[axis]
    return place


cdef inline Point point_at(const Grid* grid, uint32_t cell) noexcept nogil:
    return Point(cell // <uint32_t>grid.shape[COL], cell % <uint32_t>grid.shape[COL])


cdef inline bint contains(const Grid* grid, Vector place) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        if not 0 <= place.on[axis] < grid.shape[axis]:
            return False
    return True


cdef inline void reverse_route(Route* route) noexcept nogil:
    cdef int32_t* cells = route.cells
    cdef size_t place, last = route.length - 1
    for place in range(route.length // 2):
        cells[place], cells[last - place] = cells[last - place], cells[place]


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
