# The level of each claimed cell of a tile, in a byte; and the distances that follow from it.
# The loops are in the forms that compilers turn into vectors.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport abs

from fastmaze._kernels.domain.bitboard cimport Bitboard, Tile
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, Point, tile_t
from fastmaze._kernels.domain.tile cimport SIDE, Bits, Columns, both, columns_of, differing
from fastmaze._kernels.support.bits cimport inlined


cdef extern from "stamps.h" nogil:
    ctypedef struct Stamps "fm_stamps":
        uint16_t at[8][16]
    void stamp "fm_stamp"(Stamps* stamps, Bits cells, uint8_t mark, bint avx2) noexcept

cdef enum:
    STAMP_LEVELS = 256

cdef struct Distances:  # of a tile's cells; 16 bits fill a vector with twice as many
    uint32_t least
    int16_t beyond[SIDE][SIDE]  # -1 where it is not known


cdef inline inlined write_tile(
    Bitboard* bitboard, tile_t index, const Stamps* stamps, uint32_t first_level, uint32_t* distance
) noexcept nogil:
    """Replace the -1 of each claimed cell. It then becomes a wall, so as to be written but once."""
    cdef Tile* tile = bitboard.tiles + index
    cdef Columns claimed = columns_of(differing(tile.unclaimed[0], tile.unclaimed[1]))
    tile.unclaimed[0] = tile.unclaimed[1] = both(tile.unclaimed[0], tile.unclaimed[1])
    cdef uint32_t width = bitboard.size.col
    cdef Point first = Point(SIDE * (index // width), SIDE * (index % width))
    cdef Point gap = Point(first.row - bitboard.origin.row, first.col - bitboard.origin.col)
    cdef Point corner = Point(first.row - bitboard.shift.row, first.col - bitboard.shift.col)
    cdef Point nearest = Point((SIDE - 1) * (gap.row < 0), (SIDE - 1) * (gap.col < 0))
    cdef Distances known
    known.least = abs(gap.row + nearest.row) + abs(gap.col + nearest.col) + 2 * first_level
    read_stamps(stamps, &claimed, nearest, &known)
    merge_tile(&known, corner, bitboard.grid, distance)


cdef inline inlined read_stamps(
    const Stamps* stamps, const Columns* claimed, Point nearest, Distances* known
) noexcept nogil:
    """`nearest` is the tile's corner on the side of the source; xor gives the gap to it."""
    cdef uint16_t across, rows, pair
    cdef int32_t row, col
    for col in range(SIDE):
        across, rows = col ^ nearest.col, claimed.at[col]
        for row in range(8):
            pair = stamps.at[row][col]
            known.beyond[row][col] = if_set(
                rows, row, across + (row ^ nearest.row) + 2 * (pair & 0xFF))
            known.beyond[row + 8][col] = if_set(
                rows, row + 8, across + (row + 8 ^ nearest.row) + 2 * (pair >> 8))


cdef inline int16_t if_set(uint16_t bits, int first, int16_t distance) noexcept nogil:
    return distance | -<int16_t>(<uint16_t>(bits & 1 << first) == 0)


cdef inline inlined merge_tile(
    const Distances* known, Point corner, const Grid* grid, uint32_t* distance
) noexcept nogil:
    """The part of the tile that lies in the grid."""
    cdef int32_t row, cols = grid.shape[COL]
    cdef int32_t first = max(-corner.col, 0), end = min(cols - corner.col, <int32_t>SIDE)
    cdef uint32_t* line
    for row in range(max(-corner.row, 0), min(grid.shape[ROW] - corner.row, <int32_t>SIDE)):
        line = distance + <size_t>(corner.row + row) * cols + (corner.col + first)
        if end - first == SIDE:  # compiled for the usual length too
            merge_line(known.least, known.beyond[row], SIDE, line)
        else:
            merge_line(known.least, known.beyond[row] + first, end - first, line)


cdef inline inlined merge_line(
    uint32_t least, const int16_t* beyond, size_t count, uint32_t* line
) noexcept nogil:
    cdef size_t col
    for col in range(count):
        line[col] &= least + beyond[col] | <int32_t>beyond[col] >> 31
