# A working form: the grid as bits, once by rows and once by columns, so that a straight run in any
# direction is scanned 64 cells at a time. Both copies have a rim of walls, and lie one after the
# other in memory, which a Maze keeps.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport COL, ROW, Point, in_first_layer, point_at
from fastmaze._kernels.domain.query cimport Edit, edit_at, edit_count
from fastmaze._kernels.domain.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, copy_bytes, should_stop, should_stop_at,
)
from fastmaze._kernels.support.pack cimport pack_columns, pack_row


cdef inline uint64_t row_words(const Grid* grid) noexcept nogil:
    return <uint64_t>(grid.shape[COL] // 64 + 2) * (grid.shape[ROW] + 2)


cdef uint64_t lines_size(const Grid* grid) noexcept nogil:
    return 8 * (row_words(grid) + <uint64_t>(grid.shape[ROW] // 64 + 2) * (grid.shape[COL] + 2))


cdef inline Lines rows_in(uint64_t* words, const Grid* grid) noexcept nogil:
    cdef Py_ssize_t width = grid.shape[COL] // 64 + 2
    return Lines(words + width + 1, width, 1)


cdef inline Lines columns_in(uint64_t* words, const Grid* grid) noexcept nogil:
    cdef Py_ssize_t width = grid.shape[COL] + 2
    return Lines(words + row_words(grid) + width + 1, 1, width)


cdef Status pack_lines(const Terrain* terrain, uint64_t* words, Context* context) noexcept nogil:
    cdef const Grid* grid = &terrain.grid
    cdef Lines by_rows = rows_in(words, grid), by_columns = columns_in(words, grid)
    cdef Py_ssize_t top, row, height, rows = grid.shape[ROW], cols = grid.shape[COL]
    # Four strips of 16 rows make a band of words; after them is room to convert one strip's rows.
    cdef uint16_t* strips = <uint16_t*>allocate(&context.arena, (8 + 16) * <uint64_t>cols)
    cdef uint8_t* strip
    cdef ByteRows view
    if strips == NULL:
        return NO_MEMORY
    memset(words, 0, 8 * by_rows.line_stride)
    memset(by_rows.words + rows * by_rows.line_stride - 1, 0,
           8 * (by_rows.line_stride + by_columns.word_stride))
    for top in range(0, rows // 64 * 64 + 64, 16):
        height, strip = min(rows - top, 16), <uint8_t*>(strips + top // 16 % 4 * cols)
        if height > 0:
            view = view_rows(&terrain.walls, in_first_layer(<int32_t>top, 0), height, cols,
                             <uint8_t*>(strips + 4 * cols), context.avx2)
            pack_columns(view.first, view.stride, <int>height, 0, cols, strip, context.avx2)
            for row in range(height):
                by_rows.words[(top + row) * by_rows.line_stride - 1] = 0
                pack_row(view.first + row * view.stride, cols,
                         by_rows.words + (top + row) * by_rows.line_stride, context.avx2)
        else:
            memset(strip, 0, 2 * cols)
        if top % 64 == 48:
            interleave(strips, cols, by_columns.words + top // 64 * by_columns.word_stride)
        if should_stop(context, 16 * cols):
            return INTERRUPTED
    return DONE


cdef inline void interleave(const uint16_t* strips, size_t cols, uint64_t* words) noexcept nogil:
    cdef size_t col
    (words - 1)[0] = words[cols] = 0
    for col in range(cols):
        words[col] = (strips[col] | <uint32_t>strips[cols + col] << 16 | <uint64_t>(
            strips[2 * cols + col] | <uint32_t>strips[3 * cols + col] << 16) << 32)


cdef Status lines_for(
    const Query* query, Lines* rows, Lines* columns, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef uint64_t* words = <uint64_t*>terrain.lines
    cdef Status status = DONE
    if words == NULL or edit_count(query):
        words = <uint64_t*>allocate(&context.arena, lines_size(&terrain.grid))
        if words == NULL:
            return NO_MEMORY
        status = pack_lines(terrain, words, context) if terrain.lines == NULL else copy_bytes(
            words, terrain.lines, <size_t>lines_size(&terrain.grid), context)
    rows[0], columns[0] = rows_in(words, &terrain.grid), columns_in(words, &terrain.grid)
    cdef size_t i
    cdef Edit edit
    cdef Point point
    for i in range(edit_count(query) if status == DONE else 0):
        edit = edit_at(query, i)
        point = point_at(&terrain.grid, edit.cell)
        set_bit(rows, point.row, point.col, not edit.is_wall)
        set_bit(columns, point.col, point.row, not edit.is_wall)
        if should_stop_at(context, i):
            return INTERRUPTED
    return status


cdef inline void set_bit(Lines* lines, int32_t line, int32_t along, bint value) noexcept nogil:
    word_of(lines, line, along)[0] ^= <uint64_t>(is_open(lines, line, along) != value) << (
        along & 63)
