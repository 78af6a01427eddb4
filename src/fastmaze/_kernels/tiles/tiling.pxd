# The grid as 16x16 tiles of bits, packed one block of tiles at a time as a search comes near.
#
# The tiles are shifted so that the start is the top left cell of its own: then, inside any tile,
# "toward the start" is one vertical and one horizontal direction. That is also why a Maze cannot
# keep them. A rim of wall tiles spares the search all bounds checks.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, ROW, Grid, Point, point_at
from fastmaze._kernels.model.query cimport Edit, Query, Terrain, edit_at, edit_count
from fastmaze._kernels.model.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport pack_columns
from fastmaze._kernels.support.scratch cimport BITS, STATES, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.tiles.bits cimport SIDE, Bits, no_cells, set_open


cdef enum:  # a block's tiles: larger ones pack more in vain, and smaller ones stall more searches
    BLOCK_HEIGHT = 2
    BLOCK_WIDTH = 8

cdef struct Tile:  # a search goes in levels; both pairs are indexed by a level's parity
    Bits unclaimed[2]  # the open cells that no level of this parity has claimed
    Bits seeds[2]      # the cells to spread from; not empty exactly while the tile is queued

cdef enum:  # where a tile lies from the start's
    ABOVE = 1
    LEFT = 2
    HOME_BAND = 4
    HOME_COLUMN = 8
    UNREADY = 16  # the blocks beside its own may not be packed yet

cdef struct Tiling:
    const Terrain* terrain
    Point shift             # a cell's place among the tiles is its (row, col) plus this
    Point home              # the start's place
    uint32_t width, height  # in tiles, rim included
    uint32_t blocks_across
    Tile* tiles
    uint8_t* sides          # of each tile: the flags above
    uint8_t* packed         # for each block, whether it is
    bint avx2


cdef inline Status lay_tiling(Tiling* tiling, const Query* query, Scratch* scratch) noexcept nogil:
    """Plan the tiles, and pack only the blocks that the query edits."""
    cdef const Grid* grid = &query.terrain.grid
    cdef Point start = point_at(grid, query.sources.at[0])
    tiling.terrain, tiling.avx2 = &query.terrain, scratch.avx2
    tiling.shift = Point(SIDE + (-start.row & SIDE - 1), SIDE + (-start.col & SIDE - 1))
    tiling.home = place_of(tiling, query.sources.at[0])
    tiling.height = (tiling.shift.row + grid.shape[ROW] - 1) // SIDE + 2
    tiling.width = (tiling.shift.col + grid.shape[COL] - 1) // SIDE + 2
    tiling.blocks_across = tiling.width // BLOCK_WIDTH + 1
    cdef uint64_t count = <uint64_t>tiling.width * tiling.height
    cdef size_t place, blocks = tiling.blocks_across * (tiling.height // BLOCK_HEIGHT + 1)
    tiling.tiles = <Tile*>reserve(scratch, BITS, count * sizeof(Tile))
    tiling.sides = <uint8_t*>reserve(scratch, STATES, count + blocks)
    if tiling.tiles == NULL or tiling.sides == NULL:
        return NO_MEMORY
    tiling.packed = tiling.sides + count
    memset(tiling.packed, False, blocks)
    for place in range(edit_count(query)):
        apply_edit(tiling, edit_at(query, place))
        if should_stop(scratch, 16):
            return INTERRUPTED
    return DONE


cdef inline Point place_of(const Tiling* tiling, int32_t cell) noexcept nogil:
    cdef Point point = point_at(&tiling.terrain.grid, cell)
    return Point(point.row + tiling.shift.row, point.col + tiling.shift.col)


cdef inline size_t tile_at(const Tiling* tiling, Point place) noexcept nogil:
    return <size_t>place.row // SIDE * tiling.width + <size_t>place.col // SIDE


cdef inline Tile* packed_tile(Tiling* tiling, Point place) noexcept nogil:
    pack_block(tiling, <uint32_t>place.row // (SIDE * BLOCK_HEIGHT),
               <uint32_t>place.col // (SIDE * BLOCK_WIDTH))
    return tiling.tiles + tile_at(tiling, place)


cdef inline void apply_edit(Tiling* tiling, Edit edit) noexcept nogil:
    cdef Point place = place_of(tiling, edit.cell)
    cdef Tile* tile = packed_tile(tiling, place)
    set_open(&tile.unclaimed[0], place, not edit.is_wall)
    set_open(&tile.unclaimed[1], place, not edit.is_wall)


cdef inline void pack_around(Tiling* tiling, uint32_t tile) noexcept nogil:
    """Make the block of `tile` ready, by packing the four beside it."""
    cdef uint32_t row = tile // tiling.width // BLOCK_HEIGHT
    cdef uint32_t col = tile % tiling.width // BLOCK_WIDTH
    pack_block(tiling, row - (row > 0), col)
    pack_block(tiling, row + ((row + 1) * BLOCK_HEIGHT < tiling.height), col)
    pack_block(tiling, row, col - (col > 0))
    pack_block(tiling, row, col + ((col + 1) * BLOCK_WIDTH < tiling.width))
    cdef uint32_t band
    cdef size_t place, width = min(<size_t>BLOCK_WIDTH, tiling.width - col * BLOCK_WIDTH)
    cdef uint8_t* sides
    for band in range(row * BLOCK_HEIGHT, min((row + 1) * BLOCK_HEIGHT, tiling.height)):
        sides = tiling.sides + band * tiling.width + col * BLOCK_WIDTH
        for place in range(width):
            sides[place] &= ~UNREADY


cdef inline void pack_block(Tiling* tiling, uint32_t row, uint32_t col) noexcept nogil:
    cdef uint8_t* packed = tiling.packed + <size_t>row * tiling.blocks_across + col
    cdef uint32_t band
    if not packed[0]:
        packed[0] = True
        for band in range(row * BLOCK_HEIGHT, min((row + 1) * BLOCK_HEIGHT, tiling.height)):
            pack_band(tiling, band, col * BLOCK_WIDTH, min((col + 1) * BLOCK_WIDTH, tiling.width))


cdef inline void pack_band(Tiling* tiling, int32_t band, int32_t first, int32_t end) noexcept nogil:
    """The tiles of one band, from column `first` up to `end`."""
    cdef Bits floors[BLOCK_WIDTH]
    cdef int32_t col, home_band = tiling.home.row // SIDE, home_col = tiling.home.col // SIDE
    cdef Tile* tiles = tiling.tiles + <size_t>band * tiling.width
    cdef uint8_t* sides = tiling.sides + <size_t>band * tiling.width
    cdef int side = UNREADY | ABOVE * (band < home_band) | HOME_BAND * (band == home_band)
    cdef Point corner = Point(SIDE * band - tiling.shift.row, SIDE * first - tiling.shift.col)
    read_floors(tiling.terrain, corner, end - first, floors, tiling.avx2)
    for col in range(first, end):
        tiles[col].unclaimed[0] = tiles[col].unclaimed[1] = floors[col - first]
        tiles[col].seeds[0] = tiles[col].seeds[1] = no_cells()
        sides[col] = side | LEFT * (col < home_col) | HOME_COLUMN * (col == home_col)


cdef inline void read_floors(
    const Terrain* terrain, Point corner, int32_t count, Bits* floors, bint avx2
) noexcept nogil:
    """The open cells of up to BLOCK_WIDTH tiles in a row, which may lie partly outside the grid."""
    cdef uint8_t converted[SIDE * SIDE * BLOCK_WIDTH]
    cdef Point inside = Point(max(corner.row, 0), max(corner.col, 0))
    cdef int32_t rows = min(corner.row + SIDE, terrain.grid.shape[ROW]) - inside.row
    cdef int32_t cols = min(corner.col + SIDE * count, terrain.grid.shape[COL]) - inside.col
    cdef int32_t tile
    cdef ByteRows view
    if rows <= 0 or cols < SIDE * count:
        for tile in range(count):
            floors[tile] = no_cells()
    if rows > 0 and cols > 0:
        view = view_rows(&terrain.walls, inside, rows, cols, converted, avx2)
        pack_columns(view.first, view.stride, rows, inside.row - corner.row, cols,
                     <uint8_t*>floors + 2 * (inside.col - corner.col), avx2)
