from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmaze._kernels.domain.grid cimport Grid, Point
from fastmaze._kernels.domain.query cimport Query, Terrain
from fastmaze._kernels.support.bits cimport load_word
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Lines:  # the rows or the columns; cell `along` of `line` is bit `line * stride + along`
    uint8_t* bits      # lowest first; set for an open cell
    int64_t stride     # a multiple of 64

# In bytes.
cdef uint64_t lines_size(const Grid* grid) noexcept nogil

# Into `lines_size` bytes.
cdef Status pack_lines(const Terrain* terrain, uint64_t* words, Context* context) noexcept nogil

# The prepared lines if the query can use them as they are, or else its own.
cdef Status lines_for(
    const Query* query, Lines* rows, Lines* columns, Context* context
) noexcept nogil


cdef inline void set_in_lines(
    Lines* rows, Lines* columns, Point cell, bint is_open
) noexcept nogil:
    set_bit(rows.bits, cell.row * rows.stride + cell.col, is_open)
    set_bit(columns.bits, cell.col * columns.stride + cell.row, is_open)


cdef inline void set_bit(uint8_t* bits, int64_t bit, bint value) noexcept nogil:
    bits[bit >> 3] = bits[bit >> 3] & ~(1 << (bit & 7)) | value << (bit & 7)


cdef inline uint64_t bits_from(const Lines* lines, int64_t bit) noexcept nogil:
    """At least 57 cells, of which this one is the lowest. `bit` is negative in the first rim."""
    return load_word(lines.bits + (bit >> 3)) >> (bit & 7)
