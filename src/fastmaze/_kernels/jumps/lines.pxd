# The grid as bits, once by rows and once by columns, so that a straight run in any direction is
# scanned 64 cells at a time. Both copies have a rim of walls, and lie in one block, which a Maze
# keeps.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, ROW, Grid, Point, in_first_layer, point_at
from fastmaze._kernels.model.query cimport Edit, Query, Terrain, edit_at, edit_count
from fastmaze._kernels.model.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.bits cimport highest_bit, lowest_bit
from fastmaze._kernels.support.interrupt cimport copy_bytes, should_stop, should_stop_at
from fastmaze._kernels.support.pack cimport pack_columns, pack_row
from fastmaze._kernels.support.scratch cimport BITS, STRIP, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef enum Corners:  # how many of the two cells beside a diagonal must be open
    IGNORE, CUT, AVOID

cdef struct Lines:  # cell `place` of `line` is bit `place % 64` of a word
    uint64_t* words  # that word is words[line * across + place // 64 * along]
    Py_ssize_t across, along


cdef inline uint64_t row_words(const Grid* grid) noexcept nogil:
    return <uint64_t>(grid.shape[COL] // 64 + 2) * (grid.shape[ROW] + 2)


cdef inline uint64_t lines_size(const Grid* grid) noexcept nogil:
    """In bytes."""
    return 8 * (row_words(grid) + <uint64_t>(grid.shape[ROW] // 64 + 2) * (grid.shape[COL] + 2))


cdef inline Lines rows_in(uint64_t* block, const Grid* grid) noexcept nogil:
    cdef Py_ssize_t width = grid.shape[COL] // 64 + 2
    return Lines(block + width + 1, width, 1)


cdef inline Lines columns_in(uint64_t* block, const Grid* grid) noexcept nogil:
    cdef Py_ssize_t width = grid.shape[COL] + 2
    return Lines(block + row_words(grid) + width + 1, 1, width)


cdef inline Status pack_lines(
    const Terrain* terrain, uint64_t* block, Scratch* scratch
) noexcept nogil:
    cdef const Grid* grid = &terrain.grid
    cdef Lines by_rows = rows_in(block, grid), by_columns = columns_in(block, grid)
    cdef Py_ssize_t top, row, height, rows = grid.shape[ROW], cols = grid.shape[COL]
    # Four strips of 16 rows make a band of words; after them is room to convert one strip's rows.
    cdef uint16_t* strips = <uint16_t*>reserve(scratch, STRIP, (8 + 16) * <uint64_t>cols)
    cdef uint8_t* strip
    cdef ByteRows view
    if strips == NULL:
        return NO_MEMORY
    memset(block, 0, 8 * by_rows.across)
    memset(by_rows.words + rows * by_rows.across - 1, 0, 8 * (by_rows.across + by_columns.along))
    for top in range(0, rows // 64 * 64 + 64, 16):
        height, strip = min(rows - top, 16), <uint8_t*>(strips + top // 16 % 4 * cols)
        if height > 0:
            view = view_rows(&terrain.walls, in_first_layer(<int32_t>top, 0), height, cols,
                             <uint8_t*>(strips + 4 * cols), scratch.avx2)
            pack_columns(view.first, view.stride, <int>height, 0, cols, strip, scratch.avx2)
            for row in range(height):
                by_rows.words[(top + row) * by_rows.across - 1] = 0
                pack_row(view.first + row * view.stride, cols,
                         by_rows.words + (top + row) * by_rows.across, scratch.avx2)
        else:
            memset(strip, 0, 2 * cols)
        if top % 64 == 48:
            interleave(strips, cols, by_columns.words + top // 64 * by_columns.along)
        if should_stop(scratch, 16 * cols):
            return INTERRUPTED
    return DONE


cdef inline void interleave(const uint16_t* strips, size_t cols, uint64_t* words) noexcept nogil:
    cdef size_t col
    (words - 1)[0] = words[cols] = 0
    for col in range(cols):
        words[col] = (strips[col] | <uint32_t>strips[cols + col] << 16 | <uint64_t>(
            strips[2 * cols + col] | <uint32_t>strips[3 * cols + col] << 16) << 32)


cdef inline Status lines_for(
    const Query* query, Lines* rows, Lines* columns, Scratch* scratch
) noexcept nogil:
    """The prepared lines if the query can use them as they are, or else its own."""
    cdef const Terrain* terrain = &query.terrain
    cdef uint64_t* block = <uint64_t*>terrain.lines
    cdef Status status = DONE
    if block == NULL or edit_count(query):
        block = <uint64_t*>reserve(scratch, BITS, lines_size(&terrain.grid))
        if block == NULL:
            return NO_MEMORY
        status = pack_lines(terrain, block, scratch) if terrain.lines == NULL else copy_bytes(
            block, terrain.lines, <size_t>lines_size(&terrain.grid), scratch)
    rows[0], columns[0] = rows_in(block, &terrain.grid), columns_in(block, &terrain.grid)
    cdef size_t place
    cdef Edit edit
    cdef Point point
    for place in range(edit_count(query) if status == DONE else 0):
        edit = edit_at(query, place)
        point = point_at(&terrain.grid, edit.cell)
        set_open(rows, point.row, point.col, not edit.is_wall)
        set_open(columns, point.col, point.row, not edit.is_wall)
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return status


cdef inline uint64_t* word_of(const Lines* lines, int32_t line, int32_t place) noexcept nogil:
    return lines.words + line * lines.across + (((place + 64) >> 6) - 1) * lines.along  # -1: rim


cdef inline bint is_open(const Lines* lines, int32_t line, int32_t place) noexcept nogil:
    return word_of(lines, line, place)[0] >> (place & 63) & 1


cdef inline void set_open(Lines* lines, int32_t line, int32_t place, bint value) noexcept nogil:
    word_of(lines, line, place)[0] ^= <uint64_t>(is_open(lines, line, place) != value) << (
        place & 63)


cdef inline bint scan(
    const Lines* lines, int32_t line, int32_t* place, int sign, Corners corners
) noexcept nogil:
    """Move `place` on to the first cell that is a wall, or has just passed the end of a wall on
    the line to either side. True for the latter: a shortest route may turn there. If it may cut
    corners, it turns one cell sooner; so a wall beside `place` itself does not count."""
    cdef Py_ssize_t word = place[0] >> 6
    cdef const uint64_t* here = lines.words + line * lines.across + word * lines.along
    cdef uint64_t left, right, turns, left_before = 0, right_before = 0
    cdef uint64_t first = <uint64_t>1 << (place[0] & 63)
    cdef uint64_t ahead = -first ^ first if sign > 0 else first - 1
    cdef uint64_t ignored = first if corners != AVOID else 0
    while True:
        left, right = here[-lines.across] | ignored, here[lines.across] | ignored
        turns = openings(left, left_before, sign) | openings(right, right_before, sign)
        if ahead & (~here[0] | turns):
            break
        left_before, right_before, ahead, ignored = left, right, ~<uint64_t>0, 0
        word += sign
        here += sign * lines.along
    ahead &= ~here[0] | turns
    cdef int bit = lowest_bit(ahead) if sign > 0 else highest_bit(ahead)
    place[0] = <int32_t>(64 * word + bit)
    return (turns if corners == IGNORE else here[0]) >> bit & 1


cdef inline uint64_t openings(uint64_t word, uint64_t before, int sign) noexcept nogil:
    """The open cells that come just after a wall."""
    return word & ~(word << 1 | before >> 63 if sign > 0 else word >> 1 | before << 63)
