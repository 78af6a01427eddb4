# Spreading over the tiles in levels. A move toward home is free, and stays in its level; any other
# goes to the next. In an `outward` search it is the other way round.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.model.grid cimport Point
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, NO_MEMORY, Status
from fastmaze._kernels.tiles.bits cimport (
    Bits, both, differing, either, flood, is_empty, no_cells, one_cell, shift_cols, shift_rows,
    spill_cols, spill_rows,
)
from fastmaze._kernels.tiles.tiling cimport (
    ABOVE, BEFORE, HOME_BAND, HOME_COLUMN, HOME_LAYER, LEFT, UNREADY, Place, Tile, Tiling,
    lay_tiling, pack_around, packed_tile, place_of, volume,
)


cdef enum:
    FIRST_REVIEW = 32  # visits, before asking whether to give up; sooner, one spot would decide
    MOST_BETWEEN_REVIEWS = 1024

cdef struct Level:  # a queue that holds no tile twice; bare pointers are quicker here than a Ring
    Tile** base
    Tile** head
    Tile** tail

cdef struct Levels:
    Level current, following
    size_t parity


cdef inline Status begin_levels(
    Levels* levels, Tiling* tiling, const Query* query, int32_t first_cell, Scratch* scratch
) noexcept nogil:
    cdef Status status = lay_tiling(tiling, query, scratch)
    if status != DONE:
        return status
    cdef size_t room = volume(tiling.size) + slack_of(tiling) + MOST_BETWEEN_REVIEWS + 1
    cdef Tile** slots = <Tile**>reserve(scratch, QUEUE, 2 * <uint64_t>room * sizeof(Tile*))
    if slots == NULL:
        return NO_MEMORY
    cdef Tile** more = slots + room
    levels[0] = Levels(Level(slots, slots, slots), Level(more, more, more), 0)
    cdef Place first = place_of(tiling, first_cell)
    seed(&levels.current, 0, packed_tile(tiling, first), one_cell(Point(first.row, first.col)))
    return DONE


cdef inline size_t slack_of(const Tiling* tiling) noexcept nogil:
    return volume(tiling.size) // 8 + MOST_BETWEEN_REVIEWS


cdef inline void make_room(Level* level, const Tiling* tiling) noexcept nogil:
    """For MOST_BETWEEN_REVIEWS more visits."""
    cdef size_t waiting = level.tail - level.head
    if <size_t>(level.head - level.base) > slack_of(tiling):
        memmove(level.base, level.head, waiting * sizeof(Tile*))
        level[0] = Level(level.base, level.base, level.base + waiting)


cdef inline bint is_level_done(const Levels* levels) noexcept nogil:
    return levels.current.head == levels.current.tail


cdef inline inlined begin_next_level(Levels* levels) noexcept nogil:
    cdef Tile** spare = levels.current.base
    levels[0] = Levels(levels.following, Level(spare, spare, spare), levels.parity ^ 1)


cdef inline inlined visit_next(
    Levels* levels, Tiling* tiling, bint outward, Bits* cells
) noexcept nogil:
    """Take the next tile, claim the `cells` that its seeds reach, and seed its neighbours."""
    cdef Tile* tile = levels.current.head[0]
    cdef int side = tiling.sides[tile - tiling.tiles]
    levels.current.head += 1
    if side & UNREADY:
        pack_around(tiling, <uint32_t>(tile - tiling.tiles))
    if side & ABOVE and side & LEFT:  # compiled for each pair of directions
        visit(levels, tile, tiling.size.col, side, 1, 1, outward, cells)
    elif side & ABOVE:
        visit(levels, tile, tiling.size.col, side, 1, -1, outward, cells)
    elif side & LEFT:
        visit(levels, tile, tiling.size.col, side, -1, 1, outward, cells)
    else:
        visit(levels, tile, tiling.size.col, side, -1, -1, outward, cells)
    cdef Py_ssize_t plane = tiling.plane if side & BEFORE else -tiling.plane
    if tiling.plane:
        seed_beside(levels, tile - plane, cells[0], outward)
        seed_beside(levels, tile + plane, cells[0], (not side & HOME_LAYER) != outward)


cdef inline inlined visit(
    Levels* levels, Tile* tile, Py_ssize_t width, int side, int drow, int dcol, bint outward,
    Bits* claimed,
) noexcept nogil:
    """(drow, dcol) is homeward."""
    cdef size_t parity = levels.parity
    cdef int free = -1 if outward else 1
    cdef Bits unseen = both(tile.unclaimed[0], tile.unclaimed[1])
    cdef Bits cells = both(tile.seeds[parity], unseen)
    flood(&cells, unseen, free * drow, free * dcol)
    tile.seeds[parity] = no_cells()
    tile.unclaimed[parity] = differing(tile.unclaimed[parity], cells)
    seed(&levels.following, parity ^ 1, tile,
         either(shift_rows(cells, -free * drow), shift_cols(cells, -free * dcol)))
    seed_beside(levels, tile - drow * width, spill_rows(cells, -drow), outward)
    seed_beside(levels, tile - dcol, spill_cols(cells, -dcol), outward)
    # Home's row and column are the edge of their tiles: to cross it is to move away again.
    seed_beside(levels, tile + drow * width, spill_rows(cells, drow),
                (drow > 0 or not side & HOME_BAND) != outward)
    seed_beside(levels, tile + dcol, spill_cols(cells, dcol),
                (dcol > 0 or not side & HOME_COLUMN) != outward)
    claimed[0] = cells


cdef inline inlined seed_beside(
    Levels* levels, Tile* tile, Bits cells, bint is_free
) noexcept nogil:
    if is_free:
        seed(&levels.current, levels.parity, tile, cells)
    else:
        seed(&levels.following, levels.parity ^ 1, tile, cells)


cdef inline inlined seed(Level* level, size_t parity, Tile* tile, Bits cells) noexcept nogil:
    """Without a branch, since whether there is anything to seed is unpredictable."""
    cells = both(cells, both(tile.unclaimed[0], tile.unclaimed[1]))
    level.tail[0] = tile
    level.tail += is_empty(tile.seeds[parity]) & ~is_empty(cells)
    tile.seeds[parity] = either(tile.seeds[parity], cells)
