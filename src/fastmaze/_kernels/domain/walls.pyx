# The caller's grid, read where it lies. Kernels convert only the part that they search.

from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport CHUNK, DONE, INTERRUPTED, should_stop
from fastmaze._kernels.support.pack cimport for_avx2, narrow_words


cdef enum:
    VECTOR_CELLS = 16  # read together; shorter rows go cell by cell
    SQUARE = VECTOR_CELLS * VECTOR_CELLS
    BAND = 64  # rows that are read together, so that no cache line of a column is read twice
    MASKED_COLS = 128  # of a mask that must be converted first

cdef struct Box:  # rows of cells, side by side on some axis, and the place for their bytes
    Vector corner
    int axis
    size_t rows, cols
    uint8_t* out
    size_t out_stride


cdef Status copy_walls(
    const Walls* walls, const Grid* grid, uint8_t* out, size_t row_stride, size_t layer_stride,
    Context* context,
) noexcept nogil:
    cdef size_t cols = grid.shape[COL]
    cdef Grid shape = grid[0]
    if (row_stride == cols and walls.strides[ROW] == <Py_ssize_t>cols * walls.strides[COL]
            and walls.blocked.data == NULL):  # each row runs on into the next
        shape.shape[ROW], shape.shape[COL] = 1, grid.shape[ROW] * grid.shape[COL]
    cdef Box box
    box.axis = LAYER if is_transposed(walls, LAYER) and shape.shape[LAYER] > 1 else ROW
    box.out_stride = layer_stride if box.axis == LAYER else row_stride
    cdef int other = LAYER + ROW - box.axis
    cdef size_t plane, band, row, col
    for plane in range(<size_t>shape.shape[other]):
        for band in range(parts(shape.shape[box.axis], BAND)):
            row = band * BAND
            box.rows = min(shape.shape[box.axis] - row, <size_t>BAND)
            col = 0
            while col < <size_t>shape.shape[COL]:
                box.cols = min(shape.shape[COL] - col, <size_t>CHUNK)
                box.corner.on[other], box.corner.on[box.axis] = plane, row
                box.corner.on[COL], col = col, col + box.cols
                box.out = out + (box.corner.on[LAYER] * layer_stride
                                 + box.corner.on[ROW] * row_stride + box.corner.on[COL])
                read_box(walls, &box, context.avx2)
                if should_stop(context, box.rows * box.cols):
                    return INTERRUPTED
    return DONE


cdef ByteRows view_rows(
    const Walls* walls, Vector corner, size_t rows, size_t cols, uint8_t* buffer, bint avx2
) noexcept nogil:
    if has_byte_rows(walls):
        return ByteRows(<const uint8_t*>address_of(walls, corner), walls.strides[ROW])
    cdef Box box
    box.corner, box.axis, box.rows, box.cols = corner, ROW, rows, cols
    box.out, box.out_stride = buffer, cols
    read_box(walls, &box, avx2)
    return ByteRows(buffer, cols)


cdef inline size_t parts(size_t size, size_t part) noexcept nogil:
    return (size + part - 1) // part


cdef inline bint is_transposed(const Walls* walls, int axis) noexcept nogil:
    """Whether neighbours in memory lie along that axis, as in Fortran order."""
    return walls.strides[axis] == walls.itemsize != walls.strides[COL]


cdef void read_box(const Walls* walls, const Box* box, bint avx2) noexcept nogil:
    cdef const char* first = address_of(walls, box.corner)
    cdef Py_ssize_t row
    if is_transposed(walls, box.axis) and min(box.rows, box.cols) >= VECTOR_CELLS:
        if avx2:
            read_columns_avx2(walls, box)
        else:
            read_any_columns(walls, box)
    else:
        for row in range(<Py_ssize_t>box.rows):
            read_row(walls, first + row * walls.strides[box.axis], box.cols,
                     box.out + row * box.out_stride, avx2)
    if walls.blocked.data != NULL:
        add_mask(walls_of(&walls.blocked), box, avx2)


cdef inline void add_mask(Walls mask, const Box* box, bint avx2) noexcept nogil:
    if has_byte_rows(&mask):
        add_rows(ByteRows(<const uint8_t*>address_of(&mask, box.corner), mask.strides[box.axis]),
                 box[0])
        return
    cdef uint8_t converted[BAND * MASKED_COLS]
    cdef Box part = box[0]
    cdef size_t band, strip, row, col
    for band in range(parts(box.rows, BAND)):
        for strip in range(parts(box.cols, MASKED_COLS)):
            row, col = band * BAND, strip * MASKED_COLS
            part.corner.on[box.axis] = box.corner.on[box.axis] + row
            part.corner.on[COL] = box.corner.on[COL] + col
            part.rows = min(box.rows - row, <size_t>BAND)
            part.cols = min(box.cols - col, <size_t>MASKED_COLS)
            part.out, part.out_stride = &converted[0], MASKED_COLS
            read_box(&mask, &part, avx2)
            part.out, part.out_stride = box.out + row * box.out_stride + col, box.out_stride
            add_rows(ByteRows(&converted[0], MASKED_COLS), part)


cdef inline void add_rows(ByteRows mask, Box box) noexcept nogil:
    cdef size_t _row, col
    for _row in range(box.rows):
        for col in range(box.cols):
            box.out[col] |= mask.first[col] != 0
        box.out, mask.first = box.out + box.out_stride, mask.first + mask.stride


cdef inline for_avx2 read_columns_avx2(const Walls* walls, const Box* box) noexcept nogil:
    read_any_columns(walls, box)


cdef inline inlined read_any_columns(const Walls* walls, const Box* box) noexcept nogil:
    if walls.itemsize == 1:
        read_columns(walls, box[0], 1)
    elif walls.itemsize == 2:
        read_columns(walls, box[0], 2)
    elif walls.itemsize == 4:
        read_columns(walls, box[0], 4)
    else:
        read_columns(walls, box[0], 8)


cdef inline inlined read_columns(const Walls* walls, Box box, int itemsize) noexcept nogil:
    """A square at a time. The last ones overlap those before them."""
    cdef const char* first = address_of(walls, box.corner)
    cdef Py_ssize_t i, stride = walls.strides[COL]
    cdef uint8_t square[SQUARE]
    cdef size_t row, col, top, left
    for col in range(parts(box.cols, VECTOR_CELLS)):
        for row in range(parts(box.rows, VECTOR_CELLS)):
            top = min(row * VECTOR_CELLS, box.rows - VECTOR_CELLS)
            left = min(col * VECTOR_CELLS, box.cols - VECTOR_CELLS)
            for i in range(<Py_ssize_t>VECTOR_CELLS):
                read_column(first + (<Py_ssize_t>left + i) * stride + top * itemsize, itemsize,
                            walls.value_bits, square + VECTOR_CELLS * i)
            transpose(square)
            for i in range(<Py_ssize_t>VECTOR_CELLS):
                memcpy(box.out + (top + i) * box.out_stride + left, square + VECTOR_CELLS * i,
                       VECTOR_CELLS)


cdef inline inlined read_column(
    const char* first, int itemsize, uint64_t value_bits, uint8_t* out
) noexcept nogil:
    cdef char items[8 * VECTOR_CELLS]
    cdef int i
    memcpy(items, first, itemsize * VECTOR_CELLS)
    if itemsize == 1:  # `transpose` makes them 0 or 1
        memcpy(out, items, VECTOR_CELLS)
        return
    for i in range(<int>VECTOR_CELLS):
        out[i] = has_bits(items + i * itemsize, itemsize, value_bits)


cdef inline inlined transpose(uint8_t* square) noexcept nogil:
    """By four perfect shuffles, which compilers turn into vectors. Each byte becomes 0 or 1."""
    cdef uint8_t other[SQUARE]
    cdef int i, _twice
    for _twice in range(2):
        for i in range(SQUARE // 2):
            other[2 * i], other[2 * i + 1] = square[i], square[SQUARE // 2 + i]
        for i in range(SQUARE // 2):
            square[2 * i], square[2 * i + 1] = other[i], other[SQUARE // 2 + i]
    for i in range(<int>SQUARE):
        square[i] = square[i] != 0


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


cdef bint overlap(const uint8_t* one, const uint8_t* other, size_t size, bint avx2) noexcept nogil:
    cdef uint8_t shared = 0
    if avx2:
        note_overlap_avx2(one, other, size, &shared)
    else:
        note_overlap(one, other, size, &shared)
    return shared != 0


cdef inline for_avx2 note_overlap_avx2(
    const uint8_t* one, const uint8_t* other, size_t size, uint8_t* shared
) noexcept nogil:
    note_overlap(one, other, size, shared)


cdef inline inlined note_overlap(
    const uint8_t* one, const uint8_t* other, size_t size, uint8_t* shared
) noexcept nogil:
    cdef uint8_t found = 0
    cdef size_t i
    for i in range(size):
        found |= min(one[i], other[i])
    shared[0] = found
