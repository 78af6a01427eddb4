# The walk from the start to the goal, over the levels that search.pxd has left in the tiles.

from libc.stdint cimport int32_t

from fastmaze._kernels.model.grid cimport COL, Point, Route
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status
from fastmaze._kernels.tiles.bits cimport (
    SIDE, Bits, Columns, both, columns_of, differing, either, shift_cols, shift_rows, spill_cols,
    spill_rows, without,
)
from fastmaze._kernels.tiles.tiling cimport ABOVE, HOME_COLUMN, LEFT, Tile, Tiling, tile_at


cdef inline Status walk(const Tiling* tiling, Route* route, Scratch* scratch) noexcept nogil:
    """Fill in `route.length` cells, always taking the first move that gets closer to the goal."""
    cdef Point corner, place = tiling.home, shift = tiling.shift
    cdef int32_t cols = tiling.terrain.grid.shape[COL]
    cdef int32_t* cell = route.cells
    cdef int32_t* end = cell + route.length
    cdef const Tile* tile
    cdef Columns right, down, left, away
    cdef int side, row, col
    while cell != end:
        tile = tiling.tiles + tile_at(tiling, place)
        side = tiling.sides[tile_at(tiling, place)]
        gets_closer(tile, tile + 1, 0, 1, side & LEFT, &right)
        gets_closer(tile, tile + tiling.width, 1, 0, side & ABOVE, &down)
        gets_closer(tile, tile - 1, 0, -1, not side & LEFT, &left)
        if side & HOME_COLUMN:  # from the start's own column, left leads away again
            gets_closer(tile, tile - 1, 0, -1, False, &away)
            left.at[0] = away.at[0]
        corner = place
        while cell != end and (place.row ^ corner.row | place.col ^ corner.col) < SIDE:  # same tile
            cell[0] = (place.row - shift.row) * cols + (place.col - shift.col)
            cell += 1
            row, col = place.row & SIDE - 1, place.col & SIDE - 1
            if right.at[col] >> row & 1:
                place.col += 1
            elif down.at[col] >> row & 1:
                place.row += 1
            elif left.at[col] >> row & 1:
                place.col -= 1
            else:
                place.row -= 1
        if should_stop(scratch, SIDE):
            return INTERRUPTED
    return DONE


cdef inline inlined gets_closer(
    const Tile* tile, const Tile* beyond, int drow, int dcol, bint homeward, Columns* cells
) noexcept nogil:
    """The claimed cells from which the move (drow, dcol) gets one step closer to the goal.

    It must end on a claimed cell: one level down if it heads back `homeward`, else on the same
    level. Of a claimed cell's two bits just one is set, so either one tells its level's parity.
    """
    cdef Bits first, second
    seen_from(tile.unclaimed[0], beyond.unclaimed[0], drow, dcol, &first)
    seen_from(tile.unclaimed[1], beyond.unclaimed[1], drow, dcol, &second)
    cdef Bits claimed = differing(first, second), other_level = differing(tile.unclaimed[0], first)
    cells[0] = columns_of(both(claimed, other_level) if homeward else without(claimed, other_level))


cdef inline inlined seen_from(
    Bits cells, Bits beyond, int drow, int dcol, Bits* seen
) noexcept nogil:
    """For each cell of a tile, the bit of the cell that the move leads to."""
    if drow:
        seen[0] = either(shift_rows(cells, -drow), spill_rows(beyond, -drow))
    else:
        seen[0] = either(shift_cols(cells, -dcol), spill_cols(beyond, -dcol))
