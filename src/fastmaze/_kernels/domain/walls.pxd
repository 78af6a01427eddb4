from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Grid, Vector, cell_count, cell_t, coordinates,
)
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    WALL = 1  # what a wall is read as; an open cell is 0

cdef struct Walls:
    const char* data
    Py_ssize_t strides[AXES]
    int itemsize         # 1, 2, 4 or 8
    uint64_t value_bits  # a cell with any of these set is a wall: all but a float's sign

cdef struct ByteRows:  # in which 0 is open
    const uint8_t* first
    Py_ssize_t stride

# Write WALL or 0 for each cell.
cdef Status copy_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, size_t row_stride, size_t layer_stride,
    Context* context,
) noexcept nogil

# A rectangle of one layer: in i if `has_byte_rows`, or else in `buffer`.
cdef ByteRows view_rows(
    const Walls* walls, Vector corner, size_t rows, size_t cols, uint8_t* buffer, bint avx2
) noexcept nogil


cdef inline Walls contiguous_walls(const uint8_t* data, const Grid* grid) noexcept nogil:
    cdef Walls walls
    walls.data = <const char*>data
    walls.strides[LAYER] = <Py_ssize_t>grid.shape[ROW] * grid.shape[COL]
    walls.strides[ROW] = grid.shape[COL]
    walls.strides[COL] = walls.itemsize = 1
    walls.value_bits = 0xFF
    return walls


cdef inline const char* address_of(const Walls* walls, Vector position) noexcept nogil:
    return walls.data + (position.on[LAYER] * walls.strides[LAYER]
                         + position.on[ROW] * walls.strides[ROW]
                         + position.on[COL] * walls.strides[COL])


cdef inline bint is_wall(const Walls* walls, const Grid* grid, cell_t cell) noexcept nogil:
    return has_bits(address_of(walls, coordinates(grid, cell)), walls.itemsize, walls.value_bits)


cdef inline Status flatten_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, Context* context
) noexcept nogil:
    return copy_walls(
        walls, grid, out, grid.shape[COL], cell_count(grid) // grid.shape[LAYER], context)


cdef inline bint has_byte_rows(const Walls* walls) noexcept nogil:
    return walls.itemsize == 1 and walls.strides[COL] == 1


cdef inline bint has_bits(const char* item, int itemsize, uint64_t bits) noexcept nogil:
    cdef uint16_t two_bytes = 0
    cdef uint32_t four_bytes = 0
    cdef uint64_t eight_bytes = 0
    if itemsize == 1:
        return item[0] != 0
    if itemsize == 2:
        memcpy(&two_bytes, item, 2)  # since the array may be unaligned
        return two_bytes & <uint16_t>bits != 0
    if itemsize == 4:
        memcpy(&four_bytes, item, 4)
        return four_bytes & <uint32_t>bits != 0
    memcpy(&eight_bytes, item, 8)
    return eight_bytes & bits != 0
