# A working form: the grid as 16x16 tiles of bits, packed a strip of tiles at a time as a search
# comes near.
#
# The "origin" is a route's start, or a flow's goal. The tiles are shifted so that it is the top
# left cell of its own. Then, inside any tile, "inward" (toward the origin) is one vertical and one
# horizontal direction. That is also why a Maze cannot keep the tiles.
#
#   +---------+---------+
#   |  -> v   |  <- v   |    the arrows are the inward moves
#   +---------o---------+    o is the origin
#   |  -> ^   |  <- ^   |
#   +---------+---------+
#
# A rim of wall tiles spares the search all bounds checks. In 3-D each layer has its own tiles, and
# there is a rim of layers too.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport Point, cell_count
from fastmaze._kernels.domain.moves cimport FOUR_MOVES, SIX_MOVES, MoveTable
from fastmaze._kernels.domain.query cimport Edit, Terrain, edit_at, edit_count
from fastmaze._kernels.domain.tile cimport no_cells, set_open
from fastmaze._kernels.domain.walls cimport ByteRows, contiguous_walls, flat_bytes, view_rows
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop
from fastmaze._kernels.support.pack cimport pack_columns


cdef enum:
    STRIP_WIDTH = 8  # tiles in a row; more would be packed in vain, and fewer in more stalls

cdef enum:
    LEAST_TILED_SIDE = 8     # on a thinner grid, the tiles would be mostly rim
    LEAST_TILED_CELLS = 512  # two tiles; BFS has crossed fewer cells before those are packed


cdef Status lay_bitboard(Bitboard* bitboard, const Query* query, Context* context) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Vector start = coordinates(grid, query.sources.at[0])
    cdef bint layered = grid.shape[LAYER] > 1
    bitboard.grid, bitboard.walls, bitboard.avx2 = grid, query.terrain.walls, context.avx2
    cdef const uint8_t* flat = NULL
    cdef Status status
    if layered and bitboard.walls.strides[LAYER] == bitboard.walls.itemsize:
        # In Fortran order, every cell of a strip would be in a cache line of its own.
        status = flat_bytes(&query.terrain.walls, grid, &flat, context)
        if status != DONE:
            return status
        bitboard.walls = contiguous_walls(flat, grid)
    bitboard.shift = Position(
        layered, SIDE + (-start.on[ROW] & SIDE - 1), SIDE + (-start.on[COL] & SIDE - 1))
    bitboard.origin = position_of(bitboard, query.sources.at[0])
    bitboard.size = Position(grid.shape[LAYER] + 2 * layered,
                             (bitboard.shift.row + grid.shape[ROW] - 1) // SIDE + 2,
                             (bitboard.shift.col + grid.shape[COL] - 1) // SIDE + 2)
    bitboard.strips = Position(
        bitboard.size.layer, bitboard.size.row, (bitboard.size.col - 1) // STRIP_WIDTH + 1)
    bitboard.plane = <size_t>bitboard.size.row * bitboard.size.col * layered
    cdef size_t i, count = volume(bitboard.size)
    bitboard.tiles = <Tile*>allocate(&context.arena, <uint64_t>count * sizeof(Tile))
    bitboard.sides = <uint8_t*>allocate(&context.arena, count + volume(bitboard.strips))
    if bitboard.tiles == NULL or bitboard.sides == NULL:
        return NO_MEMORY
    bitboard.packed = bitboard.sides + count
    memset(bitboard.packed, 0, volume(bitboard.strips))
    for i in range(edit_count(query)):
        apply_edit(bitboard, edit_at(query, i))
        if should_stop(context, 16):
            return INTERRUPTED
    return DONE


cdef Tile* packed_tile(Bitboard* bitboard, Position position) noexcept nogil:
    pack_strip(bitboard, position.layer, position.row // SIDE, position.col // (SIDE * STRIP_WIDTH))
    return bitboard.tiles + tile_at(bitboard, position)


cdef inline void apply_edit(Bitboard* bitboard, Edit edit) noexcept nogil:
    cdef Position position = position_of(bitboard, edit.cell)
    cdef Tile* tile = packed_tile(bitboard, position)
    set_open(&tile.unclaimed[0], Point(position.row, position.col), not edit.is_wall)
    set_open(&tile.unclaimed[1], Point(position.row, position.col), not edit.is_wall)


cdef void pack_around(Bitboard* bitboard, tile_t tile) noexcept nogil:
    cdef uint32_t band = tile // bitboard.size.col, col = tile % bitboard.size.col // STRIP_WIDTH
    cdef uint32_t layer = band // bitboard.size.row, row = band % bitboard.size.row
    pack_strip(bitboard, layer - 1, row, col)
    pack_strip(bitboard, layer + 1, row, col)
    pack_strip(bitboard, layer, row - 1, col)
    pack_strip(bitboard, layer, row + 1, col)
    pack_strip(bitboard, layer, row, col - 1)
    pack_strip(bitboard, layer, row, col + 1)
    cdef size_t i, width = min(<size_t>STRIP_WIDTH, bitboard.size.col - col * STRIP_WIDTH)
    cdef uint8_t* sides = bitboard.sides + index_in(
        bitboard.size, Position(layer, row, col * STRIP_WIDTH))
    for i in range(width):
        sides[i] &= ~UNREADY


cdef inline inlined pack_strip(
    Bitboard* bitboard, uint32_t layer, uint32_t row, uint32_t col
) noexcept nogil:
    """Unless it is packed already, or there is no such strip."""
    if layer >= bitboard.strips.layer or row >= bitboard.strips.row or col >= bitboard.strips.col:
        return
    cdef uint8_t* packed = bitboard.packed + index_in(bitboard.strips, Position(layer, row, col))
    if not packed[0]:
        packed[0] = True
        pack_tiles(bitboard, Position(layer, row, col * STRIP_WIDTH))


cdef inline void pack_tiles(Bitboard* bitboard, Position first) noexcept nogil:
    cdef Bits floors[STRIP_WIDTH]
    cdef Vector corner
    cdef Position origin = Position(
        bitboard.origin.layer, bitboard.origin.row // SIDE, bitboard.origin.col // SIDE)
    cdef uint32_t i, count = min(<uint32_t>STRIP_WIDTH, bitboard.size.col - first.col)
    cdef Tile* tiles = bitboard.tiles + index_in(bitboard.size, first)
    cdef uint8_t* sides = bitboard.sides + index_in(bitboard.size, first)
    cdef int side = (UNREADY | ABOVE * (first.row < origin.row)
                     | ORIGIN_BAND * (first.row == origin.row)
                     | BEFORE * (first.layer < origin.layer)
                     | ORIGIN_LAYER * (first.layer == origin.layer))
    corner.on[LAYER] = <int32_t>first.layer - <int32_t>bitboard.shift.layer
    corner.on[ROW] = <int32_t>(SIDE * first.row) - <int32_t>bitboard.shift.row
    corner.on[COL] = <int32_t>(SIDE * first.col) - <int32_t>bitboard.shift.col
    read_floors(&bitboard.walls, bitboard.grid, corner, count, floors, bitboard.avx2)
    for i in range(count):
        tiles[i].unclaimed[0] = tiles[i].unclaimed[1] = floors[i]
        tiles[i].seeds[0] = tiles[i].seeds[1] = no_cells()
        sides[i] = (side | LEFT * (first.col + i < origin.col)
                    | ORIGIN_COLUMN * (first.col + i == origin.col))


cdef void read_floors(
    const Walls* walls, const Grid* grid, Vector corner, int32_t count, Bits* floors, bint avx2
) noexcept nogil:
    cdef uint8_t converted[SIDE * SIDE * STRIP_WIDTH]
    cdef Vector inside = corner
    inside.on[ROW], inside.on[COL] = max(corner.on[ROW], 0), max(corner.on[COL], 0)
    cdef int32_t rows = min(corner.on[ROW] + SIDE, grid.shape[ROW]) - inside.on[ROW]
    cdef int32_t cols = min(corner.on[COL] + SIDE * count, grid.shape[COL]) - inside.on[COL]
    cdef bint overlaps = rows > 0 and cols > 0 and 0 <= corner.on[LAYER] < grid.shape[LAYER]
    cdef int32_t tile
    cdef ByteRows view
    if not overlaps or cols < SIDE * count:
        for tile in range(count):
            floors[tile] = no_cells()
    if overlaps:
        view = view_rows(walls, inside, rows, cols, converted, avx2)
        pack_columns(view.first, view.stride, rows, inside.on[ROW] - corner.on[ROW], cols,
                     <uint8_t*>floors + 2 * (inside.on[COL] - corner.on[COL]), avx2)


cdef bint can_tile(const Query* query) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveTable* table = terrain.table
    cdef bint is_flat = terrain.grid.shape[LAYER] == 1
    return ((table.pattern == SIX_MOVES or (is_flat and table.pattern == FOUR_MOVES))
            and min(terrain.grid.shape[ROW], terrain.grid.shape[COL]) >= LEAST_TILED_SIDE
            and cell_count(&terrain.grid) >= LEAST_TILED_CELLS)
