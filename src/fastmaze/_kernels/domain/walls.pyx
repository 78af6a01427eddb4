# The caller's grid, read where it lies. Kernels convert only the part that they search.

from libc.stdlib cimport llabs

from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport CHUNK, DONE, INTERRUPTED, should_stop
from fastmaze._kernels.support.pack cimport for_avx2, narrow_words


cdef enum:
    TRANSPOSED_COLS = 128  # read together; the cache lines of more would not last to the next row
    VECTOR_CELLS = 16  # read together; shorter rows go cell by cell


cdef Status copy_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, size_t row_stride, size_t layer_stride,
    Context* context,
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
                         out + layer * layer_stride + row * row_stride + first, context.avx2)
                if should_stop(context, part):
                    return INTERRUPTED
            first += part
    return DONE


cdef ByteRows view_rows(
    const Walls* walls, Vector corner, size_t rows, size_t cols, uint8_t* buffer, bint avx2
) noexcept nogil:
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
    if avx2 and walls.itemsize == walls.strides[COL] == 8 and count >= VECTOR_CELLS:
        narrow_words(first, walls.value_bits, count, out)
    elif avx2:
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
    cdef size_t i, whole = count - count % VECTOR_CELLS
    if stride != itemsize or whole == 0:
        for i in range(count):
            out[i] = has_bits(first + <Py_ssize_t>i * stride, itemsize, value_bits)
        return
    for i in range(whole):
        out[i] = has_bits(first + i * itemsize, itemsize, value_bits)
    if whole != count:  # one more vector, which overlaps the one before
        first += (count - VECTOR_CELLS) * itemsize
        for i in range(<size_t>VECTOR_CELLS):
            last[i] = has_bits(first + i * itemsize, itemsize, value_bits)
        memcpy(out + count - VECTOR_CELLS, last, VECTOR_CELLS)
