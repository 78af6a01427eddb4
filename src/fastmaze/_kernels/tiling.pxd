# The grid as 8x8 tiles of bits, packed one band of tiles at a time as a search comes near.
#
# The tiles are shifted so that the start is the top left cell of its own: then, inside any tile,
# "toward the start" is one vertical and one horizontal direction. A rim of wall tiles spares the
# search all bounds checks.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.bits cimport load_word
from fastmaze._kernels.pack cimport pack_columns
from fastmaze._kernels.scratch cimport BITS, STATES, STEPS, Scratch, reserve
from fastmaze._kernels.types cimport Grid, Point


cdef struct Tile:  # a search goes in levels; both pairs are indexed by a level's parity
    uint64_t unclaimed[2]  # the open cells that no level of this parity has claimed
    uint64_t seeds[2]      # the cells to spread from; not 0 exactly while the tile is queued

cdef enum:  # where a tile lies from the start's
    ABOVE = 1
    LEFT = 2
    HOME_BAND = 4
    HOME_COLUMN = 8
    FRINGE = 16  # the band above or below may not be packed yet

cdef struct Tiling:
    Grid grid
    Point shift            # a cell's place among the tiles is its (row, col) plus this
    Point home             # the start's place
    size_t width, height   # in tiles, rim included
    size_t packed_from, packed_to  # the tiles that are ready, always whole bands
    Tile* tiles
    uint8_t* sides         # of each tile: the flags above
    uint8_t* strip         # one band's bits
    bint avx2


cdef inline bint lay_tiling(
    Tiling* tiling, const Grid* grid, Point start, Scratch* scratch
) noexcept nogil:
    """Plan the tiles and pack none. False if memory ran out."""
    tiling.grid = grid[0]
    tiling.shift = Point(8 + (-start.row & 7), 8 + (-start.col & 7))
    tiling.home = place_of(tiling, start)
    tiling.height = (tiling.shift.row + grid.rows + 15) >> 3
    tiling.width = (tiling.shift.col + grid.cols + 15) >> 3
    cdef uint64_t count = tiling.width * tiling.height
    tiling.tiles = <Tile*>reserve(scratch, BITS, count * sizeof(Tile))
    tiling.sides = <uint8_t*>reserve(scratch, STATES, count)
    tiling.strip = <uint8_t*>reserve(scratch, STEPS, 8 * tiling.width)
    tiling.avx2 = scratch.avx2
    return tiling.tiles != NULL and tiling.sides != NULL and tiling.strip != NULL


cdef inline Point place_of(const Tiling* tiling, Point cell) noexcept nogil:
    return Point(cell.row + tiling.shift.row, cell.col + tiling.shift.col)


cdef inline size_t tile_at(const Tiling* tiling, Point place) noexcept nogil:
    return (place.row >> 3) * tiling.width + (place.col >> 3)


cdef inline int bit_at(Point place) noexcept nogil:
    return 8 * (place.col & 7) + (place.row & 7)


cdef inline void pack_first(Tiling* tiling, Point place) noexcept nogil:
    tiling.packed_from = tiling.packed_to = (place.row >> 3) * tiling.width
    memset(tiling.strip, 0, 8 * tiling.width)
    pack_around(tiling, tile_at(tiling, place))


cdef inline size_t pack_around(Tiling* tiling, size_t tile) noexcept nogil:
    """Make sure that the bands above and below `tile` are ready. Returns the tiles packed."""
    cdef size_t before = tiling.packed_to - tiling.packed_from
    while tile < tiling.packed_from + tiling.width:
        tiling.packed_from -= tiling.width
        pack_band(tiling, tiling.packed_from)
    while tile + tiling.width >= tiling.packed_to:
        pack_band(tiling, tiling.packed_to)
        tiling.packed_to += tiling.width
    cdef uint8_t* sides = tiling.sides + tile - <unsigned>tile % <unsigned>tiling.width
    cdef size_t col, width = tiling.width
    for col in range(width):
        sides[col] &= ~FRINGE
    return tiling.packed_to - tiling.packed_from - before


cdef inline void pack_band(Tiling* tiling, size_t first_tile) noexcept nogil:
    cdef size_t col, width = tiling.width, cols = tiling.grid.cols
    cdef int32_t band = <int32_t>(<unsigned>first_tile // <unsigned>width)
    cdef int32_t top = 8 * band - tiling.shift.row
    cdef int32_t first_row = max(top, 0), end_row = min(top + 8, tiling.grid.rows)
    cdef Tile* tiles = tiling.tiles + first_tile
    cdef uint8_t* strip = tiling.strip
    if first_row >= end_row:
        memset(tiles, 0, width * sizeof(Tile))
        return
    pack_columns(tiling.grid.walls + first_row * cols, cols, end_row - first_row, first_row - top,
                 cols, strip + tiling.shift.col, tiling.avx2)
    for col in range(width):
        tiles[col].unclaimed[0] = tiles[col].unclaimed[1] = load_word(strip + 8 * col)
        tiles[col].seeds[0] = tiles[col].seeds[1] = 0

    cdef size_t home = tiling.home.col >> 3
    cdef int32_t home_band = tiling.home.row >> 3
    cdef int side = FRINGE | (ABOVE if band < home_band else HOME_BAND if band == home_band else 0)
    cdef uint8_t* sides = tiling.sides + first_tile
    memset(sides, side | LEFT, home)
    memset(sides + home, side, width - home)
    sides[home] |= HOME_COLUMN
