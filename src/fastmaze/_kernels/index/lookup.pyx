# Answers from the labels of labels.pxd.

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t

from fastmaze._kernels.domain.features cimport LAYERS, NOT_FOUR, has_only
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.domain.moves cimport FOUR_MOVES, SIX_MOVES
from fastmaze._kernels.domain.query cimport OPEN_ALREADY, PATH, gap_to_goals, has_unit_steps
from fastmaze._kernels.index.labels cimport Index, common_hubs, sum_labels, vertex_t
from fastmaze._kernels.index.walk cimport walk_by_hub, walk_in_move_order
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, INTERRUPTED, NO_ROUTE, should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.prefetch cimport prefetch


cdef enum:
    PAIRS_AT_A_TIME = 32  # so that their cache misses overlap
    CELLS_PER_GOAL = 24   # a search covers about this many cells while one goal is looked up
    CELLS_PER_PAIR = 8    # a flow by the default moves covers this many while one pair is
    # With the default moves, the bitboard crosses open ground sooner than a walk by labels does.
    # It needs a level for every two steps of detour.
    BITBOARD_DETOUR = 100
    SHORT_TRIP = 24  # steps apart; such a path is usually found in the time of a few look-ups


cdef bint has_index(const Query* query) noexcept nogil:
    return query.prepared.index != NULL


cdef Status look_up_route(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef const Index* index = <const Index*>query.prepared.index
    cdef double distance, least = INFINITY, gap = gap_to_goals(query)
    cdef bint is_tied = False
    cdef size_t i
    cdef bint suits_bitboard = query.job == PATH and query.goals.count == 1 and is_plain(query)
    if suits_bitboard and gap <= SHORT_TRIP:
        return GAVE_UP
    cdef vertex_t goal, nearest = -1, start = index.vertex_of[query.sources.at[0]]
    if start < 0 or (query.goals.count - 1) * <double>CELLS_PER_GOAL > gap * gap:
        return GAVE_UP
    for i in range(query.goals.count):
        goal = index.vertex_of[query.goals.at[i]]
        if goal < 0:
            return GAVE_UP
        distance = sum_labels(index, start, goal, common_hubs(index, start, goal))
        if distance < least:
            least, nearest, is_tied = distance, goal, False
        elif distance == least and goal != nearest:
            is_tied = True
        if should_stop(context, 32):
            return INTERRUPTED
    if nearest < 0 or least > query.limit:
        return NO_ROUTE
    answer.route.distance = least
    if query.job != PATH:
        return DONE
    if not has_unit_steps(query):
        return walk_by_hub(index, start, nearest, &answer.route, context)
    if is_tied:  # only BFS knows which goal it meets first
        return GAVE_UP
    if suits_bitboard and least - gap <= BITBOARD_DETOUR:
        return GAVE_UP
    return walk_in_move_order(index, start, nearest, &answer.route, context)


cdef inline bint is_plain(const Query* query) noexcept nogil:
    return query.terrain.table.pattern in (FOUR_MOVES, SIX_MOVES) and has_only(
        query, NOT_FOUR | LAYERS)


cdef inline size_t pair_count(const Query* query) noexcept nogil:
    return query.goals.count if query.sources.count == 1 else query.sources.count


cdef bint suits_pairs(const Query* query) noexcept nogil:
    """A field from an end that they share may be quicker."""
    cdef const Index* index = <const Index*>query.prepared.index
    cdef bint share_an_end = query.sources.count != query.goals.count
    return index != NULL and query.ends == OPEN_ALREADY and not (
        share_an_end and is_plain(query)
        and pair_count(query) * CELLS_PER_PAIR > index.vertex_count)


cdef Status look_up_pairs(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef const Index* index = <const Index*>query.prepared.index
    cdef Cells starts = query.sources, goals = query.goals
    cdef double* distances = answer.tree.distances
    cdef size_t count, first = 0, total = pair_count(query)
    cdef double limit = query.limit
    while first < total:
        count = min(total - first, <size_t>PAIRS_AT_A_TIME)
        if context.avx2:
            look_up_some_avx2(index, starts, goals, first, count, limit, distances)
        else:
            look_up_some(index, starts, goals, first, count, limit, distances)
        first += count
        if should_stop(context, 32 * count):
            return INTERRUPTED
    return DONE


cdef inline for_avx2 look_up_some_avx2(
    const Index* index, Cells starts, Cells goals, size_t first, size_t count, double limit,
    double* distances,
) noexcept nogil:
    look_up_some(index, starts, goals, first, count, limit, distances)


cdef inline inlined look_up_some(
    const Index* index, Cells starts, Cells goals, size_t first, size_t count, double limit,
    double* distances,
) noexcept nogil:
    cdef vertex_t ends[PAIRS_AT_A_TIME][2]
    cdef size_t i, itemsize = sizeof(uint16_t) if index.is_short else sizeof(double)
    cdef double distance
    cdef int side
    for i in range(count):  # a single start or goal serves every pair
        ends[i][0] = index.vertex_of[starts.at[(first + i) * (starts.count > 1)]]
        ends[i][1] = index.vertex_of[goals.at[(first + i) * (goals.count > 1)]]
    for i in range(count):
        for side in range(2):
            prefetch(<size_t>index.labels[side] + index.label_starts[ends[i][side]] * itemsize)
    for i in range(count):
        distance = sum_labels(
            index, ends[i][0], ends[i][1], common_hubs(index, ends[i][0], ends[i][1]))
        distances[first + i] = distance if distance <= limit else INFINITY
