from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Vector, cell_t, coordinates, tile_t,
)
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.domain.tile cimport SIDE, Bits
from fastmaze._kernels.domain.walls cimport Walls
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Tile:  # a search goes in levels; both pairs are indexed by a level's parity
    Bits unclaimed[2]  # the open cells that no level of this parity has claimed
    Bits seeds[2]      # the cells to spread from; not empty exactly while the tile is queued

cdef enum:  # where a tile lies from the origin's
    ABOVE = 1
    LEFT = 2
    ORIGIN_BAND = 4
    ORIGIN_COLUMN = 8
    BEFORE = 16  # in an earlier layer
    ORIGIN_LAYER = 32
    UNREADY = 64  # the strips beside its own may not be packed yet

cdef struct Position:  # of a cell among the tiles; or, divided down, of a tile or a strip
    uint32_t layer, row, col

cdef struct Bitboard:
    const Grid* grid
    Walls walls
    Position shift   # a cell's position is its coordinates plus this
    Position origin
    Position size    # in tiles, rim included
    Position strips  # the same in strips
    size_t plane  # the tiles in a layer; 0 if there is only one
    Tile* tiles
    uint8_t* sides   # of each tile: the flags above
    uint8_t* packed  # for each strip, whether it is
    bint avx2

# Plan the tiles, and pack only the strips that the query edits.
cdef Status lay_bitboard(Bitboard* bitboard, const Query* query, Context* context) noexcept nogil

cdef Tile* packed_tile(Bitboard* bitboard, Position position) noexcept nogil

# Make the strip of `tile` ready, by packing those beside it.
cdef void pack_around(Bitboard* bitboard, tile_t tile) noexcept nogil

# The open cells of up to STRIP_WIDTH tiles in a row, which may lie partly outside the grid.
cdef void read_floors(
    const Walls* walls, const Grid* grid, Vector corner, int32_t count, Bits* floors, bint avx2
) noexcept nogil

# Whether the moves are the usual four or six, and the grid has a shape that pays.
cdef bint can_tile(const Query* query) noexcept nogil


cdef inline size_t volume(Position size) noexcept nogil:
    return <size_t>size.layer * size.row * size.col


cdef inline size_t index_in(Position size, Position position) noexcept nogil:
    return (<size_t>position.layer * size.row + position.row) * size.col + position.col


cdef inline Position position_of(const Bitboard* bitboard, cell_t cell) noexcept nogil:
    cdef Vector point = coordinates(bitboard.grid, cell)
    return Position(point.on[LAYER] + bitboard.shift.layer, point.on[ROW] + bitboard.shift.row,
                    point.on[COL] + bitboard.shift.col)


cdef inline tile_t tile_at(const Bitboard* bitboard, Position position) noexcept nogil:
    return <tile_t>index_in(
        bitboard.size, Position(position.layer, position.row // SIDE, position.col // SIDE))
