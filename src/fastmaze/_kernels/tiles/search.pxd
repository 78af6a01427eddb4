# Four-move search on tiles of bits: the path of general/bfs.pxd, up to 64 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the
# first move that gets closer. The search spreads from the goal in levels: a move toward the start
# stays in its level, and any other move goes to the next. A cell's distance to the goal follows
# from its level, and neighbours differ by one level at most, so a level's parity identifies it.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.model.grid cimport Point, Route
from fastmaze._kernels.model.query cimport PATH, Query, cheapest_move, gap_to_goals, max_steps
from fastmaze._kernels.support.bits cimport count_bits, inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport QUEUE, ROUTE, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.tiles.bits cimport flood, shift_cols, shift_rows, spill_cols, spill_rows
from fastmaze._kernels.tiles.scout cimport OPEN, look_around
from fastmaze._kernels.tiles.tiling cimport (
    ABOVE, HOME_BAND, HOME_COLUMN, LEFT, UNREADY, Tile, Tiling, bit_at, lay_tiling, pack_around,
    packed_tile, place_of,
)
from fastmaze._kernels.tiles.walk cimport walk


cdef enum:
    TILES_AT_A_TIME = 1024
    FIRST_REVIEW = 128   # visits; sooner, the ground around the goal would decide too much
    LEAST_CLAIM = 4      # cells a visit; with fewer, the waves are faster
    SCOUT_AFTER = 2048   # visits, beside which a look around the start costs little

cdef struct Level:  # a queue that holds no tile twice; bare pointers are quicker here than a Ring
    Tile** base
    Tile** head
    Tile** tail

cdef struct TileSearch:
    Tiling tiling
    Level level, following
    size_t parity
    size_t visits, claimed


cdef inline Status tile_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef TileSearch search
    cdef Status status = lay_tiling(&search.tiling, query, scratch)
    if status != DONE:
        return status
    cdef size_t count = <size_t>search.tiling.width * search.tiling.height
    cdef size_t slack = count // 8 + TILES_AT_A_TIME, room = count + slack + TILES_AT_A_TIME
    cdef Tile** slots = <Tile**>reserve(scratch, QUEUE, 2 * <uint64_t>room * sizeof(Tile*))
    if slots == NULL:
        return NO_MEMORY
    search.level = Level(slots, slots, slots)
    search.following = Level(slots + room, slots + room, slots + room)
    search.parity = search.visits = search.claimed = 0
    cdef Point goal = place_of(&search.tiling, query.goals.at[0])
    cdef const Tile* home = packed_tile(&search.tiling, search.tiling.home)
    seed(&search.level, 0, packed_tile(&search.tiling, goal), <uint64_t>1 << bit_at(goal))

    cdef int64_t steps = gap_to_goals(query), most_steps = max_steps(query)
    cdef size_t before
    while True:
        if search.level.head == search.level.tail or steps > most_steps:
            return NO_ROUTE
        before = search.visits
        if scratch.avx2:
            visit_some_avx2(&search)
        else:
            visit_some(&search)
        if search.level.head != search.level.tail:
            if <size_t>(search.level.head - search.level.base) > slack:
                rewind(&search.level)
        elif (home.unclaimed[0] ^ home.unclaimed[1]) & 1:
            break
        else:
            search.level.head = search.level.tail = search.level.base
            search.level, search.following = search.following, search.level
            search.parity ^= 1
            steps += 2  # one step away from the start, and one to make up for it
        if should_stop(scratch, 16 * (search.visits - before)):
            return INTERRUPTED
        if search.visits > FIRST_REVIEW and search.claimed < LEAST_CLAIM * search.visits:
            return GAVE_UP
        if before <= SCOUT_AFTER < search.visits and look_around(
                query, query.sources.at[0], query.goals.at[0], scratch) != OPEN:
            return GAVE_UP

    route.distance = steps * cheapest_move(query)
    if query.job != PATH:
        return DONE
    route.length = steps + 1
    route.cells = <int32_t*>reserve(scratch, ROUTE, 4 * (steps + 1))
    return walk(&search.tiling, route, scratch) if route.cells != NULL else NO_MEMORY


cdef inline for_avx2 visit_some_avx2(TileSearch* search) noexcept nogil:
    visit_some(search)


cdef inline inlined visit_some(TileSearch* search) noexcept nogil:
    """Only so many tiles at a time, so that the caller can stop."""
    cdef Level level = search.level, following = search.following
    cdef Tile** pause = level.head + TILES_AT_A_TIME
    cdef Tile* tile
    cdef size_t width = search.tiling.width, parity = search.parity, claimed = 0
    cdef int side
    while level.head != level.tail and level.head != pause:
        tile = level.head[0]
        level.head += 1
        side = search.tiling.sides[tile - search.tiling.tiles]
        if side & UNREADY:
            pack_around(&search.tiling, <uint32_t>(tile - search.tiling.tiles))
        if side & ABOVE and side & LEFT:
            visit(tile, width, side, 1, 1, &level, &following, parity, &claimed)
        elif side & ABOVE:
            visit(tile, width, side, 1, -1, &level, &following, parity, &claimed)
        elif side & LEFT:
            visit(tile, width, side, -1, 1, &level, &following, parity, &claimed)
        else:
            visit(tile, width, side, -1, -1, &level, &following, parity, &claimed)
    search.visits += level.head - search.level.head
    search.claimed += claimed
    search.level, search.following = level, following


cdef inline inlined visit(
    Tile* tile, Py_ssize_t width, int side, int drow, int dcol, Level* level, Level* following,
    size_t parity, size_t* claimed,
) noexcept nogil:
    """Claim what the tile's seeds reach, and seed its neighbours. (drow, dcol) is homeward."""
    cdef uint64_t unseen = tile.unclaimed[0] & tile.unclaimed[1]
    cdef uint64_t cells = flood(tile.seeds[parity] & unseen, unseen, drow, dcol)
    cdef size_t other = parity ^ 1
    claimed[0] += count_bits(cells)
    tile.seeds[parity] = 0
    tile.unclaimed[parity] ^= cells
    seed(following, other, tile, shift_rows(cells, -drow) | shift_cols(cells, -dcol))
    seed(following, other, tile - drow * width, spill_rows(cells, -drow))
    seed(following, other, tile - dcol, spill_cols(cells, -dcol))
    # The start's row and column are the edge of their tiles: to cross it is to move away again.
    if drow < 0 and side & HOME_BAND:
        seed(following, other, tile + drow * width, spill_rows(cells, drow))
    else:
        seed(level, parity, tile + drow * width, spill_rows(cells, drow))
    if dcol < 0 and side & HOME_COLUMN:
        seed(following, other, tile + dcol, spill_cols(cells, dcol))
    else:
        seed(level, parity, tile + dcol, spill_cols(cells, dcol))


cdef inline inlined seed(Level* level, size_t parity, Tile* tile, uint64_t cells) noexcept nogil:
    cells &= tile.unclaimed[0] & tile.unclaimed[1]
    if cells:
        level.tail[0] = tile
        level.tail += tile.seeds[parity] == 0
        tile.seeds[parity] |= cells


cdef inline void rewind(Level* level) noexcept nogil:
    cdef size_t waiting = level.tail - level.head
    memmove(level.base, level.head, waiting * sizeof(Tile*))
    level[0] = Level(level.base, level.base, level.base + waiting)
