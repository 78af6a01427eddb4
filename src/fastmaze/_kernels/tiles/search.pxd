# Four or six moves on tiles of bits: the path of general/bfs.pxd, up to 256 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the
# first move that gets closer. The search spreads from the goal in levels: a move toward the start
# stays in its level, and any other move goes to the next. A cell's distance to the goal follows
# from its level, and neighbours differ by one level at most, so a level's parity identifies it.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from fastmaze._kernels.model.grid cimport Route
from fastmaze._kernels.model.query cimport PATH, Query, cheapest_move, gap_to_goals, max_steps
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport ROUTE, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.tiles.bits cimport Bits, both, columns_of, count_quarter, without
from fastmaze._kernels.tiles.king cimport visit_next_as_king, walk_as_king
from fastmaze._kernels.tiles.levels cimport (
    FIRST_REVIEW, MOST_BETWEEN_REVIEWS, Levels, begin_levels, begin_next_level,
    is_level_done, make_room, visit_next,
)
from fastmaze._kernels.tiles.scout cimport NARROW, OPEN, SEALED, Surroundings, look_around
from fastmaze._kernels.tiles.tiling cimport Tile, Tiling, packed_tile
from fastmaze._kernels.tiles.walk cimport walk


cdef enum:
    LEAST_CLAIM = 5     # cells a visit; with fewer, the waves are faster
    SCOUT_AFTER = 2048  # visits, beside which a look around the start costs little
    SCOUT_BUDGET = 256  # even if it takes this many of its own

cdef struct TileSearch:
    Tiling tiling
    Levels levels
    const Tile* home
    Bits home_floor
    int64_t steps, most_steps  # of a route that is found in this level
    size_t claimed             # an estimate


cdef inline Status tile_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef TileSearch search
    cdef int32_t start = query.sources.at[0], goal = query.goals.at[0]
    cdef Status status = begin_levels(&search.levels, &search.tiling, query, goal, scratch)
    if status != DONE:
        return status
    cdef bint is_king = search.tiling.floors != NULL
    search.steps = 0 if is_king else gap_to_goals(query)
    search.most_steps, search.claimed = max_steps(query), 0
    search.home = packed_tile(&search.tiling, search.tiling.home)
    search.home_floor = search.home.unclaimed[0]
    cdef size_t visits = 0, allowance = FIRST_REVIEW
    cdef Surroundings around_start = OPEN
    while True:
        if scratch.avx2:
            advance_avx2(&search, allowance)
        else:
            advance(&search, allowance)
        if search.steps > search.most_steps or is_level_done(&search.levels):
            break
        visits += allowance
        if visits == SCOUT_AFTER and not search.tiling.plane:
            around_start = look_around(query, start, goal, SCOUT_BUDGET, scratch)
        if around_start == SEALED:
            return NO_ROUTE
        if around_start == NARROW or search.claimed < LEAST_CLAIM * visits:
            return GAVE_UP
        if should_stop(scratch, 32 * allowance):
            return INTERRUPTED
        make_room(&search.levels.current, &search.tiling)
        allowance = min(visits, <size_t>MOST_BETWEEN_REVIEWS)
    if search.steps > search.most_steps or not has_reached_start(&search):
        return NO_ROUTE

    route.distance = search.steps * cheapest_move(query)
    if query.job != PATH:
        return DONE
    route.length = search.steps + 1
    route.cells = <int32_t*>reserve(scratch, ROUTE, 4 * <uint64_t>route.length)
    if route.cells == NULL:
        return NO_MEMORY
    if is_king:
        return walk_as_king(&search.tiling, route, scratch)
    return walk(&search.tiling, route, scratch)


cdef inline for_avx2 advance_avx2(TileSearch* search, size_t allowance) noexcept nogil:
    advance(search, allowance)


cdef inline inlined advance(TileSearch* search, size_t allowance) noexcept nogil:
    if search.tiling.floors != NULL:  # a loop compiled for each
        visit_some(search, allowance, True)
    else:
        visit_some(search, allowance, False)


cdef inline inlined visit_some(TileSearch* search, size_t allowance, bint is_king) noexcept nogil:
    """Visit so many tiles. The level is left done only if the search is over."""
    cdef Levels levels = search.levels  # a copy, which can stay in registers
    cdef size_t claimed = 0
    cdef Bits cells
    while allowance and not is_level_done(&levels) and search.steps <= search.most_steps:
        if is_king:
            visit_next_as_king(&levels, &search.tiling, <uint32_t>search.steps, &cells)
        else:
            visit_next(&levels, &search.tiling, False, &cells)
        allowance, claimed = allowance - 1, claimed + 4 * count_quarter(cells, 0)
        if is_level_done(&levels) and not has_reached_start(search):
            begin_next_level(&levels)
            search.steps += 1 if is_king else 2  # a step away, and one to make up for it
    search.levels = levels
    search.claimed += claimed


cdef inline bint has_reached_start(const TileSearch* search) noexcept nogil:
    return columns_of(without(search.home_floor, both(
        search.home.unclaimed[0], search.home.unclaimed[1]))).at[0] & 1
