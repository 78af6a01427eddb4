# The grid as 16x16 tiles of bits, packed one block of tiles at a time as a search comes near.
#
# "Home" is a route's start, or a flow's goal. The tiles are shifted so that it is the top left cell
# of its own: then, inside any tile, homeward is one vertical and one horizontal direction. That is
# also why a Maze cannot keep them. A rim of wall tiles spares the search all bounds checks. In 3-D
# each layer has its own tiles, and there is a rim of layers too.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.model.grid cimport COL, LAYER, ROW, Grid, Point, Vector, coordinates
from fastmaze._kernels.model.moves cimport EIGHT_MOVES
from fastmaze._kernels.model.query cimport Edit, Query, Terrain, edit_at, edit_count
from fastmaze._kernels.model.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport pack_columns
from fastmaze._kernels.support.scratch cimport BITS, STATES, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.tiles.bits cimport SIDE, Bits, no_cells, set_open


cdef enum:
    BLOCK_WIDTH = 8  # tiles in a row; more would be packed in vain, and fewer in more stalls

cdef struct Tile:  # a search goes in levels; both pairs are indexed by a level's parity
    Bits unclaimed[2]  # the open cells that no level of this parity has claimed
    Bits seeds[2]      # the cells to spread from; not empty exactly while the tile is queued

cdef enum:  # where a tile lies from home's
    ABOVE = 1
    LEFT = 2
    HOME_BAND = 4
    HOME_COLUMN = 8
    BEFORE = 16  # in an earlier layer
    HOME_LAYER = 32
    UNREADY = 64  # the blocks beside its own may not be packed yet
    STAMPED = 128  # field.pxd has yet to write out its stamps

cdef struct Place:  # of a cell among the tiles; or, divided down, of a tile or a block
    uint32_t layer, row, col

cdef struct Tiling:
    const Terrain* terrain
    Place shift   # a cell's place is its coordinates plus this
    Place home
    Place size    # in tiles, rim included
    Place blocks  # the same in blocks
    size_t plane  # the tiles in a layer; 0 if there is only one
    Tile* tiles
    Bits* floors     # each tile's open cells, for king.pxd alone; otherwise NULL
    uint8_t* sides   # of each tile: the flags above
    uint8_t* packed  # for each block, whether it is
    bint avx2


cdef inline Status lay_tiling(Tiling* tiling, const Query* query, Scratch* scratch) noexcept nogil:
    """Plan the tiles, and pack only the blocks that the query edits."""
    cdef const Grid* grid = &query.terrain.grid
    cdef Vector start = coordinates(grid, query.sources.at[0])
    cdef bint layered = grid.shape[LAYER] > 1
    tiling.terrain, tiling.avx2 = &query.terrain, scratch.avx2
    tiling.shift = Place(
        layered, SIDE + (-start.on[ROW] & SIDE - 1), SIDE + (-start.on[COL] & SIDE - 1))
    tiling.home = place_of(tiling, query.sources.at[0])
    tiling.size = Place(grid.shape[LAYER] + 2 * layered,
                        (tiling.shift.row + grid.shape[ROW] - 1) // SIDE + 2,
                        (tiling.shift.col + grid.shape[COL] - 1) // SIDE + 2)
    tiling.blocks = Place(
        tiling.size.layer, tiling.size.row, (tiling.size.col - 1) // BLOCK_WIDTH + 1)
    tiling.plane = <size_t>tiling.size.row * tiling.size.col * layered
    cdef size_t place, count = volume(tiling.size)
    cdef bint is_king = query.terrain.table.pattern == EIGHT_MOVES
    tiling.tiles = <Tile*>reserve(
        scratch, BITS, <uint64_t>count * (sizeof(Tile) + is_king * sizeof(Bits)))
    tiling.sides = <uint8_t*>reserve(scratch, STATES, count + volume(tiling.blocks))
    if tiling.tiles == NULL or tiling.sides == NULL:
        return NO_MEMORY
    tiling.floors = <Bits*>(tiling.tiles + count) if is_king else NULL
    tiling.packed = tiling.sides + count
    memset(tiling.sides, 0, count + volume(tiling.blocks))  # nothing is STAMPED or packed yet
    for place in range(edit_count(query)):
        apply_edit(tiling, edit_at(query, place))
        if should_stop(scratch, 16):
            return INTERRUPTED
    return DONE


cdef inline size_t volume(Place size) noexcept nogil:
    return <size_t>size.layer * size.row * size.col


cdef inline size_t index_in(Place size, Place place) noexcept nogil:
    return (<size_t>place.layer * size.row + place.row) * size.col + place.col


cdef inline Place place_of(const Tiling* tiling, int32_t cell) noexcept nogil:
    cdef Vector point = coordinates(&tiling.terrain.grid, cell)
    return Place(point.on[LAYER] + tiling.shift.layer, point.on[ROW] + tiling.shift.row,
                 point.on[COL] + tiling.shift.col)


cdef inline size_t tile_at(const Tiling* tiling, Place place) noexcept nogil:
    return index_in(tiling.size, Place(place.layer, place.row // SIDE, place.col // SIDE))


cdef inline Tile* packed_tile(Tiling* tiling, Place place) noexcept nogil:
    pack_block(tiling, place.layer, place.row // SIDE, place.col // (SIDE * BLOCK_WIDTH))
    return tiling.tiles + tile_at(tiling, place)


cdef inline void apply_edit(Tiling* tiling, Edit edit) noexcept nogil:
    cdef Place place = place_of(tiling, edit.cell)
    cdef Tile* tile = packed_tile(tiling, place)
    set_open(&tile.unclaimed[0], Point(place.row, place.col), not edit.is_wall)
    set_open(&tile.unclaimed[1], Point(place.row, place.col), not edit.is_wall)
    if tiling.floors != NULL:
        tiling.floors[tile - tiling.tiles] = tile.unclaimed[0]


cdef inline void pack_around(Tiling* tiling, uint32_t tile) noexcept nogil:
    """Make the block of `tile` ready, by packing those beside it."""
    cdef uint32_t band = tile // tiling.size.col, col = tile % tiling.size.col // BLOCK_WIDTH
    cdef uint32_t layer = band // tiling.size.row, row = band % tiling.size.row
    pack_block(tiling, layer - 1, row, col)
    pack_block(tiling, layer + 1, row, col)
    pack_block(tiling, layer, row - 1, col)
    pack_block(tiling, layer, row + 1, col)
    pack_block(tiling, layer, row, col - 1)
    pack_block(tiling, layer, row, col + 1)
    cdef uint32_t corner
    for corner in range(4 if tiling.floors != NULL else 0):
        pack_block(tiling, layer, row - 1 + corner // 2 * 2, col - 1 + corner % 2 * 2)
    cdef size_t place, width = min(<size_t>BLOCK_WIDTH, tiling.size.col - col * BLOCK_WIDTH)
    cdef uint8_t* sides = tiling.sides + index_in(tiling.size, Place(layer, row, col * BLOCK_WIDTH))
    for place in range(width):
        sides[place] &= ~UNREADY


cdef inline inlined pack_block(
    Tiling* tiling, uint32_t layer, uint32_t row, uint32_t col
) noexcept nogil:
    """Unless it is packed already, or there is no such block."""
    if layer >= tiling.blocks.layer or row >= tiling.blocks.row or col >= tiling.blocks.col:
        return
    cdef uint8_t* packed = tiling.packed + index_in(tiling.blocks, Place(layer, row, col))
    if not packed[0]:
        packed[0] = True
        pack_tiles(tiling, Place(layer, row, col * BLOCK_WIDTH))


cdef inline void pack_tiles(Tiling* tiling, Place first) noexcept nogil:
    cdef Bits floors[BLOCK_WIDTH]
    cdef Vector corner
    cdef Place home = Place(tiling.home.layer, tiling.home.row // SIDE, tiling.home.col // SIDE)
    cdef uint32_t place, count = min(<uint32_t>BLOCK_WIDTH, tiling.size.col - first.col)
    cdef Tile* tiles = tiling.tiles + index_in(tiling.size, first)
    cdef uint8_t* sides = tiling.sides + index_in(tiling.size, first)
    cdef int side = (UNREADY | ABOVE * (first.row < home.row) | HOME_BAND * (first.row == home.row)
                     | BEFORE * (first.layer < home.layer)
                     | HOME_LAYER * (first.layer == home.layer))
    corner.on[LAYER] = <int32_t>first.layer - <int32_t>tiling.shift.layer
    corner.on[ROW] = <int32_t>(SIDE * first.row) - <int32_t>tiling.shift.row
    corner.on[COL] = <int32_t>(SIDE * first.col) - <int32_t>tiling.shift.col
    read_floors(tiling.terrain, corner, count, floors, tiling.avx2)
    if tiling.floors != NULL:
        memcpy(tiling.floors + (tiles - tiling.tiles), floors, count * sizeof(Bits))
    for place in range(count):
        tiles[place].unclaimed[0] = tiles[place].unclaimed[1] = floors[place]
        tiles[place].seeds[0] = tiles[place].seeds[1] = no_cells()
        sides[place] = (side | LEFT * (first.col + place < home.col)
                        | HOME_COLUMN * (first.col + place == home.col))


cdef inline void read_floors(
    const Terrain* terrain, Vector corner, int32_t count, Bits* floors, bint avx2
) noexcept nogil:
    """The open cells of up to BLOCK_WIDTH tiles in a row, which may lie partly outside the grid."""
    cdef uint8_t converted[SIDE * SIDE * BLOCK_WIDTH]
    cdef Vector inside = corner
    inside.on[ROW], inside.on[COL] = max(corner.on[ROW], 0), max(corner.on[COL], 0)
    cdef int32_t rows = min(corner.on[ROW] + SIDE, terrain.grid.shape[ROW]) - inside.on[ROW]
    cdef int32_t cols = min(corner.on[COL] + SIDE * count, terrain.grid.shape[COL]) - inside.on[COL]
    cdef bint overlaps = rows > 0 and cols > 0 and 0 <= corner.on[LAYER] < terrain.grid.shape[LAYER]
    cdef int32_t tile
    cdef ByteRows view
    if not overlaps or cols < SIDE * count:
        for tile in range(count):
            floors[tile] = no_cells()
    if overlaps:
        view = view_rows(&terrain.walls, inside, rows, cols, converted, avx2)
        pack_columns(view.first, view.stride, rows, inside.on[ROW] - corner.on[ROW], cols,
                     <uint8_t*>floors + 2 * (inside.on[COL] - corner.on[COL]), avx2)
