# Spreading over the tiles in levels of detour, for route.pyx and field.pyx. An inward move is free,
# and stays in its level; any other goes to the next. In an `outward` search it is the other way
# round.

from libc.stdint cimport uint64_t
from libc.string cimport memmove

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.bitboard cimport (
    ABOVE, BEFORE, LEFT, ORIGIN_BAND, ORIGIN_COLUMN, ORIGIN_LAYER, UNREADY, Bitboard, Position,
    Tile, lay_bitboard, pack_around, packed_tile, position_of, volume,
)
from fastmaze._kernels.domain.grid cimport Point, cell_t, tile_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.domain.tile cimport (
    Bits, both, differing, either, flood, is_empty, no_cells, one_cell, shift_cols, shift_rows,
    spill_cols, spill_rows,
)
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Context, Status, should_stop,
)


cdef enum:
    FIRST_REVIEW = 32  # visits, before asking whether to give up; sooner, one spot would decide
    MOST_BETWEEN_REVIEWS = 1024

cdef struct Level:  # a queue that holds no tile twice; bare pointers are quicker here than a Ring
    Tile** base
    Tile** head
    Tile** tail

cdef struct Pace:  # a search stops now and then to review whether it should give up
    size_t visits     # before the latest review
    size_t allowance  # until the next
    size_t claimed    # cells; an estimate

cdef struct Levels:
    Level current, following
    size_t parity


cdef inline Status begin_levels(
    Levels* levels, Bitboard* bitboard, const Query* query, cell_t first_cell, Context* context
) noexcept nogil:
    cdef Status status = lay_bitboard(bitboard, query, context)
    if status != DONE:
        return status
    cdef size_t room = volume(bitboard.size) + slack_of(bitboard) + MOST_BETWEEN_REVIEWS + 1
    cdef Tile** slots = <Tile**>allocate(&context.arena, 2 * <uint64_t>room * sizeof(Tile*))
    if slots == NULL:
        return NO_MEMORY
    cdef Tile** more = slots + room
    levels[0] = Levels(Level(slots, slots, slots), Level(more, more, more), 0)
    cdef Position first = position_of(bitboard, first_cell)
    seed(&levels.current, 0, packed_tile(bitboard, first), one_cell(Point(first.row, first.col)))
    return DONE


cdef inline size_t slack_of(const Bitboard* bitboard) noexcept nogil:
    return volume(bitboard.size) // 8 + MOST_BETWEEN_REVIEWS


cdef inline Status review(
    Pace* pace, size_t least_claim, Level* level, const Bitboard* bitboard, Context* context
) noexcept nogil:
    """After `pace.allowance` visits. Gives up if they have claimed under `least_claim` cells each,
    and otherwise makes room for the next allowance."""
    cdef size_t waiting = level.tail - level.head
    if should_stop(context, 32 * pace.allowance):
        return INTERRUPTED
    pace.visits += pace.allowance
    pace.allowance = min(pace.visits, <size_t>MOST_BETWEEN_REVIEWS)
    if <size_t>(level.head - level.base) > slack_of(bitboard):
        memmove(level.base, level.head, waiting * sizeof(Tile*))
        level[0] = Level(level.base, level.base, level.base + waiting)
    return GAVE_UP if pace.claimed < least_claim * pace.visits else DONE


cdef inline bint is_level_done(const Levels* levels) noexcept nogil:
    return levels.current.head == levels.current.tail


cdef inline inlined begin_next_level(Levels* levels) noexcept nogil:
    cdef Tile** spare = levels.current.base
    levels[0] = Levels(levels.following, Level(spare, spare, spare), levels.parity ^ 1)


cdef inline inlined visit_next(
    Levels* levels, Bitboard* bitboard, bint outward, Bits* cells
) noexcept nogil:
    """Take the next tile, claim the `cells` that its seeds reach, and seed its neighbours."""
    cdef Tile* tile = levels.current.head[0]
    cdef int side = bitboard.sides[tile - bitboard.tiles]
    levels.current.head += 1
    if side & UNREADY:
        pack_around(bitboard, <tile_t>(tile - bitboard.tiles))
    if side & ABOVE and side & LEFT:  # compiled for each pair of directions
        visit(levels, tile, bitboard.size.col, side, 1, 1, outward, cells)
    elif side & ABOVE:
        visit(levels, tile, bitboard.size.col, side, 1, -1, outward, cells)
    elif side & LEFT:
        visit(levels, tile, bitboard.size.col, side, -1, 1, outward, cells)
    else:
        visit(levels, tile, bitboard.size.col, side, -1, -1, outward, cells)
    cdef Py_ssize_t plane = bitboard.plane if side & BEFORE else -bitboard.plane
    if bitboard.plane:
        seed_beside(levels, tile - plane, cells[0], outward)
        seed_beside(levels, tile + plane, cells[0], (not side & ORIGIN_LAYER) != outward)


cdef inline inlined visit(
    Levels* levels, Tile* tile, Py_ssize_t width, int side, int drow, int dcol, bint outward,
    Bits* claimed,
) noexcept nogil:
    """(drow, dcol) is inward."""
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
    # The origin's row and column are the edge of their tiles: to cross it is to move away again.
    seed_beside(levels, tile + drow * width, spill_rows(cells, drow),
                (drow > 0 or not side & ORIGIN_BAND) != outward)
    seed_beside(levels, tile + dcol, spill_cols(cells, dcol),
                (dcol > 0 or not side & ORIGIN_COLUMN) != outward)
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
