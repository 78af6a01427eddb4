# A copy of the grid with a rim of walls, on which four moves need no bounds checks.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from fastmaze._kernels.interrupt cimport should_stop
from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.types cimport Grid, Point


cdef inline size_t padded_count(const Grid* grid) noexcept nogil:
    return <size_t>(grid.rows + 2) * (grid.cols + 2)


cdef inline int32_t padded_index(const Grid* grid, Point point) noexcept nogil:
    return (point.row + 1) * (grid.cols + 2) + point.col + 1


cdef inline bint pad_open_cells(
    const Grid* grid, const uint8_t* values, uint8_t* padded, Scratch* scratch
) noexcept nogil:
    """A wall becomes 0, and an open cell its value, or 1 with no `values`. False if interrupted."""
    cdef size_t row, col, cols = grid.cols
    cdef const uint8_t* walls = grid.walls
    memset(padded, 0, cols + 2)
    for row in range(<size_t>grid.rows):
        padded += cols + 2
        padded[0] = padded[cols + 1] = 0
        if values == NULL:
            for col in range(cols):
                padded[col + 1] = walls[col] == 0
        else:
            for col in range(cols):
                padded[col + 1] = values[row * cols + col] & <uint8_t>-(walls[col] == 0)
        walls += cols
        if should_stop(scratch, cols):
            return False
    memset(padded + cols + 2, 0, cols + 2)
    return True
