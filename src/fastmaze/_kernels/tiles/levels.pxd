# Spreading over the tiles in levels. A move toward the start is free, and stays in its level; any
# other goes to the next.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.model.grid cimport Point
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, NO_MEMORY, Status
from fastmaze._kernels.tiles.bits cimport (
    Bits, both, differing, either, flood, has_any, no_cells, one_cell, shift_cols, shift_rows,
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
    Levels* levels, Tiling* tiling, const Query* query, Scratch* scratch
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
    cdef Place goal = place_of(tiling, query.goals.at[0])
    seed(&levels.current, 0, packed_tile(tiling, goal), one_cell(Point(goal.row, goal.col)))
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
    cdef Tile** free = levels.current.base
    levels[0] = Levels(levels.following, Level(free, free, free), levels.parity ^ 1)


cdef inline inlined visit_next(Levels* levels, Tiling* tiling, Bits* cells) noexcept nogil:
    """Take the next tile, claim the `cells` that its seeds reach, and seed its neighbours."""
    cdef Tile* tile = levels.current.head[0]
    cdef int side = tiling.sides[tile - tiling.tiles]
    levels.current.head += 1
    if side & UNREADY:
        pack_around(tiling, <uint32_t>(tile - tiling.tiles))
    if side & ABOVE and side & LEFT:  # compiled for each pair of directions
        visit(levels, tile, tiling.size.col, side, 1, 1, cells)
    elif side & ABOVE:
        visit(levels, tile, tiling.size.col, side, 1, -1, cells)
    elif side & LEFT:
        visit(levels, tile, tiling.size.col, side, -1, 1, cells)
    else:
        visit(levels, tile, tiling.size.col, side, -1, -1, cells)
    if tiling.plane:
        seed_layers(levels, tile, tiling.plane, side, cells[0])


cdef inline inlined visit(
    Levels* levels, Tile* tile, Py_ssize_t width, int side, int drow, int dcol, Bits* claimed
) noexcept nogil:
    """(drow, dcol) is homeward."""
    cdef size_t parity = levels.parity
    cdef Bits unseen = both(tile.unclaimed[0], tile.unclaimed[1])
    cdef Bits cells = both(tile.seeds[parity], unseen)
    flood(&cells, unseen, drow, dcol)
    tile.seeds[parity] = no_cells()
    tile.unclaimed[parity] = differing(tile.unclaimed[parity], cells)
    seed(&levels.following, parity ^ 1, tile,
         either(shift_rows(cells, -drow), shift_cols(cells, -dcol)))
    seed(&levels.following, parity ^ 1, tile - drow * width, spill_rows(cells, -drow))
    seed(&levels.following, parity ^ 1, tile - dcol, spill_cols(cells, -dcol))
    # The start's row and column are the edge of their tiles: to cross it is to move away again.
    seed_homeward(
        levels, tile + drow * width, spill_rows(cells, drow), drow < 0 and side & HOME_BAND)
    seed_homeward(levels, tile + dcol, spill_cols(cells, dcol), dcol < 0 and side & HOME_COLUMN)
    claimed[0] = cells


cdef inline inlined seed_homeward(
    Levels* levels, Tile* tile, Bits cells, bint overshoots
) noexcept nogil:
    if overshoots:
        seed(&levels.following, levels.parity ^ 1, tile, cells)
    else:
        seed(&levels.current, levels.parity, tile, cells)


cdef inline inlined seed_layers(
    Levels* levels, Tile* tile, Py_ssize_t plane, int side, Bits cells
) noexcept nogil:
    cdef Py_ssize_t homeward = plane if side & BEFORE else -plane
    seed(&levels.following, levels.parity ^ 1, tile - homeward, cells)
    seed_homeward(levels, tile + homeward, cells, side & HOME_LAYER)


cdef inline inlined seed(Level* level, size_t parity, Tile* tile, Bits cells) noexcept nogil:
    """Without a branch, since whether there is anything to seed is unpredictable."""
    cells = both(cells, both(tile.unclaimed[0], tile.unclaimed[1]))
    level.tail[0] = tile
    level.tail += has_any(cells) > has_any(tile.seeds[parity])
    tile.seeds[parity] = either(tile.seeds[parity], cells)
