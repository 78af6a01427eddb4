# Finds the next jump point on a line, a word at a time (Harabor and Grastien, 2014).

from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmaze._kernels.domain.lines cimport Lines
from fastmaze._kernels.search.jps.pruning cimport AVOID, IGNORE, Corners
from fastmaze._kernels.support.bits cimport highest_bit, inlined, load_word, lowest_bit


cdef enum:
    SCANNED = 56  # cells at a time: a word, less the byte that holds the first


cdef inline inlined scan(
    const Lines* lines, int64_t bit, int sign, Corners corners, int64_t* length, bint* found
) noexcept nogil:
    """Count the moves from `bit` to the first cell that is a wall, or has just passed the end of a
    wall on the line to either side. The latter is `found`: a shortest route may turn there. If it
    may cut corners, it turns one cell sooner; so a wall beside `bit` itself does not count."""
    cdef const uint8_t* first = lines.bits + (bit >> 3) - (0 if sign > 0 else 7)
    cdef int64_t beside = lines.stride >> 3
    cdef int place, shift = bit & 7 if sign > 0 else ~bit & 7
    cdef uint64_t here, turns, stops, ignored = 0
    if corners != AVOID:
        ignored = 1ULL << (1 if sign > 0 else 62)
    length[0] = 0
    while True:
        here = drop(load_word(first), shift, sign)
        turns = ~ignored & drop(
            openings(load_word(first - beside), sign) | openings(load_word(first + beside), sign),
            shift, sign)
        stops = (~here | turns) & ((1ULL << SCANNED) - 1 << (1 if sign > 0 else 63 - SCANNED))
        if stops:
            break
        first, length[0], ignored = first + sign * (SCANNED // 8), length[0] + SCANNED, 0
    place = lowest_bit(stops) if sign > 0 else highest_bit(stops)
    length[0] += place if sign > 0 else 63 - place
    found[0] = (turns if corners == IGNORE else here) >> place & 1


cdef inline uint64_t drop(uint64_t word, int cells, int sign) noexcept nogil:
    """Without the first so many cells in the direction of the scan."""
    return word >> cells if sign > 0 else word << cells


cdef inline uint64_t openings(uint64_t word, int sign) noexcept nogil:
    """The open cells that come just after a wall."""
    return word & ~drop(word, 1, -sign)
