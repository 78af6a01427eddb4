# The walk from the start to the goal, over the levels that route.pyx has left in the tiles.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.bitboard cimport (
    ABOVE, BEFORE, LEFT, ORIGIN_BAND, ORIGIN_COLUMN, Bitboard, Position, Tile, tile_at,
)
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, cell_t, tile_t
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, Columns, both, columns_of, differing, either, shift_cols, shift_rows, spill_cols,
    spill_rows, without,
)
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, Context, Status, should_stop


cdef struct Closer:  # for each move but the last, the cells of a tile from which it gets closer
    Columns right, down, left, up, deeper


cdef inline Status walk(const Bitboard* bitboard, Route* route, Context* context) noexcept nogil:
    cdef Position corner, here = bitboard.origin, shift = bitboard.shift
    cdef const Grid* grid = bitboard.grid
    cdef uint32_t row, col, rows = grid.shape[ROW], cols = grid.shape[COL]
    cdef cell_t* cell = route.cells
    cdef cell_t* end = cell + route.length
    cdef Closer closer
    memset(&closer, 0, sizeof(Closer))
    while cell != end:
        find_closer(bitboard, tile_at(bitboard, here), &closer)
        corner = here
        while cell != end and (here.row ^ corner.row | here.col ^ corner.col) < SIDE:  # same tile
            cell[0] = (((here.layer - shift.layer) * rows + here.row - shift.row) * cols
                       + here.col - shift.col)
            cell += 1
            row, col = here.row % SIDE, here.col % SIDE
            if closer.right.at[col] >> row & 1:
                here.col += 1
            elif closer.down.at[col] >> row & 1:
                here.row += 1
            elif closer.left.at[col] >> row & 1:
                here.col -= 1
            elif not bitboard.plane or closer.up.at[col] >> row & 1:
                here.row -= 1
            else:
                here.layer += 1 if closer.deeper.at[col] >> row & 1 else -1
                break
        if should_stop(context, SIDE):
            return INTERRUPTED
    return DONE


cdef inline inlined find_closer(
    const Bitboard* bitboard, tile_t index, Closer* closer
) noexcept nogil:
    cdef const Tile* tile = bitboard.tiles + index
    cdef int side = bitboard.sides[index]
    cdef Columns away
    cdef int col
    gets_closer(tile, tile + 1, 0, 1, side & LEFT, &closer.right)
    gets_closer(tile, tile + bitboard.size.col, 1, 0, side & ABOVE, &closer.down)
    gets_closer(tile, tile - 1, 0, -1, not side & LEFT, &closer.left)
    if side & ORIGIN_COLUMN:  # from the start's own column, left leads away again
        gets_closer(tile, tile - 1, 0, -1, False, &away)
        closer.left.at[0] = away.at[0]
    if not bitboard.plane:
        return
    gets_closer(tile, tile + bitboard.plane, 0, 0, side & BEFORE, &closer.deeper)
    gets_closer(tile, tile - bitboard.size.col, -1, 0, not side & ABOVE, &closer.up)
    if side & ORIGIN_BAND:  # and so does up, from its own row
        gets_closer(tile, tile - bitboard.size.col, -1, 0, False, &away)
        for col in range(SIDE):
            closer.up.at[col] = closer.up.at[col] & ~1 | away.at[col] & 1


cdef inline inlined gets_closer(
    const Tile* tile, const Tile* beyond, int drow, int dcol, bint inward, Columns* cells
) noexcept nogil:
    """The claimed cells from which the move (drow, dcol) gets one step closer to the goal.

    It must end on a claimed cell: one level down if it heads back `inward`, else on the same
    level. Of a claimed cell's two bits just one is set, so either one tells its level's parity.
    """
    cdef Bits first, second
    seen_from(tile.unclaimed[0], beyond.unclaimed[0], drow, dcol, &first)
    seen_from(tile.unclaimed[1], beyond.unclaimed[1], drow, dcol, &second)
    cdef Bits claimed = differing(first, second), other_level = differing(tile.unclaimed[0], first)
    cells[0] = columns_of(both(claimed, other_level) if inward else without(claimed, other_level))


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
