# Finds the next jump point on a line, 64 cells at a time (Harabor and Grastien, 2014).

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.domain.lines cimport Lines
from fastmaze._kernels.search.jps.pruning cimport AVOID, IGNORE, Corners
from fastmaze._kernels.support.bits cimport highest_bit, lowest_bit


cdef inline bint scan(
    const Lines* lines, int32_t line, int32_t* along, int sign, Corners corners
) noexcept nogil:
    """Move `along` on to the first cell that is a wall, or has just passed the end of a wall on
    the line to either side. True for the latter: a shortest route may turn there. If it may cut
    corners, it turns one cell sooner; so a wall beside `along` itself does not count."""
    cdef Py_ssize_t word = along[0] >> 6
    cdef const uint64_t* here = lines.words + line * lines.line_stride + word * lines.word_stride
    cdef uint64_t left, right, turns, left_before = 0, right_before = 0
    cdef uint64_t first = <uint64_t>1 << (along[0] & 63)
    cdef uint64_t ahead = -first ^ first if sign > 0 else first - 1
    cdef uint64_t ignored = first if corners != AVOID else 0
    while True:
        left, right = here[-lines.line_stride] | ignored, here[lines.line_stride] | ignored
        turns = openings(left, left_before, sign) | openings(right, right_before, sign)
        if ahead & (~here[0] | turns):
            break
        left_before, right_before, ahead, ignored = left, right, ~<uint64_t>0, 0
        word += sign
        here += sign * lines.word_stride
    ahead &= ~here[0] | turns
    cdef int bit = lowest_bit(ahead) if sign > 0 else highest_bit(ahead)
    along[0] = <int32_t>(64 * word + bit)
    return (turns if corners == IGNORE else here[0]) >> bit & 1


cdef inline uint64_t openings(uint64_t word, uint64_t before, int sign) noexcept nogil:
    """The open cells that come just after a wall."""
    return word & ~(word << 1 | before >> 63 if sign > 0 else word >> 1 | before << 63)
