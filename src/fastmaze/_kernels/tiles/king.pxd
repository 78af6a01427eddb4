# King's moves that ignore corners, on the same tiles. Here no move is free, so a level is one step
# of plain breadth-first search from the goal. Neighbours may then share a level, so a cell's two
# `unclaimed` bits note its level modulo 3; and as that leaves none for a wall, the floor is kept.

from libc.stdint cimport int32_t, uint32_t

from fastmaze._kernels.model.grid cimport COL, Route
from fastmaze._kernels.model.moves cimport COMPASS
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop_at
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status
from fastmaze._kernels.tiles.bits cimport (
    SIDE, Bits, both, columns_of, either, has_any, no_cells, shift_cols, shift_rows, spill_cols,
    spill_rows, without,
)
from fastmaze._kernels.tiles.levels cimport Levels, seed
from fastmaze._kernels.tiles.tiling cimport UNREADY, Place, Tile, Tiling, pack_around, tile_at


cdef inline inlined visit_next_as_king(
    Levels* levels, Tiling* tiling, uint32_t level, Bits* claimed
) noexcept nogil:
    cdef Tile* tile = levels.current.head[0]
    cdef size_t other = levels.parity ^ 1
    cdef Py_ssize_t width = tiling.size.col
    levels.current.head += 1
    if tiling.sides[tile - tiling.tiles] & UNREADY:
        pack_around(tiling, <uint32_t>(tile - tiling.tiles))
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


cdef inline Status walk_as_king(
    const Tiling* tiling, Route* route, Scratch* scratch
) noexcept nogil:
    """Fill in `route.length` cells, always taking the first move that gets closer to the goal."""
    cdef Place there, here = tiling.home
    cdef int32_t cols = tiling.terrain.grid.shape[COL]
    cdef size_t place
    cdef int move
    for place in range(route.length):
        route.cells[place] = (here.row - tiling.shift.row) * cols + here.col - tiling.shift.col
        for move in range(8 if place + 1 < route.length else 0):
            there = Place(0, here.row + COMPASS[move][0], here.col + COMPASS[move][1])
            if note_at(tiling, there) == (route.length - place - 2) % 3:
                here = there
                break
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline size_t note_at(const Tiling* tiling, Place place) noexcept nogil:
    """The level modulo 3; or more for a wall or an unclaimed cell."""
    cdef size_t tile = tile_at(tiling, place)
    return (has_cell(&tiling.tiles[tile].unclaimed[0], place)
            + 2 * has_cell(&tiling.tiles[tile].unclaimed[1], place)
            + 4 * (not has_cell(&tiling.floors[tile], place)))


cdef inline bint has_cell(const Bits* cells, Place place) noexcept nogil:
    return columns_of(cells[0]).at[place.col % SIDE] >> place.row % SIDE & 1
