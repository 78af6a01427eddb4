# The grid as bits, once by rows and once by columns, so that a straight run in any direction is
# scanned 64 cells at a time. Both copies have a rim of walls.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.bits cimport highest_bit, load_word, lowest_bit
from fastmaze._kernels.interrupt cimport should_stop
from fastmaze._kernels.pack cimport pack_columns, pack_row
from fastmaze._kernels.scratch cimport BITS, COLUMN_BITS, STEPS, Scratch, reserve
from fastmaze._kernels.types cimport DONE, INTERRUPTED, NO_MEMORY, Grid, Status


cdef struct Lines:  # cell `place` of `line` is bit `place % 64` of a word
    const uint64_t* words  # that word is words[line * across + place // 64 * along]
    Py_ssize_t across, along


cdef inline Status pack_by_rows(const Grid* grid, Lines* lines, Scratch* scratch) noexcept nogil:
    cdef size_t row, cols = grid.cols, width = cols // 64 + 2
    cdef uint64_t* words = <uint64_t*>reserve(scratch, BITS, 8 * <uint64_t>width * (grid.rows + 2))
    if words == NULL:
        return NO_MEMORY
    lines[0] = Lines(words + width + 1, width, 1)
    memset(words, 0, 8 * width)
    for row in range(<size_t>grid.rows):
        words += width
        words[0] = 0
        pack_row(grid.walls + row * cols, cols, words + 1, scratch.avx2)
        if should_stop(scratch, cols):
            return INTERRUPTED
    memset(words + width, 0, 8 * width)
    return DONE


cdef inline Status pack_by_columns(const Grid* grid, Lines* lines, Scratch* scratch) noexcept nogil:
    cdef size_t band, part, top, rows = grid.rows, cols = grid.cols, width = cols + 2
    cdef uint64_t* words = <uint64_t*>reserve(
        scratch, COLUMN_BITS, 8 * <uint64_t>width * (rows // 64 + 2))
    cdef uint8_t* strips = <uint8_t*>reserve(scratch, STEPS, 8 * <uint64_t>cols)
    if words == NULL or strips == NULL:
        return NO_MEMORY
    lines[0] = Lines(words + width + 1, 1, width)
    memset(words, 0, 8 * width)
    for band in range(rows // 64 + 1):
        for part in range(8):
            top = 64 * band + 8 * part
            if top < rows:
                pack_columns(grid.walls + top * cols, cols, <int>min(rows - top, <size_t>8), 0,
                             cols, strips + part * cols, scratch.avx2)
            else:
                memset(strips + part * cols, 0, cols)
        words += width
        words[0] = words[cols + 1] = 0
        interleave(strips, cols, words + 1)
        if should_stop(scratch, 64 * cols):
            return INTERRUPTED
    return DONE


cdef inline void interleave(const uint8_t* strips, size_t cols, uint64_t* words) noexcept nogil:
    cdef uint8_t* out = <uint8_t*>words
    cdef size_t col, part
    for col in range(cols):
        for part in range(8):
            out[8 * col + part] = strips[part * cols + col]
    for col in range(cols):  # compiles to nothing on a little-endian processor
        words[col] = load_word(out + 8 * col)


cdef inline bint is_open(const Lines* lines, int32_t line, int32_t place) noexcept nogil:
    cdef Py_ssize_t word = ((place + 64) >> 6) - 1  # -1 is the rim
    return lines.words[line * lines.across + word * lines.along] >> (place & 63) & 1


cdef inline bint scan(const Lines* lines, int32_t line, int32_t* place, int sign) noexcept nogil:
    """Move `place` on to the first cell that is a wall, or has just passed the end of a wall on
    the line to either side. True for the latter: a shortest route may turn there."""
    cdef Py_ssize_t word = place[0] >> 6
    cdef const uint64_t* here = lines.words + line * lines.across + word * lines.along
    cdef uint64_t left, right, stops, left_before = 0, right_before = 0
    cdef uint64_t ahead = (~<uint64_t>1 << (place[0] & 63) if sign > 0
                           else (<uint64_t>1 << (place[0] & 63)) - 1)
    while True:
        left, right = here[-lines.across], here[lines.across]
        stops = ahead & (~here[0] | openings(left, left_before, sign)
                         | openings(right, right_before, sign))
        if stops:
            break
        left_before, right_before, ahead = left, right, ~<uint64_t>0
        word += sign
        here += sign * lines.along
    cdef int bit = lowest_bit(stops) if sign > 0 else highest_bit(stops)
    place[0] = <int32_t>(64 * word + bit)
    return here[0] >> bit & 1


cdef inline uint64_t openings(uint64_t word, uint64_t before, int sign) noexcept nogil:
    """The open cells that come just after a wall."""
    return word & ~(word << 1 | before >> 63 if sign > 0 else word >> 1 | before << 63)
