# The words that all kernels share. A "cell" is the int32 index `row * cols + col`.

from libc.stdint cimport int32_t, uint8_t


cdef enum Status:
    DONE
    NO_ROUTE
    RING_FULL    # start again with a larger ring
    NO_MEMORY
    INTERRUPTED

cdef struct Point:
    int32_t row, col

cdef struct Grid:
    const uint8_t* walls  # row after row; 0 is open
    int32_t rows, cols

cdef struct Cells:
    const int32_t* at
    size_t count

cdef struct Route:
    Point* points  # in scratch memory
    size_t length
    double distance


cdef inline size_t cell_count(const Grid* grid) noexcept nogil:
    return <size_t>grid.rows * grid.cols


cdef inline int32_t cell_at(const Grid* grid, Point point) noexcept nogil:
    return point.row * grid.cols + point.col


cdef inline Point point_at(const Grid* grid, int32_t cell) noexcept nogil:
    return Point(cell // grid.cols, cell % grid.cols)


cdef inline bint contains(const Grid* grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return 0 <= row < grid.rows and 0 <= col < grid.cols


cdef inline bint fits_size_limit(long long rows, long long cols) noexcept nogil:
    return rows > 0 and cols > 0 and (rows + 2.0) * (cols + 2.0) <= 2147483647.0
