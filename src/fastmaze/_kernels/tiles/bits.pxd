# Moving sets of cells within an 8x8 tile: bit `8 * col + row` of a word is the cell (row, col).
# Directions are +1 or -1, and constant in every caller, so each function is a shift and a mask.

from libc.stdint cimport uint64_t


cdef extern from "<stdint.h>":
    const uint64_t TOP_ROW "UINT64_C(0x0101010101010101)"
    const uint64_t BOTTOM_ROW "UINT64_C(0x8080808080808080)"


cdef inline uint64_t shift(uint64_t cells, int bits) noexcept nogil:
    return cells << bits if bits > 0 else cells >> -bits


cdef inline uint64_t shift_rows(uint64_t cells, int drow) noexcept nogil:
    """The cells one row on, of those that stay in the tile."""
    return shift(cells, drow) & ~(TOP_ROW if drow > 0 else BOTTOM_ROW)


cdef inline uint64_t shift_cols(uint64_t cells, int dcol) noexcept nogil:
    return shift(cells, 8 * dcol)


cdef inline uint64_t spill_rows(uint64_t cells, int drow) noexcept nogil:
    """The cells one row on, of those that arrive in the next tile."""
    return shift(cells, -7 * drow) & (TOP_ROW if drow > 0 else BOTTOM_ROW)


cdef inline uint64_t spill_cols(uint64_t cells, int dcol) noexcept nogil:
    return shift(cells, -56 * dcol)


cdef inline uint64_t slide(uint64_t cells, uint64_t enterable, int bits) noexcept nogil:
    """Spread `cells` along lines of `enterable` cells, in strides of 1, 2 and 4 (Kogge-Stone)."""
    cells |= enterable & shift(cells, bits)
    enterable &= shift(enterable, bits)
    cells |= enterable & shift(cells, 2 * bits)
    enterable &= shift(enterable, 2 * bits)
    return cells | enterable & shift(cells, 4 * bits)


cdef inline uint64_t flood(uint64_t cells, uint64_t floor, int drow, int dcol) noexcept nogil:
    """All of `floor` that `cells` reach by the moves (drow, 0) and (0, dcol)."""
    while (shift_rows(cells, drow) | shift_cols(cells, dcol)) & floor & ~cells:
        cells = slide(cells, floor & shift_rows(~<uint64_t>0, drow), drow)
        cells = slide(cells, floor, 8 * dcol)
    return cells


cdef inline uint64_t reach_rows(uint64_t cells, int tiles, bint widen) noexcept nogil:
    """The cells one row on that lie so many tiles down: -1, 0 or 1. In the same tile they are
    `cells` themselves, and with `widen` those above and below."""
    if tiles:
        return spill_rows(cells, tiles)
    return cells | shift_rows(cells, 1) | shift_rows(cells, -1) if widen else cells


cdef inline uint64_t reach_cols(uint64_t cells, int tiles, bint widen) noexcept nogil:
    if tiles:
        return spill_cols(cells, tiles)
    return cells | shift_cols(cells, 1) | shift_cols(cells, -1) if widen else cells


cdef inline uint64_t fill(uint64_t cells, uint64_t floor, bint diagonals) noexcept nogil:
    """All of `floor` that `cells` reach by any moves."""
    cdef uint64_t before = 0
    while cells != before and cells != floor:
        before = cells
        cells = flood(flood(cells, floor, 1, 1), floor, -1, -1)
        if diagonals:
            cells = reach_cols(reach_rows(cells, 0, True), 0, True) & floor
    return cells
