# Four-move search on tiles of bits: the path of bfs.pxd, up to 64 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the
# first move that gets closer. The search spreads from the goal in levels: a move toward the start
# stays in its level, and any other move goes to the next. A cell's distance to the goal follows
# from its level, and neighbours differ by one level at most, so a level's parity identifies it.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.bits cimport inlined
from fastmaze._kernels.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.ring cimport Ring, ring_length_for, ring_pop, ring_push
from fastmaze._kernels.scratch cimport POINTS, QUEUE, Scratch, reserve
from fastmaze._kernels.tile_bits cimport flood, shift_cols, shift_rows, spill_cols, spill_rows
from fastmaze._kernels.tiling cimport (
    ABOVE, HOME_BAND, HOME_COLUMN, LEFT, Tile, Tiling, bit_at, lay_tiling, pack_around, pack_first,
    place_of, tile_at,
)
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status,
)


cdef enum:
    TILES_AT_A_TIME = 4096

cdef struct Level:
    Ring queue  # has room for every tile, and holds none twice
    int parity


cdef inline inlined seed(Level* level, Tile* tiles, Py_ssize_t tile, uint64_t cells) noexcept nogil:
    cells &= tiles[tile].unclaimed[0] & tiles[tile].unclaimed[1]
    if cells:
        if not tiles[tile].seeds[level.parity]:
            ring_push(&level.queue, <int32_t>tile)
        tiles[tile].seeds[level.parity] |= cells


cdef inline inlined visit(
    Tile* tiles, Py_ssize_t width, Py_ssize_t tile, int side, int drow, int dcol,
    Level* level, Level* following,
) noexcept nogil:
    """Claim what the tile's seeds reach, and seed its neighbours. (drow, dcol) is homeward."""
    cdef uint64_t unseen = tiles[tile].unclaimed[0] & tiles[tile].unclaimed[1]
    cdef uint64_t cells = flood(tiles[tile].seeds[level.parity] & unseen, unseen, drow, dcol)
    tiles[tile].seeds[level.parity] = 0
    tiles[tile].unclaimed[level.parity] ^= cells
    seed(following, tiles, tile, shift_rows(cells, -drow) | shift_cols(cells, -dcol))
    seed(following, tiles, tile - drow * width, spill_rows(cells, -drow))
    seed(following, tiles, tile - dcol, spill_cols(cells, -dcol))
    # The start's row and column are the edge of their tiles: to cross it is to move away again.
    if drow < 0 and side & HOME_BAND:
        seed(following, tiles, tile + drow * width, spill_rows(cells, drow))
    else:
        seed(level, tiles, tile + drow * width, spill_rows(cells, drow))
    if dcol < 0 and side & HOME_COLUMN:
        seed(following, tiles, tile + dcol, spill_cols(cells, dcol))
    else:
        seed(level, tiles, tile + dcol, spill_cols(cells, dcol))


cdef inline inlined fill_level(Tiling* tiling, Level* level, Level* following) noexcept nogil:
    """Visit the queued tiles; only so many at a time, so that the caller can stop."""
    cdef Tile* tiles = tiling.tiles
    cdef size_t tile, width = tiling.width
    cdef int side
    cdef size_t pause = level.queue.head + TILES_AT_A_TIME
    while level.queue.head != level.queue.tail and level.queue.head != pause:
        tile = ring_pop(&level.queue)
        if tile < tiling.packed_from + width or tile + width >= tiling.packed_to:
            pack_around(tiling, tile)
            pause = level.queue.head
        side = tiling.sides[tile]
        if side & ABOVE and side & LEFT:
            visit(tiles, width, tile, side, 1, 1, level, following)
        elif side & ABOVE:
            visit(tiles, width, tile, side, 1, -1, level, following)
        elif side & LEFT:
            visit(tiles, width, tile, side, -1, 1, level, following)
        else:
            visit(tiles, width, tile, side, -1, -1, level, following)


cdef inline bint claimed(
    const Tiling* tiling, int32_t row, int32_t col, int parity
) noexcept nogil:
    cdef Point place = Point(row, col)
    cdef const Tile* tile = &tiling.tiles[tile_at(tiling, place)]
    return (tile.unclaimed[1 - parity] & ~tile.unclaimed[parity]) >> bit_at(place) & 1


cdef inline Status walk(
    const Tiling* tiling, int parity, Route* route, Scratch* scratch
) noexcept nogil:
    """Step from the start to the goal. Only a step back toward the start changes level."""
    cdef Point home = tiling.home, shift = tiling.shift
    cdef int32_t row = home.row, col = home.col
    cdef Point* points = route.points
    cdef size_t place
    for place in range(route.length):
        points[place] = Point(row - shift.row, col - shift.col)
        if should_stop_at(scratch, place):
            return INTERRUPTED
        if claimed(tiling, row, col + 1, parity ^ (col < home.col)):
            parity ^= col < home.col
            col += 1
        elif claimed(tiling, row + 1, col, parity ^ (row < home.row)):
            parity ^= row < home.row
            row += 1
        elif claimed(tiling, row, col - 1, parity ^ (col > home.col)):
            parity ^= col > home.col
            col -= 1
        else:
            parity ^= row > home.row
            row -= 1
    return DONE


cdef inline Status tile_search(
    const Grid* grid, Point start, Point goal, int32_t max_steps, bint wants_path,
    Scratch* scratch, Route* route,
) noexcept nogil:
    cdef Tiling tiling
    if not lay_tiling(&tiling, grid, start, scratch):
        return NO_MEMORY
    cdef size_t length = ring_length_for(tiling.width * tiling.height)
    cdef int32_t* slots = <int32_t*>reserve(scratch, QUEUE, 8 * <uint64_t>length)
    if slots == NULL:
        return NO_MEMORY
    cdef Level level = Level(Ring(slots, length - 1, 0, 0), 0)
    cdef Level following = Level(Ring(slots + length, length - 1, 0, 0), 1)
    cdef int64_t steps = abs(start.row - goal.row) + abs(start.col - goal.col)
    cdef size_t work, home = tile_at(&tiling, tiling.home)
    goal = place_of(&tiling, goal)
    pack_first(&tiling, goal)
    seed(&level, tiling.tiles, tile_at(&tiling, goal), <uint64_t>1 << bit_at(goal))
    while True:
        if level.queue.tail == 0 or steps > max_steps:
            return NO_ROUTE
        work = level.queue.head + tiling.packed_to - tiling.packed_from
        fill_level(&tiling, &level, &following)
        work = level.queue.head + tiling.packed_to - tiling.packed_from - work
        if should_stop(scratch, 4 * work):
            return INTERRUPTED
        if level.queue.head != level.queue.tail:
            continue
        if (tiling.packed_from <= home < tiling.packed_to
                and claimed(&tiling, tiling.home.row, tiling.home.col, level.parity)):
            break
        level.queue.head = level.queue.tail = 0  # stay on the pages that are in the cache
        level, following = following, level
        steps += 2  # one step away from the start, and one to make up for it

    route.distance = steps
    if not wants_path:
        return DONE
    route.length = steps + 1
    route.points = <Point*>reserve(scratch, POINTS, (steps + 1) * sizeof(Point))
    if route.points == NULL:
        return NO_MEMORY
    return walk(&tiling, level.parity, route, scratch)
