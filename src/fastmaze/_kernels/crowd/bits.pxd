# Moving sets of cells within an 8x8 patch: bit `8 * col + row` of a word is the cell (row, col).
# Directions are +1 or -1, and constant in every caller, so each function is a shift and a mask.

from libc.stdint cimport uint64_t


cdef extern from "<stdint.h>":
    const uint64_t TOP_ROW "UINT64_C(0x0101010101010101)"
    const uint64_t BOTTOM_ROW "UINT64_C(0x8080808080808080)"


cdef inline uint64_t shift(uint64_t cells, int bits) noexcept nogil:
    return cells << bits if bits > 0 else cells >> -bits


cdef inline uint64_t shift_rows(uint64_t cells, int drow) noexcept nogil:
    """The cells one row on, of those that stay in the patch."""
    return shift(cells, drow) & ~(TOP_ROW if drow > 0 else BOTTOM_ROW)


cdef inline uint64_t shift_cols(uint64_t cells, int dcol) noexcept nogil:
    return shift(cells, 8 * dcol)


cdef inline uint64_t slide(uint64_t cells, uint64_t enterable, int bits) noexcept nogil:
    """Spread `cells` along lines of `enterable` cells, in strides of 1, 2 and 4 (Kogge-Stone)."""
    cells |= enterable & shift(cells, bits)
    enterable &= shift(enterable, bits)
    cells |= enterable & shift(cells, 2 * bits)
    enterable &= shift(enterable, 2 * bits)
    return cells | enterable & shift(cells, 4 * bits)
