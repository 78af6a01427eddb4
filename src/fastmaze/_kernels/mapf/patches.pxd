# A graph of the four moves, as 8x8 patches of bits, so that a search moves 64 cells at once. Bit
# `8 * col + row` of a word is the cell (row, col). Opposite edges always lie beside each other:
# where they do not wrap, no move crosses.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, Point
from fastmaze._kernels.domain.moves cimport COMPASS


cdef extern from "<stdint.h>":
    const uint64_t TOP_ROW "UINT64_C(0x0101010101010101)"
    const uint64_t BOTTOM_ROW "UINT64_C(0x8080808080808080)"

cdef enum:
    RIGHT, DOWN, LEFT, UP, MOVES  # as in COMPASS

cdef struct Patch:
    uint64_t leaving[MOVES]  # the cells from which each move may be made
    int32_t beside[MOVES]    # the patch that it leads to
    uint8_t span[MOVES]      # the last row or column, of whichever of the two is above or left
    Point corner

cdef struct Progress:  # of a search, in one patch
    uint64_t seeds         # the cells to spread from; not 0 exactly while the patch is queued
    uint64_t seen, before  # up to this level, and up to the last
    uint64_t closer[MOVES]


cdef inline uint64_t shift(uint64_t cells, int bits) noexcept nogil:
    return cells << bits if bits > 0 else cells >> -bits


cdef inline uint64_t rows_on(uint64_t cells, int drow) noexcept nogil:
    """The cells one row on, of those that stay in the patch."""
    return shift(cells, drow) & ~(TOP_ROW if drow > 0 else BOTTOM_ROW)


cdef inline uint64_t cols_on(uint64_t cells, int dcol) noexcept nogil:
    return shift(cells, 8 * dcol)


cdef inline uint64_t slide(uint64_t cells, uint64_t enterable, int bits) noexcept nogil:
    """Spread `cells` along lines of `enterable` cells, in strides of 1, 2 and 4 (Kogge-Stone)."""
    cells |= enterable & shift(cells, bits)
    enterable &= shift(enterable, bits)
    cells |= enterable & shift(cells, 2 * bits)
    enterable &= shift(enterable, 2 * bits)
    return cells | enterable & shift(cells, 4 * bits)


cdef inline int reverse(int move) noexcept nogil:
    return move ^ 2


cdef inline int32_t patches_along(int32_t side) noexcept nogil:
    return (side - 1) // 8 + 1


cdef inline size_t patch_count(const Grid* grid) noexcept nogil:
    return <size_t>patches_along(grid.shape[ROW]) * patches_along(grid.shape[COL])


cdef inline int32_t patch_at(const Grid* grid, Point point) noexcept nogil:
    return (point.row >> 3) * patches_along(grid.shape[COL]) + (point.col >> 3)


cdef inline int place_in_patch(Point point) noexcept nogil:
    return 8 * (point.col & 7) + (point.row & 7)


cdef inline uint64_t bit_of(Point point) noexcept nogil:
    return <uint64_t>1 << place_in_patch(point)


cdef inline void lay_patches(Patch* patches, const Grid* grid) noexcept nogil:
    """All but `leaving`."""
    cdef int32_t number, rows = grid.shape[ROW], cols = grid.shape[COL]
    cdef int32_t across = patches_along(cols)
    cdef int32_t top, left, bottom, right, above, before
    cdef Patch* patch
    for number in range(<int32_t>patch_count(grid)):
        patch, top, left = patches + number, number // across * 8, number % across * 8
        bottom, right = min(top + 7, rows - 1), min(left + 7, cols - 1)
        above, before = (top + rows - 1) % rows, (left + cols - 1) % cols
        patch.corner = Point(top, left)
        patch.beside[RIGHT] = patch_at(grid, Point(top, (right + 1) % cols))
        patch.beside[DOWN] = patch_at(grid, Point((bottom + 1) % rows, left))
        patch.beside[LEFT] = patch_at(grid, Point(top, before))
        patch.beside[UP] = patch_at(grid, Point(above, left))
        patch.span[RIGHT], patch.span[DOWN] = right & 7, bottom & 7
        patch.span[LEFT], patch.span[UP] = before & 7, above & 7


cdef inline void toggle_moves(
    Patch* patches, const Grid* grid, Point point, uint64_t moves
) noexcept nogil:
    cdef Patch* patch = patches + patch_at(grid, point)
    cdef int move
    for move in range(MOVES):
        patch.leaving[move] ^= (moves >> move & 1) << place_in_patch(point)


cdef inline uint64_t behind(uint64_t cells, int move) noexcept nogil:
    """The cells of the same patch from which `move` lands on these, walls aside."""
    if COMPASS[move][0]:
        return rows_on(cells, -COMPASS[move][0])
    return cols_on(cells, -COMPASS[move][1])


cdef inline uint64_t behind_edge(const Patch* patch, uint64_t cells, int move) noexcept nogil:
    """The same for `cells` of the patch that `move` leads to."""
    if move == RIGHT:
        return (cells & 0xFF) << 8 * patch.span[move]
    if move == DOWN:
        return (cells & TOP_ROW) << patch.span[move]
    if move == LEFT:
        return cells >> 8 * patch.span[move]
    return cells >> patch.span[move] & TOP_ROW
