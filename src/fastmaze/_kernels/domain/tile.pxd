# Sets of cells within a tile of 16x16, as a bitboard of 256 bits. Directions are +1 or -1, and
# constant in the callers that matter, so each function comes to a few vector instructions.
#
#   lane:    0     1    ...   15      a 16-bit lane is a column, so a move down is a shift within
#   bit 0  (0,0) (0,1)      (0,15)    the lanes, and a move right is a shift of whole lanes
#   bit 1  (1,0) (1,1)      (1,15)

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.support.bits cimport count_bits, inlined


cdef extern from "square.h" nogil:
    ctypedef struct Bits "fm_square":
        pass
    Bits no_cells "fm_no_cells"() noexcept
    Bits both "fm_both"(Bits a, Bits b) noexcept
    Bits either "fm_either"(Bits a, Bits b) noexcept
    Bits differing "fm_differing"(Bits a, Bits b) noexcept
    Bits without "fm_without"(Bits a, Bits b) noexcept
    Bits column_sums "fm_column_sums"(Bits a, Bits b) noexcept
    bint has_any "fm_has_any"(Bits a) noexcept
    size_t is_empty "fm_is_empty"(Bits a) noexcept  # 0 or 1, in the form that is quickest to add
    # The cells so many rows or columns on, of those that stay in the tile.
    Bits shift_rows "fm_shift_rows"(Bits a, int rows) noexcept
    Bits shift_cols "fm_shift_cols"(Bits a, int cols) noexcept

cdef enum:
    SIDE = 16

cdef struct Columns:  # the same set, for looking at single cells
    uint16_t at[SIDE]


cdef inline Columns columns_of(Bits cells) noexcept nogil:
    cdef Columns columns
    memcpy(&columns, &cells, sizeof(Bits))
    return columns


cdef inline Bits cells_of(const Columns* columns) noexcept nogil:
    cdef Bits cells = no_cells()
    memcpy(&cells, columns, sizeof(Bits))
    return cells


cdef inline Bits in_each_column(uint16_t rows) noexcept nogil:
    cdef Columns columns
    cdef int col
    for col in range(SIDE):
        columns.at[col] = rows
    return cells_of(&columns)


cdef inline uint16_t column_of(const Bits* cells, size_t col) noexcept nogil:
    cdef uint16_t rows = 0
    memcpy(&rows, <const char*>cells + 2 * col, 2)
    return rows


cdef inline void set_open(Bits* cells, Point point, bint is_open) noexcept nogil:
    """In whichever tile `point` lies."""
    cdef char* column = <char*>cells + 2 * (point.col & SIDE - 1)
    cdef uint16_t rows = 0, row = 1 << (point.row & SIDE - 1)
    memcpy(&rows, column, 2)
    rows = rows & ~row | row * is_open
    memcpy(column, &rows, 2)


cdef inline Bits one_cell(Point point) noexcept nogil:
    cdef Bits cells = no_cells()
    set_open(&cells, point, True)
    return cells


cdef inline int count_quarter(Bits cells, int quarter) noexcept nogil:
    """The cells in four of the columns."""
    cdef uint64_t word = 0
    memcpy(&word, <char*>&cells + 8 * quarter, 8)
    return count_bits(word)


cdef inline Bits spill_rows(Bits cells, int drow) noexcept nogil:
    """The cells one row on, of those that arrive in the next tile."""
    return shift_rows(cells, (1 - SIDE) * drow)


cdef inline Bits spill_cols(Bits cells, int dcol) noexcept nogil:
    if dcol > 0:
        return shift_cols(cells, 1 - SIDE)
    return shift_cols(cells, SIDE - 1)


cdef inline inlined slide_down_or_up(Bits* cells, Bits floor, int drow) noexcept nogil:
    """Spread along the columns of `floor`, in strides of 1, 2, 4 and 8 (Kogge-Stone)."""
    cdef int power
    if drow > 0:  # a carry does it all at once
        cells[0] = either(cells[0], without(floor, column_sums(floor, cells[0])))
        return
    for power in range(4):
        cells[0] = either(cells[0], both(floor, shift_rows(cells[0], -(1 << power))))
        floor = both(floor, shift_rows(floor, -(1 << power)))


cdef inline inlined slide_sideways(Bits* cells, Bits floor, int dcol) noexcept nogil:
    cdef int power
    for power in range(4):
        cells[0] = either(cells[0], both(floor, shift_cols(cells[0], dcol * (1 << power))))
        floor = both(floor, shift_cols(floor, dcol * (1 << power)))


cdef inline inlined flood(Bits* cells, Bits floor, int drow, int dcol) noexcept nogil:
    """Add all of `floor` that `cells` reach by the moves (drow, 0) and (0, dcol)."""
    while has_any(both(either(shift_rows(cells[0], drow), shift_cols(cells[0], dcol)),
                       without(floor, cells[0]))):
        slide_down_or_up(cells, floor, drow)
        slide_sideways(cells, floor, dcol)
