from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Grid, Vector, cell_count, cell_t, coordinates, offset_by,
)
from fastmaze._kernels.support.bits cimport load_word
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY, Context, Status


cdef enum:
    WALL = 1  # what a wall is read as; an open cell is 0

cdef struct Mask:  # of the caller's, with a byte for each cell
    const char* data  # NULL if there is none
    Py_ssize_t strides[AXES]

cdef struct Walls:
    const char* data
    Py_ssize_t strides[AXES]
    int itemsize         # 1, 2, 4 or 8
    uint64_t value_bits  # a cell with any of these set is a wall: all but a float's sign
    Mask blocked         # more walls

cdef struct ByteRows:  # in which 0 is open
    const uint8_t* first
    Py_ssize_t stride

# Write WALL or 0 for each cell.
cdef Status copy_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, size_t row_stride, size_t layer_stride,
    Context* context,
) noexcept nogil

# A rectangle of one layer: in place if `has_byte_rows`, or else in `buffer`.
cdef ByteRows view_rows(
    const Walls* walls, Vector corner, size_t rows, size_t cols, uint8_t* buffer, bint avx2
) noexcept nogil

# Whether some byte is set in both.
cdef bint overlap(const uint8_t* one, const uint8_t* other, size_t size, bint avx2) noexcept nogil


cdef inline Walls contiguous_walls(const uint8_t* data, const Grid* grid) noexcept nogil:
    cdef Walls walls
    memset(&walls, 0, sizeof(Walls))
    walls.data = <const char*>data
    walls.strides[LAYER] = <Py_ssize_t>grid.shape[ROW] * grid.shape[COL]
    walls.strides[ROW] = grid.shape[COL]
    walls.strides[COL] = walls.itemsize = 1
    walls.value_bits = 0xFF
    return walls


cdef inline Walls walls_of(const Mask* mask) noexcept nogil:
    cdef Walls walls
    memset(&walls, 0, sizeof(Walls))
    walls.data, walls.itemsize, walls.value_bits = mask.data, 1, 0xFF
    memcpy(walls.strides, mask.strides, sizeof(walls.strides))
    return walls


cdef inline const char* address_of(const Walls* walls, Vector position) noexcept nogil:
    return walls.data + offset_by(walls.strides, position)


cdef inline void move_mask(Mask* mask, Vector origin) noexcept nogil:
    """Make it begin at that cell."""
    if mask.data != NULL:
        mask.data += offset_by(mask.strides, origin)


cdef inline void move_walls(Walls* walls, Vector origin) noexcept nogil:
    walls.data = address_of(walls, origin)
    move_mask(&walls.blocked, origin)


cdef inline bint is_wall(const Walls* walls, const Grid* grid, cell_t cell) noexcept nogil:
    cdef Vector position = coordinates(grid, cell)
    return has_bits(address_of(walls, position), walls.itemsize, walls.value_bits) or (
        walls.blocked.data != NULL
        and walls.blocked.data[offset_by(walls.blocked.strides, position)] != 0)


cdef inline Status flatten_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, Context* context
) noexcept nogil:
    return copy_walls(
        walls, grid, out, grid.shape[COL], cell_count(grid) // grid.shape[LAYER], context)


cdef inline Status flat_bytes(
    const Walls* walls, const Grid* grid, const uint8_t** flat, Context* context
) noexcept nogil:
    """A byte for each cell in reading order, 0 if it is open: in place, or else in the arena."""
    cdef Py_ssize_t cols = grid.shape[COL]
    flat[0] = <const uint8_t*>walls.data
    if has_byte_rows(walls) and walls.strides[ROW] == cols and (
            grid.shape[LAYER] == 1 or walls.strides[LAYER] == cols * grid.shape[ROW]):
        return DONE
    cdef uint8_t* copy = <uint8_t*>allocate(&context.arena, cell_count(grid))
    flat[0] = copy
    return flatten_walls(walls, grid, copy, context) if copy != NULL else NO_MEMORY


cdef inline bint has_byte_rows(const Walls* walls) noexcept nogil:
    return walls.itemsize == 1 and walls.strides[COL] == 1 and walls.blocked.data == NULL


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


cdef inline size_t list_marked(
    const uint8_t* mask, size_t size, size_t count, cell_t* cells
) noexcept nogil:
    """The indices of about `count` bytes that are not 0, and their number. There must be room for
    eight more, which also serves if another thread edits the mask."""
    cdef size_t first, cell, kept = 0
    for first in range(0, size, 8):
        if kept < count and (first + 8 > size or load_word(mask + first)):
            for cell in range(first, min(first + 8, size)):
                cells[kept] = <cell_t>cell
                kept += mask[cell] != 0
    return kept
