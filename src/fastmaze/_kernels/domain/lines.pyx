# A working form: the grid as bits, once by rows and once by columns, so that a straight run in any
# direction is scanned a word at a time. The two copies lie one after the other in memory, which a
# Maze keeps. Each has a rim of walls, so that a word can be read from any cell in either direction:
#
#   [ word | line of walls | line 0 # | line 1 # | ... | line of walls | word ]

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport COL, ROW, in_first_layer, point_at
from fastmaze._kernels.domain.query cimport Edit, edit_at, edit_count
from fastmaze._kernels.domain.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.bits cimport inlined, store_word
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, copy_bytes, should_stop, should_stop_at,
)
from fastmaze._kernels.support.pack cimport for_avx2, pack_columns, pack_row


cdef enum:
    BANDS = 8  # stored together, to fill a cache line of each column


cdef inline uint64_t words_for(uint64_t line_count, uint64_t length) noexcept nogil:
    return (line_count + 2) * (length // 64 + 1) + 2


cdef uint64_t lines_size(const Grid* grid) noexcept nogil:
    cdef uint64_t rows = grid.shape[ROW], cols = grid.shape[COL]
    return 8 * (words_for(rows, cols) + words_for(cols, rows))


cdef inline Lines lines_in(uint64_t* words, int64_t length) noexcept nogil:
    return Lines(<uint8_t*>(words + length // 64 + 2), length // 64 * 64 + 64)


cdef inline Lines rows_in(uint64_t* words, const Grid* grid) noexcept nogil:
    return lines_in(words, grid.shape[COL])


cdef inline Lines columns_in(uint64_t* words, const Grid* grid) noexcept nogil:
    return lines_in(words + words_for(grid.shape[ROW], grid.shape[COL]), grid.shape[ROW])


cdef Status pack_lines(const Terrain* terrain, uint64_t* words, Context* context) noexcept nogil:
    cdef const Grid* grid = &terrain.grid
    cdef Lines by_rows = rows_in(words, grid), by_columns = columns_in(words, grid)
    cdef Py_ssize_t top, height, band, rows = grid.shape[ROW], cols = grid.shape[COL]
    # Four strips of 16 rows make a band of words; after them is room to convert one strip's rows.
    cdef uint16_t* strips = <uint16_t*>allocate(&context.arena, (8 + 16) * <uint64_t>cols)
    cdef uint64_t* bands = <uint64_t*>allocate(
        &context.arena, 8 * min(rows // 64 + 1, <Py_ssize_t>BANDS) * <uint64_t>cols)
    cdef uint8_t* strip
    cdef ByteRows view
    if strips == NULL or bands == NULL:
        return NO_MEMORY
    lay_rim(by_rows, rows)
    lay_rim(by_columns, cols)
    for top in range(0, rows // 64 * 64 + 64, 16):
        height, strip = min(rows - top, 16), <uint8_t*>(strips + top // 16 % 4 * cols)
        if height > 0:
            view = view_rows(&terrain.walls, in_first_layer(<int32_t>top, 0), height, cols,
                             <uint8_t*>(strips + 4 * cols), context.avx2)
            pack_columns(view.first, view.stride, <int>height, 0, cols, strip, context.avx2)
            if context.avx2:
                store_rows_avx2(view, height, cols, by_rows.bits + top * (by_rows.stride // 8))
            else:
                store_rows(view, height, cols, by_rows.bits + top * (by_rows.stride // 8), False)
        else:
            memset(strip, 0, 2 * cols)
        if top % 64 == 48:
            band = top // 64 % BANDS
            interleave(strips, cols, bands + band * cols)
            if band == BANDS - 1 or top // 64 == rows // 64:
                store_bands(bands, band + 1, cols, by_columns.bits + 8 * (top // 64 - band),
                            by_columns.stride // 8)
        if should_stop(context, 16 * cols):
            return INTERRUPTED
    return DONE


cdef inline void lay_rim(Lines lines, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t size = lines.stride // 8
    memset(lines.bits - size - 8, 0, size + 8)
    memset(lines.bits + count * size, 0, size + 8)


cdef inline for_avx2 store_rows_avx2(
    ByteRows view, Py_ssize_t height, size_t cols, uint8_t* bits
) noexcept nogil:
    store_rows(view, height, cols, bits, True)


cdef inline inlined store_rows(
    ByteRows view, Py_ssize_t height, size_t cols, uint8_t* bits, bint avx2
) noexcept nogil:
    cdef Py_ssize_t row, word, width = cols // 64 + 1
    for row in range(height):
        pack_row(view.first + row * view.stride, cols, <uint64_t*>bits + row * width, avx2)
    for word in range(height * width):  # this does nothing on a little-endian machine
        store_word(bits + 8 * word, (<uint64_t*>bits)[word])


cdef inline void interleave(const uint16_t* strips, size_t cols, uint64_t* words) noexcept nogil:
    cdef size_t col
    for col in range(cols):
        words[col] = (strips[col] | <uint32_t>strips[cols + col] << 16 | <uint64_t>(
            strips[2 * cols + col] | <uint32_t>strips[3 * cols + col] << 16) << 32)


cdef inline void store_bands(
    const uint64_t* bands, size_t count, size_t cols, uint8_t* bits, size_t line_size
) noexcept nogil:
    cdef size_t col, band
    for col in range(cols):
        for band in range(count):
            store_word(bits + col * line_size + 8 * band, bands[band * cols + col])


cdef Status lines_for(
    const Query* query, Lines* rows, Lines* columns, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef uint64_t* words = <uint64_t*>query.prepared.lines
    cdef Status status = DONE
    if words == NULL or edit_count(query):
        words = <uint64_t*>allocate(&context.arena, lines_size(&terrain.grid))
        if words == NULL:
            return NO_MEMORY
        if query.prepared.lines == NULL:
            status = pack_lines(terrain, words, context)
        else:
            status = copy_bytes(
                words, query.prepared.lines, <size_t>lines_size(&terrain.grid), context)
    if status != DONE:
        return status
    rows[0], columns[0] = rows_in(words, &terrain.grid), columns_in(words, &terrain.grid)
    cdef size_t i
    cdef Edit edit
    for i in range(edit_count(query)):
        edit = edit_at(query, i)
        set_in_lines(rows, columns, point_at(&terrain.grid, edit.cell), not edit.is_wall)
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE
