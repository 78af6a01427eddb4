# Bitboard search in order of detour (Hadlock's algorithm, 1977), for four or six moves. It returns
# the path of bfs.pyx, and moves up to 256 cells at a time.
#
# BFS returns the shortest path whose moves come first in move order. So it is enough to know the
# distance to the goal along all shortest paths, and to walk from the start, always taking the first
# move that gets closer. The search spreads from the goal in levels: a move toward the start stays
# in its level, and any other move goes to the next.
#
#   S 1 # 0 G     Each number is a cell's level. A route from the goal through that cell to the
#   1 1 1 1 1     start has a detour of twice the level, at least.
#
# A cell's distance to the goal follows from its level. Neighbours differ by one level at most, so a
# level's parity identifies it.

from libc.stdint cimport int64_t

from fastmaze._kernels.domain.answer cimport size_route
from fastmaze._kernels.domain.bitboard cimport Bitboard, Tile, packed_tile
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport PATH, gap_to_goals, max_steps
from fastmaze._kernels.domain.tile cimport Bits, both, columns_of, count_quarter, without
from fastmaze._kernels.search.bitboard.flood_fill cimport (
    FLOOD_AFTER, FLOOD_BUDGET, OPEN, SEALED, Surroundings, flood_around,
)
from fastmaze._kernels.search.bitboard.levels cimport (
    FIRST_REVIEW, Levels, Pace, begin_levels, begin_next_level, is_level_done, review, visit_next,
)
from fastmaze._kernels.search.bitboard.walk cimport walk
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, NO_MEMORY, OUT_OF_RANGE
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    LEAST_CLAIM = 5  # cells a visit; with fewer, bidirectional BFS is faster

cdef struct Search:
    Bitboard bitboard
    Levels levels
    const Tile* origin
    Bits origin_floor
    int64_t steps, most_steps  # of a route that is found in this level
    Pace pace


cdef Status bitboard_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Search search
    cdef cell_t start = query.sources.at[0], goal = query.goals.at[0]
    cdef Status status = begin_levels(&search.levels, &search.bitboard, query, goal, context)
    if status != DONE:
        return status
    search.steps = gap_to_goals(query)
    search.most_steps, search.pace = max_steps(query), Pace(0, FIRST_REVIEW, 0)
    search.origin = packed_tile(&search.bitboard, search.bitboard.origin)
    search.origin_floor = search.origin.unclaimed[0]
    cdef Surroundings around_start = OPEN
    while True:
        if context.avx2:
            advance_avx2(&search)
        else:
            advance(&search)
        if search.steps > search.most_steps or is_level_done(&search.levels):
            break
        status = review(
            &search.pace, LEAST_CLAIM, &search.levels.current, &search.bitboard, context)
        if status == DONE and search.pace.visits == FLOOD_AFTER and not search.bitboard.plane:
            around_start = flood_around(query, start, goal, FLOOD_BUDGET, context)
        if around_start != OPEN:  # what seals it may be the edge of a window
            return OUT_OF_RANGE if around_start == SEALED else GAVE_UP
        if status != DONE:
            return status
    if search.steps > search.most_steps or not has_reached_start(&search):
        return OUT_OF_RANGE

    if not size_route(&answer.route, search.steps, query, &context.arena):
        return NO_MEMORY
    return walk(&search.bitboard, &answer.route, context) if query.job == PATH else DONE


cdef inline for_avx2 advance_avx2(Search* search) noexcept nogil:
    advance(search)


cdef inline inlined advance(Search* search) noexcept nogil:
    """Use up the allowance. The level is left done only if the search is over."""
    cdef Levels levels = search.levels  # a copy, which can stay in registers
    cdef size_t claimed = 0, allowance = search.pace.allowance
    cdef Bits cells
    while allowance and not is_level_done(&levels) and search.steps <= search.most_steps:
        visit_next(&levels, &search.bitboard, False, &cells)
        allowance, claimed = allowance - 1, claimed + 4 * count_quarter(cells, 0)
        if is_level_done(&levels) and not has_reached_start(search):
            begin_next_level(&levels)
            search.steps += 2  # a step away, and one to make up for it
    search.levels = levels
    search.pace.claimed += claimed


cdef inline bint has_reached_start(const Search* search) noexcept nogil:
    return columns_of(without(search.origin_floor, both(
        search.origin.unclaimed[0], search.origin.unclaimed[1]))).at[0] & 1
