# Four-move search on tiles of bits: the path of general/bfs.pxd, up to 256 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the
# first move that gets closer. The search spreads from the goal in levels: a move toward the start
# stays in its level, and any other move goes to the next. A cell's distance to the goal follows
# from its level, and neighbours differ by one level at most, so a level's parity identifies it.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.model.grid cimport Point, Route
from fastmaze._kernels.model.query cimport PATH, Query, cheapest_move, gap_to_goals, max_steps
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport QUEUE, ROUTE, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.tiles.bits cimport (
    Bits, both, columns_of, count_quarter, differing, either, flood, has_any, no_cells, one_cell,
    shift_cols, shift_rows, spill_cols, spill_rows,
)
from fastmaze._kernels.tiles.scout cimport OPEN, look_around
from fastmaze._kernels.tiles.tiling cimport (
    ABOVE, HOME_BAND, HOME_COLUMN, LEFT, UNREADY, Tile, Tiling, lay_tiling, pack_around,
    packed_tile, place_of,
)
from fastmaze._kernels.tiles.walk cimport walk


cdef enum:  # in visits to tiles
    FIRST_REVIEW = 64    # of whether to give up; sooner, the ground at the goal would decide it
    MOST_BETWEEN_REVIEWS = 1024
    SCOUT_AFTER = 2048   # beside which a look around the start costs little
    LEAST_CLAIM = 5      # cells a visit; with fewer, the waves are faster

cdef struct Level:  # a queue that holds no tile twice; bare pointers are quicker here than a Ring
    Tile** base
    Tile** head
    Tile** tail

cdef struct TileSearch:
    Tiling tiling
    const Tile* home
    Level level, following
    size_t parity
    int64_t steps, most_steps  # of a route that is found in this level
    size_t claimed             # an estimate


cdef inline Status tile_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef TileSearch search
    cdef Status status = lay_tiling(&search.tiling, query, scratch)
    if status != DONE:
        return status
    cdef size_t count = <size_t>search.tiling.width * search.tiling.height
    cdef size_t slack = count // 8 + MOST_BETWEEN_REVIEWS
    cdef size_t room = count + slack + MOST_BETWEEN_REVIEWS + 1
    cdef Tile** slots = <Tile**>reserve(scratch, QUEUE, 2 * <uint64_t>room * sizeof(Tile*))
    if slots == NULL:
        return NO_MEMORY
    search.level = Level(slots, slots, slots)
    search.following = Level(slots + room, slots + room, slots + room)
    search.parity = search.claimed = 0
    search.steps, search.most_steps = gap_to_goals(query), max_steps(query)
    search.home = packed_tile(&search.tiling, search.tiling.home)
    cdef Point goal = place_of(&search.tiling, query.goals.at[0])
    seed(&search.level, 0, packed_tile(&search.tiling, goal), one_cell(goal))

    cdef size_t visits = 0, allowance = FIRST_REVIEW
    while True:
        if scratch.avx2:
            advance_avx2(&search, allowance)
        else:
            advance(&search, allowance)
        if search.steps > search.most_steps or search.level.head == search.level.tail:
            break
        visits += allowance
        if search.claimed < LEAST_CLAIM * visits or (visits == SCOUT_AFTER and look_around(
                query, query.sources.at[0], query.goals.at[0], scratch) != OPEN):
            return GAVE_UP
        if should_stop(scratch, 32 * allowance):
            return INTERRUPTED
        if <size_t>(search.level.head - search.level.base) > slack:
            rewind(&search.level)
        allowance = min(visits, <size_t>MOST_BETWEEN_REVIEWS)
    if search.steps > search.most_steps or not has_reached_start(&search):
        return NO_ROUTE

    route.distance = search.steps * cheapest_move(query)
    if query.job != PATH:
        return DONE
    route.length = search.steps + 1
    route.cells = <int32_t*>reserve(scratch, ROUTE, 4 * <uint64_t>route.length)
    return walk(&search.tiling, route, scratch) if route.cells != NULL else NO_MEMORY


cdef inline for_avx2 advance_avx2(TileSearch* search, size_t allowance) noexcept nogil:
    advance(search, allowance)


cdef inline inlined advance(TileSearch* search, size_t allowance) noexcept nogil:
    """Visit so many tiles. The level is left empty only if the search is over."""
    cdef Level level = search.level, following = search.following
    cdef Tile* tile
    cdef Tile* tiles = search.tiling.tiles
    cdef const uint8_t* sides = search.tiling.sides
    cdef size_t width = search.tiling.width, parity = search.parity, claimed = 0
    cdef int side
    while allowance and level.head != level.tail and search.steps <= search.most_steps:
        tile, side = level.head[0], sides[level.head[0] - tiles]
        level.head, allowance = level.head + 1, allowance - 1
        if side & UNREADY:
            pack_around(&search.tiling, <uint32_t>(tile - tiles))
        if side & ABOVE and side & LEFT:
            visit(tile, width, side, 1, 1, &level, &following, parity, &claimed)
        elif side & ABOVE:
            visit(tile, width, side, 1, -1, &level, &following, parity, &claimed)
        elif side & LEFT:
            visit(tile, width, side, -1, 1, &level, &following, parity, &claimed)
        else:
            visit(tile, width, side, -1, -1, &level, &following, parity, &claimed)
        if level.head == level.tail and not has_reached_start(search):
            level, following = following, Level(level.base, level.base, level.base)
            parity ^= 1
            search.steps += 2  # one step away from the start, and one to make up for it
    search.level, search.following, search.parity = level, following, parity
    search.claimed += claimed


cdef inline inlined visit(
    Tile* tile, Py_ssize_t width, int side, int drow, int dcol, Level* level, Level* following,
    size_t parity, size_t* claimed,
) noexcept nogil:
    """Claim what the tile's seeds reach, and seed its neighbours. (drow, dcol) is homeward."""
    cdef Bits unseen = both(tile.unclaimed[0], tile.unclaimed[1])
    cdef Bits cells = both(tile.seeds[parity], unseen)
    cdef size_t other = parity ^ 1
    flood(&cells, unseen, drow, dcol)
    claimed[0] += 4 * count_quarter(cells, 0)
    tile.seeds[parity] = no_cells()
    tile.unclaimed[parity] = differing(tile.unclaimed[parity], cells)
    seed(following, other, tile, either(shift_rows(cells, -drow), shift_cols(cells, -dcol)))
    seed(following, other, tile - drow * width, spill_rows(cells, -drow))
    seed(following, other, tile - dcol, spill_cols(cells, -dcol))
    # The start's row and column are the edge of their tiles: to cross it is to move away again.
    if drow < 0 and side & HOME_BAND:
        seed_rarely(following, other, tile + drow * width, spill_rows(cells, drow))
    else:
        seed_rarely(level, parity, tile + drow * width, spill_rows(cells, drow))
    if dcol < 0 and side & HOME_COLUMN:
        seed_rarely(following, other, tile + dcol, spill_cols(cells, dcol))
    else:
        seed_rarely(level, parity, tile + dcol, spill_cols(cells, dcol))


cdef inline inlined seed(Level* level, size_t parity, Tile* tile, Bits cells) noexcept nogil:
    """Without a branch, since whether there is anything to seed is unpredictable."""
    cells = both(cells, both(tile.unclaimed[0], tile.unclaimed[1]))
    level.tail[0] = tile
    level.tail += has_any(cells) > has_any(tile.seeds[parity])
    tile.seeds[parity] = either(tile.seeds[parity], cells)


cdef inline inlined seed_rarely(Level* level, size_t parity, Tile* tile, Bits cells) noexcept nogil:
    if has_any(both(cells, both(tile.unclaimed[0], tile.unclaimed[1]))):
        seed(level, parity, tile, cells)


cdef inline void rewind(Level* level) noexcept nogil:
    cdef size_t waiting = level.tail - level.head
    memmove(level.base, level.head, waiting * sizeof(Tile*))
    level[0] = Level(level.base, level.base, level.base + waiting)


cdef inline bint has_reached_start(const TileSearch* search) noexcept nogil:
    return columns_of(differing(search.home.unclaimed[0], search.home.unclaimed[1])).at[0] & 1
