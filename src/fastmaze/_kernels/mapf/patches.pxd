# A graph whose moves all lead to adjacent cells, as 8x8 patches of bits, so that a search moves 64
# cells at once. Bit `8 * col + row` of a word is the cell (row, col). Opposite edges always lie
# beside each other: where they do not wrap, no move crosses.
#
# A direction is a place in COMPASS. Each patch is followed in memory by a lane for each of the four
# straight directions, and by four more if any move is diagonal:
#
#   [ patch 0 | right | down | left | up ][ patch 1 | right | ...

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, Point
from fastmaze._kernels.domain.moves cimport COMPASS


cdef extern from "<stdint.h>":
    const uint64_t TOP_ROW "UINT64_C(0x0101010101010101)"
    const uint64_t BOTTOM_ROW "UINT64_C(0x8080808080808080)"

cdef enum:
    RIGHT, DOWN, LEFT, UP, DOWN_RIGHT, DOWN_LEFT, UP_LEFT, UP_RIGHT, DIRECTIONS
    STRAIGHTS = 4

cdef struct Progress:  # of a search, in one patch; all 0 between searches
    uint64_t seeds         # the cells to spread from; not 0 exactly while the patch is queued
    uint64_t seen, before  # up to this level, and up to the last
    uint64_t latest        # the cells of the last level, if they have more to offer

cdef struct Patch:
    Progress progress
    int32_t beside[STRAIGHTS]  # the patch that each direction leads to
    uint8_t span[STRAIGHTS]    # the last row or column, of whichever of the two is above or left
    Point corner

cdef struct Lane:
    uint64_t leaving  # the cells from which a move may be made in this direction
    uint64_t closer   # those from which it leads closer; 0 between searches

cdef struct Patches:
    char* data
    int directions  # 4 or 8; or 0 if some move is too long for patches


cdef inline size_t patch_size(int directions) noexcept nogil:
    return sizeof(Patch) + directions * sizeof(Lane)


cdef inline Patch* patch_of(Patches patches, int32_t number) noexcept nogil:
    return <Patch*>(patches.data + number * patch_size(patches.directions))


cdef inline Lane* lanes_of(const Patch* patch) noexcept nogil:
    return <Lane*>(patch + 1)


cdef inline int reverse(int direction) noexcept nogil:
    return direction ^ 2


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


cdef inline void lay_patches(Patches patches, const Grid* grid) noexcept nogil:
    """All but the lanes."""
    cdef int32_t number, rows = grid.shape[ROW], cols = grid.shape[COL]
    cdef int32_t across = patches_along(cols)
    cdef int32_t top, left, bottom, right, above, before
    cdef Patch* patch
    for number in range(<int32_t>patch_count(grid)):
        patch, top, left = patch_of(patches, number), number // across * 8, number % across * 8
        bottom, right = min(top + 7, rows - 1), min(left + 7, cols - 1)
        above, before = (top + rows - 1) % rows, (left + cols - 1) % cols
        patch.corner = Point(top, left)
        patch.beside[RIGHT] = patch_at(grid, Point(top, (right + 1) % cols))
        patch.beside[DOWN] = patch_at(grid, Point((bottom + 1) % rows, left))
        patch.beside[LEFT] = patch_at(grid, Point(top, before))
        patch.beside[UP] = patch_at(grid, Point(above, left))
        patch.span[RIGHT], patch.span[DOWN] = right & 7, bottom & 7
        patch.span[LEFT], patch.span[UP] = before & 7, above & 7


cdef inline uint64_t shift(uint64_t cells, int bits) noexcept nogil:
    return cells << bits if bits > 0 else cells >> -bits


cdef inline int bits_along(int direction) noexcept nogil:
    return 8 * COMPASS[direction][1] + COMPASS[direction][0]


cdef inline uint64_t rows_on(uint64_t cells, int drow) noexcept nogil:
    return shift(cells, drow) & ~(TOP_ROW if drow > 0 else BOTTOM_ROW) if drow else cells


cdef inline uint64_t inside(uint64_t cells, int direction) noexcept nogil:
    """The cells one step on, of those that stay in the patch."""
    return rows_on(shift(cells, 8 * COMPASS[direction][1]), COMPASS[direction][0])


cdef inline uint64_t beyond(
    const Patch* patch, uint64_t cells, int direction, int down, int right
) noexcept nogil:
    """The same for those that enter the patch that lies `down` and `right` of it, each -1 to 1."""
    cdef int drow = COMPASS[direction][0], dcol = COMPASS[direction][1]
    if down not in (0, drow) or right not in (0, dcol):
        return 0
    if right > 0:
        cells >>= 8 * patch.span[RIGHT]
    elif right < 0:
        cells = (cells & 0xFF) << 8 * patch.span[LEFT]
    else:
        cells = shift(cells, 8 * dcol)
    if down > 0:
        return cells >> patch.span[DOWN] & TOP_ROW
    return (cells & TOP_ROW) << patch.span[UP] if down < 0 else rows_on(cells, drow)
