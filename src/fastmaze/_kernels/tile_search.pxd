# Four-move search on tiles of bits: the path of bfs.pxd, up to 64 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the
# first move that gets closer. The search spreads from the goal in levels: a move toward the start
# stays in its level, and any other move goes to the next. A cell's distance to the goal follows
# from its level, and neighbours differ by one level at most, so a level's parity identifies it.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memmove

from fastmaze._kernels.bits cimport inlined
from fastmaze._kernels.interrupt cimport should_stop
from fastmaze._kernels.scratch cimport POINTS, QUEUE, Scratch, reserve
from fastmaze._kernels.tile_bits cimport flood, shift_cols, shift_rows, spill_cols, spill_rows
from fastmaze._kernels.tile_walk cimport walk
from fastmaze._kernels.tiling cimport (
    ABOVE, FRINGE, HOME_BAND, HOME_COLUMN, LEFT, Tile, Tiling, bit_at, lay_tiling, pack_around,
    pack_first, place_of, tile_at,
)
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status,
)


cdef enum:
    TILES_AT_A_TIME = 4096

cdef struct Level:  # a queue that holds no tile twice; bare pointers are quicker here than a Ring
    Tile** base
    Tile** head
    Tile** tail


cdef inline Status tile_search(
    const Grid* grid, Point start, Point goal, int32_t max_steps, bint wants_path,
    Scratch* scratch, Route* route,
) noexcept nogil:
    cdef Tiling tiling
    if not lay_tiling(&tiling, grid, start, scratch):
        return NO_MEMORY
    cdef size_t count = tiling.width * tiling.height, slack = count // 8 + TILES_AT_A_TIME
    cdef size_t work, room = count + slack + TILES_AT_A_TIME, parity = 0
    cdef Tile** slots = <Tile**>reserve(scratch, QUEUE, 2 * <uint64_t>room * sizeof(Tile*))
    if slots == NULL:
        return NO_MEMORY
    cdef Level level = Level(slots, slots, slots)
    cdef Level following = Level(slots + room, slots + room, slots + room)
    cdef int64_t steps = abs(start.row - goal.row) + abs(start.col - goal.col)
    goal = place_of(&tiling, goal)
    pack_first(&tiling, goal)
    seed(&level, 0, tiling.tiles + tile_at(&tiling, goal), <uint64_t>1 << bit_at(goal))
    while True:
        if level.head == level.tail or steps > max_steps:
            return NO_ROUTE
        work = visit_some(&tiling, &level, &following, parity)
        if should_stop(scratch, 4 * work):
            return INTERRUPTED
        if level.head != level.tail:
            if <size_t>(level.head - level.base) > slack:
                rewind(&level)
        elif has_reached_start(&tiling):
            break
        else:
            level, following = following, Level(level.base, level.base, level.base)
            parity ^= 1
            steps += 2  # one step away from the start, and one to make up for it

    route.distance = steps
    if not wants_path:
        return DONE
    route.length = steps + 1
    route.points = <Point*>reserve(scratch, POINTS, (steps + 1) * sizeof(Point))
    return walk(&tiling, route, scratch) if route.points != NULL else NO_MEMORY


cdef inline size_t visit_some(
    Tiling* tiling, Level* level, Level* following, size_t parity
) noexcept nogil:
    """Only so many tiles at a time, so that the caller can stop. Returns how many it handled."""
    cdef Tile** first = level.head
    cdef Tile** pause = first + TILES_AT_A_TIME
    cdef Tile* tile
    cdef size_t width = tiling.width, packed = 0
    cdef int side
    while level.head != level.tail and level.head != pause:
        tile = level.head[0]
        level.head += 1
        side = tiling.sides[tile - tiling.tiles]
        if side & FRINGE:
            packed = pack_around(tiling, tile - tiling.tiles)
            pause = level.head
        if side & ABOVE and side & LEFT:
            visit(tile, width, side, 1, 1, level, following, parity)
        elif side & ABOVE:
            visit(tile, width, side, 1, -1, level, following, parity)
        elif side & LEFT:
            visit(tile, width, side, -1, 1, level, following, parity)
        else:
            visit(tile, width, side, -1, -1, level, following, parity)
    return level.head - first + packed


cdef inline inlined visit(
    Tile* tile, Py_ssize_t width, int side, int drow, int dcol, Level* level, Level* following,
    size_t parity,
) noexcept nogil:
    """Claim what the tile's seeds reach, and seed its neighbours. (drow, dcol) is homeward."""
    cdef uint64_t unseen = tile.unclaimed[0] & tile.unclaimed[1]
    cdef uint64_t cells = flood(tile.seeds[parity] & unseen, unseen, drow, dcol)
    cdef size_t other = parity ^ 1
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


cdef inline bint has_reached_start(const Tiling* tiling) noexcept nogil:
    cdef size_t home = tile_at(tiling, tiling.home)
    return (tiling.packed_from <= home < tiling.packed_to
            and (tiling.tiles[home].unclaimed[0] ^ tiling.tiles[home].unclaimed[1]) & 1)
