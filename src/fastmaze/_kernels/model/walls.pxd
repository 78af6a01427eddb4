# The caller's grid, read where it lies. Kernels convert only the part that they search.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from fastmaze._kernels.model.grid cimport (
    AXES, COL, LAYER, ROW, Grid, Vector, cell_count, coordinates,
)
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport CHUNK, should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef enum:
    WALL = 1  # what a wall is read as; an open cell is 0
    TRANSPOSED_COLS = 128  # read together; the cache lines of more would not last to the next row
    VECTOR_CELLS = 16  # read together; shorter rows go cell by cell

cdef struct Walls:
    const char* data
    Py_ssize_t strides[AXES]
    int itemsize         # 1, 2, 4 or 8
    uint64_t value_bits  # a cell with any of these set is a wall: all but a float's sign

cdef struct ByteRows:  # in which 0 is open
    const uint8_t* first
    Py_ssize_t stride


cdef inline Walls contiguous_walls(const uint8_t* data, const Grid* grid) noexcept nogil:
    cdef Walls walls
    walls.data = <const char*>data
    walls.strides[LAYER] = <Py_ssize_t>grid.shape[ROW] * grid.shape[COL]
    walls.strides[ROW] = grid.shape[COL]
    walls.strides[COL] = walls.itemsize = 1
    walls.value_bits = 0xFF
    return walls


cdef inline const char* address_of(const Walls* walls, Vector place) noexcept nogil:
    return walls.data + (place.on[LAYER] * walls.strides[LAYER] + place.on[ROW] * walls.strides[ROW]
                         + place.on[COL] * walls.strides[COL])


cdef inline bint is_wall(const Walls* walls, const Grid* grid, int32_t cell) noexcept nogil:
    return has_bits(address_of(walls, coordinates(grid, cell)), walls.itemsize, walls.value_bits)


cdef inline Status copy_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, size_t row_stride, size_t layer_stride,
    Scratch* scratch,
) noexcept nogil:
    cdef size_t first, part, rows = grid.shape[ROW], cols = grid.shape[COL]
    cdef Py_ssize_t layer, row
    if row_stride == cols and walls.strides[ROW] == <Py_ssize_t>cols * walls.strides[COL]:
        rows, cols = 1, rows * cols  # each row runs on into the next
    cdef bint is_transposed = rows > 1 and llabs(walls.strides[ROW]) < llabs(walls.strides[COL])
    for layer in range(grid.shape[LAYER]):
        first = 0
        while first < cols:
            part = min(cols - first, <size_t>TRANSPOSED_COLS if is_transposed else <size_t>CHUNK)
            for row in range(<Py_ssize_t>rows):
                read_row(walls, walls.data + layer * walls.strides[LAYER] + row * walls.strides[ROW]
                         + <Py_ssize_t>first * walls.strides[COL], part,
                         out + layer * layer_stride + row * row_stride + first, scratch.avx2)
                if should_stop(scratch, part):
                    return INTERRUPTED
            first += part
    return DONE


cdef inline Status flatten_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, Scratch* scratch
) noexcept nogil:
    return copy_walls(
        walls, grid, out, grid.shape[COL], cell_count(grid) // grid.shape[LAYER], scratch)


cdef inline bint has_byte_rows(const Walls* walls) noexcept nogil:
    return walls.itemsize == 1 and walls.strides[COL] == 1


cdef inline ByteRows view_rows(
    const Walls* walls, Vector corner, size_t rows, size_t cols, uint8_t* buffer, bint avx2
) noexcept nogil:
    """A rectangle of one layer: in place if `has_byte_rows`, or else in `buffer`."""
    cdef const char* first = address_of(walls, corner)
    cdef Py_ssize_t row
    if has_byte_rows(walls):
        return ByteRows(<const uint8_t*>first, walls.strides[ROW])
    for row in range(<Py_ssize_t>rows):
        read_row(walls, first + row * walls.strides[ROW], cols, buffer + row * cols, avx2)
    return ByteRows(buffer, cols)


cdef inline void read_row(
    const Walls* walls, const char* first, size_t count, uint8_t* out, bint avx2
) noexcept nogil:
    if avx2:
        read_row_avx2(walls, first, count, out)
    else:
        read_any_row(walls, first, count, out)


cdef inline for_avx2 read_row_avx2(
    const Walls* walls, const char* first, size_t count, uint8_t* out
) noexcept nogil:
    read_any_row(walls, first, count, out)


cdef inline inlined read_any_row(
    const Walls* walls, const char* first, size_t count, uint8_t* out
) noexcept nogil:
    if walls.itemsize == 1:
        read_items(first, walls.strides[COL], 1, 0xFF, count, out)
    elif walls.itemsize == 2:
        read_items(first, walls.strides[COL], 2, walls.value_bits, count, out)
    elif walls.itemsize == 4:
        read_items(first, walls.strides[COL], 4, walls.value_bits, count, out)
    else:
        read_items(first, walls.strides[COL], 8, walls.value_bits, count, out)


cdef inline inlined read_items(
    const char* first, Py_ssize_t stride, int itemsize, uint64_t value_bits, size_t count,
    uint8_t* out,
) noexcept nogil:
    cdef uint8_t last[VECTOR_CELLS]
    cdef size_t place, whole = count - count % VECTOR_CELLS
    if stride != itemsize or whole == 0:
        for place in range(count):
            out[place] = has_bits(first + <Py_ssize_t>place * stride, itemsize, value_bits)
        return
    for place in range(whole):
        out[place] = has_bits(first + place * itemsize, itemsize, value_bits)
    if whole != count:  # one more vector, which overlaps the one before
        first += (count - VECTOR_CELLS) * itemsize
        for place in range(<size_t>VECTOR_CELLS):
            last[place] = has_bits(first + place * itemsize, itemsize, value_bits)
        memcpy(out + count - VECTOR_CELLS, last, VECTOR_CELLS)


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
