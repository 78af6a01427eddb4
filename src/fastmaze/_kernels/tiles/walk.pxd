# The walk from the start to the goal, over the levels that search.pxd has left in the tiles.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, ROW, Grid, Route
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status
from fastmaze._kernels.tiles.bits cimport (
    SIDE, Bits, Columns, both, columns_of, differing, either, shift_cols, shift_rows, spill_cols,
    spill_rows, without,
)
from fastmaze._kernels.tiles.tiling cimport (
    ABOVE, BEFORE, HOME_BAND, HOME_COLUMN, LEFT, Place, Tile, Tiling, tile_at,
)


cdef struct Closer:  # for each move but the last, the cells of a tile from which it gets closer
    Columns right, down, left, up, deeper


cdef inline Status walk(const Tiling* tiling, Route* route, Scratch* scratch) noexcept nogil:
    """Fill in `route.length` cells, always taking the first move that gets closer to the goal."""
    cdef Place corner, place = tiling.home, shift = tiling.shift
    cdef const Grid* grid = &tiling.terrain.grid
    cdef uint32_t row, col, rows = grid.shape[ROW], cols = grid.shape[COL]
    cdef int32_t* cell = route.cells
    cdef int32_t* end = cell + route.length
    cdef Closer closer
    memset(&closer, 0, sizeof(Closer))
    while cell != end:
        find_closer(tiling, tile_at(tiling, place), &closer)
        corner = place
        while cell != end and (place.row ^ corner.row | place.col ^ corner.col) < SIDE:  # same tile
            cell[0] = (((place.layer - shift.layer) * rows + place.row - shift.row) * cols
                       + place.col - shift.col)
            cell += 1
            row, col = place.row % SIDE, place.col % SIDE
            if closer.right.at[col] >> row & 1:
                place.col += 1
            elif closer.down.at[col] >> row & 1:
                place.row += 1
            elif closer.left.at[col] >> row & 1:
                place.col -= 1
            elif not tiling.plane or closer.up.at[col] >> row & 1:
                place.row -= 1
            else:
                place.layer += 1 if closer.deeper.at[col] >> row & 1 else -1
                break
        if should_stop(scratch, SIDE):
            return INTERRUPTED
    return DONE


cdef inline inlined find_closer(const Tiling* tiling, size_t index, Closer* closer) noexcept nogil:
    cdef const Tile* tile = tiling.tiles + index
    cdef int side = tiling.sides[index]
    cdef Columns away
    cdef int col
    gets_closer(tile, tile + 1, 0, 1, side & LEFT, &closer.right)
    gets_closer(tile, tile + tiling.size.col, 1, 0, side & ABOVE, &closer.down)
    gets_closer(tile, tile - 1, 0, -1, not side & LEFT, &closer.left)
    if side & HOME_COLUMN:  # from the start's own column, left leads away again
        gets_closer(tile, tile - 1, 0, -1, False, &away)
        closer.left.at[0] = away.at[0]
    if not tiling.plane:
        return
    gets_closer(tile, tile + tiling.plane, 0, 0, side & BEFORE, &closer.deeper)
    gets_closer(tile, tile - tiling.size.col, -1, 0, not side & ABOVE, &closer.up)
    if side & HOME_BAND:  # and so does up, from its own row
        gets_closer(tile, tile - tiling.size.col, -1, 0, False, &away)
        for col in range(SIDE):
            closer.up.at[col] = closer.up.at[col] & ~1 | away.at[col] & 1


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
    elif dcol:
        seen[0] = either(shift_cols(cells, -dcol), spill_cols(beyond, -dcol))
    else:  # into the next layer
        seen[0] = beyond
