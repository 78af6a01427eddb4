# The walk from the start to the goal, over the levels that search.pxd has left in the tiles.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.model.grid cimport COL, Point, Route
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status
from fastmaze._kernels.tiles.bits cimport shift_cols, shift_rows, spill_cols, spill_rows
from fastmaze._kernels.tiles.tiling cimport ABOVE, HOME_COLUMN, LEFT, Tile, Tiling, bit_at, tile_at


cdef inline Status walk(const Tiling* tiling, Route* route, Scratch* scratch) noexcept nogil:
    """Fill in `route.length` cells, always taking the first move that gets closer to the goal."""
    cdef Point corner, place = tiling.home, shift = tiling.shift
    cdef int32_t cols = tiling.grid.shape[COL]
    cdef int32_t* cell = route.cells
    cdef int32_t* end = cell + route.length
    cdef const Tile* tile
    cdef uint64_t right, down, left, everywhere = ~<uint64_t>0
    cdef int side, bit
    while cell != end:
        tile = tiling.tiles + tile_at(tiling, place)
        side = tiling.sides[tile_at(tiling, place)]
        right = gets_closer(tile, tile + 1, 0, 1, everywhere if side & LEFT else 0)
        down = gets_closer(tile, tile + tiling.width, 1, 0, everywhere if side & ABOVE else 0)
        left = gets_closer(tile, tile - 1, 0, -1,
                           0 if side & LEFT else everywhere << (8 if side & HOME_COLUMN else 0))
        corner = place
        while cell != end and (place.row ^ corner.row | place.col ^ corner.col) < 8:  # same tile
            cell[0] = (place.row - shift.row) * cols + (place.col - shift.col)
            cell += 1
            bit = bit_at(place)
            if right >> bit & 1:
                place.col += 1
            elif down >> bit & 1:
                place.row += 1
            elif left >> bit & 1:
                place.col -= 1
            else:
                place.row -= 1
        if should_stop(scratch, 8):
            return INTERRUPTED
    return DONE


cdef inline uint64_t gets_closer(
    const Tile* tile, const Tile* beyond, int drow, int dcol, uint64_t homeward
) noexcept nogil:
    """The claimed cells from which the move (drow, dcol) gets one step closer to the goal.

    It must end on a claimed cell: one level down if it heads back `homeward`, else on the same
    level. Of a claimed cell's two bits just one is set, so either one tells its level's parity.
    """
    cdef uint64_t first = seen_from(tile.unclaimed[0], beyond.unclaimed[0], drow, dcol)
    cdef uint64_t second = seen_from(tile.unclaimed[1], beyond.unclaimed[1], drow, dcol)
    return (first ^ second) & ~(tile.unclaimed[0] ^ first ^ homeward)


cdef inline uint64_t seen_from(uint64_t cells, uint64_t beyond, int drow, int dcol) noexcept nogil:
    """For each cell of a tile, the bit of the cell that the move leads to."""
    if drow:
        return shift_rows(cells, -drow) | spill_rows(beyond, -drow)
    return shift_cols(cells, -dcol) | spill_cols(beyond, -dcol)
