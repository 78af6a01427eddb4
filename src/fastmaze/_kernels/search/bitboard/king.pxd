# King's moves that ignore corners. Here no move is free, so a level is one step of plain
# breadth-first search from the goal. Neighbours may then share a level, so a cell's two `unclaimed`
# bits hold its level modulo 3. That leaves no value for a wall, so the floor is kept apart.

from libc.stdint cimport uint32_t

from fastmaze._kernels.domain.bitboard cimport UNREADY, Bitboard, Tile, pack_around
from fastmaze._kernels.domain.grid cimport tile_t
from fastmaze._kernels.domain.tile cimport (
    Bits, both, either, has_any, no_cells, shift_cols, shift_rows, spill_cols, spill_rows, without,
)
from fastmaze._kernels.search.bitboard.levels cimport Levels, seed
from fastmaze._kernels.support.bits cimport inlined


cdef inline inlined visit_next_as_king(
    Levels* levels, Bitboard* bitboard, uint32_t level, Bits* claimed
) noexcept nogil:
    cdef Tile* tile = levels.current.head[0]
    cdef size_t other = levels.parity ^ 1
    cdef Py_ssize_t width = bitboard.size.col
    levels.current.head += 1
    if bitboard.sides[tile - bitboard.tiles] & UNREADY:
        pack_around(bitboard, <tile_t>(tile - bitboard.tiles))
    cdef Bits cells = both(tile.seeds[levels.parity], both(tile.unclaimed[0], tile.unclaimed[1]))
    tile.seeds[levels.parity], claimed[0] = no_cells(), cells
    if not level % 3 & 1:
        tile.unclaimed[0] = without(tile.unclaimed[0], cells)
    if not level % 3 & 2:
        tile.unclaimed[1] = without(tile.unclaimed[1], cells)

    cdef Bits wide = either(cells, either(shift_cols(cells, 1), shift_cols(cells, -1)))
    cdef Bits tall = either(cells, either(shift_rows(cells, 1), shift_rows(cells, -1)))
    seed(&levels.following, other, tile,
         either(wide, either(shift_rows(wide, 1), shift_rows(wide, -1))))
    seed(&levels.following, other, tile + 1, spill_cols(tall, 1))
    seed(&levels.following, other, tile + width, spill_rows(wide, 1))
    seed(&levels.following, other, tile - 1, spill_cols(tall, -1))
    seed(&levels.following, other, tile - width, spill_rows(wide, -1))
    cdef int down, right
    cdef Bits rims = either(spill_cols(cells, 1), spill_cols(cells, -1))
    if has_any(either(spill_rows(rims, 1), spill_rows(rims, -1))):  # in a corner of the tile
        for down in range(-1, 2, 2):
            for right in range(-1, 2, 2):
                seed(&levels.following, other, tile + down * width + right,
                     spill_rows(spill_cols(cells, right), down))
