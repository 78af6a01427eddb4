# The dispatch table: which kernel serves which query.
#
# The first row that accepts a query runs. If that kernel gives up, it hands over to the next row
# that accepts the query. A row lists the features that it accepts. Only the kernels that take all
# their moves from the board accept ANY_MAP, so only they get a new rule.

from fastmaze._kernels.components.flood cimport label_by_flooding
from fastmaze._kernels.components.union_find cimport label_by_union_find, suits_union_find
from fastmaze._kernels.domain.answer cimport NO_ARRAYS, WITH_ORDER, WITH_PARENTS
from fastmaze._kernels.domain.bitboard cimport can_tile
from fastmaze._kernels.domain.features cimport (
    ANY_COSTS, ANY_GOALS, ANY_MAP, ANY_TABLE, BLOCKED, CLOSED_ENDS, CORNERS, EXITS, INITIAL, LAYERS,
    LINKS, LONG_MOVES, MANY_GOALS, MOVE_COSTS, NEGATIVE, NOT_FOUR, ONE_WAY_MOVES, SCALED, TURNS,
    UNEVEN_COSTS, UNEVEN_MOVES, UNTIL, WRAP, has_only,
)
from fastmaze._kernels.domain.grid cimport LAYER
from fastmaze._kernels.domain.padded cimport can_pad
from fastmaze._kernels.domain.query cimport (
    AUTO, BY_ASTAR, BY_BFS, BY_DIJKSTRA, CLOSEST, DISTANCE, EIKONAL, FIELD, FLOW, PAIRS, REGIONS,
    ROUTE, gap_to_goals,
)
from fastmaze._kernels.geodesic.marching cimport march
from fastmaze._kernels.index.lookup cimport has_index, look_up_pairs, look_up_route, suits_pairs
from fastmaze._kernels.search.astar cimport answer_best_first, astar_search, dijkstra_search
from fastmaze._kernels.search.bfs cimport bfs_search
from fastmaze._kernels.search.bidirectional_bfs cimport (
    bidirectional_search, search_without_dead_ends, search_without_diagonals, suits_bidirectional,
)
from fastmaze._kernels.search.bitboard.field cimport bitboard_field, suits_bitboard_field
from fastmaze._kernels.search.bitboard.masked cimport masked_field, masked_search, suits_masks
from fastmaze._kernels.search.bitboard.route cimport bitboard_search
from fastmaze._kernels.search.bitboard.small cimport is_small, small_field, small_search
from fastmaze._kernels.search.branchless_bfs cimport branchless_field, branchless_field_with_links
from fastmaze._kernels.search.closest cimport closest_by_bfs, closest_by_dijkstra
from fastmaze._kernels.search.dead_ends cimport suits_dead_end_filling
from fastmaze._kernels.search.delta_stepping.kernels cimport (
    delta_stepping_field, delta_stepping_search, suits_delta_stepping,
)
from fastmaze._kernels.search.dial cimport dial_beats_sweeps, dial_search, suits_dial
from fastmaze._kernels.search.jps.field cimport canonical_field, suits_canonical
from fastmaze._kernels.search.jps.search cimport (
    jps_search, kings_distance, suits_jps, suits_kings_jps,
)
from fastmaze._kernels.search.sweeps.kernels cimport (
    sweep_tiles, sweeps_beat_buckets, sweeps_beat_heap, try_sweeps,
)


cdef enum:  # what the rows accept
    FOUR = BLOCKED | SCALED                                 # on even ground
    KINGS = FOUR | NOT_FOUR | CORNERS                       # likewise
    EIGHT = KINGS | UNEVEN_MOVES
    FOR_MASKS = BLOCKED | NOT_FOUR | ONE_WAY_MOVES | CORNERS | WRAP | EXITS
    FOR_DIAL = FOUR | UNEVEN_COSTS | ANY_GOALS
    FOR_DELTA_STEPPING = (ANY_TABLE | UNEVEN_COSTS | LAYERS | WRAP | EXITS | MOVE_COSTS | LINKS
                          | BLOCKED | CLOSED_ENDS | INITIAL | ANY_GOALS)
    FOR_SWEEPS = FOR_DELTA_STEPPING | NEGATIVE
    FOR_BFS = ANY_MAP & ~SCALED | BLOCKED | CLOSED_ENDS | ANY_GOALS | UNTIL
    FOR_DIJKSTRA = FOR_BFS | SCALED | INITIAL | NEGATIVE | TURNS

cdef enum:
    MOST_KERNELS = 32
    # Where most cells cost the least, A* can often run straight to the goal after a bad start. So
    # it gets a spare visit for so many cells of the square or cube between the ends, which is a
    # fraction of what the next kernel would take.
    CELLS_PER_PATIENCE = 512
    DIAL_SPEED = 3  # over delta-stepping's

cdef Kernel table[MOST_KERNELS]
cdef size_t row_count = 0, rows_before_windows = 0  # those come first
KERNELS = []


cdef int fill_table() except -1:
    add("hub_labels", ROUTE, ANY_MAP | MANY_GOALS, has_index, look_up_route, NO_WINDOW)
    add("hub_labels", PAIRS, ANY_MAP, suits_pairs, look_up_pairs, NO_WINDOW)

    # Accelerators for unit steps, or steps that all cost the same.
    add("small_bitboard", ROUTE, FOUR, is_small, small_search, LIMITED)
    add("bitboard", ROUTE, FOUR | NOT_FOUR | LAYERS, can_tile, bitboard_search, LIMITED)
    add("dead_end_filling", ROUTE, FOUR, suits_dead_end_filling, search_without_dead_ends, LIMITED)
    add("jps", DISTANCE, KINGS, suits_kings_jps, kings_distance, LIMITED)
    add("masked_bitboard", ROUTE, FOR_MASKS | SCALED, needs_masks, masked_search, LIMITED)
    add("bidirectional_bfs", ROUTE,
        FOUR | NOT_FOUR | LONG_MOVES | ONE_WAY_MOVES | CORNERS | LAYERS | ANY_GOALS,
        suits_bidirectional, bidirectional_search, LIMITED)
    add("small_bitboard", FLOW, BLOCKED, is_small, small_field)
    add("bitboard", FLOW, BLOCKED, suits_bitboard_field, bitboard_field)
    add("branchless_bfs", FLOW, BLOCKED, can_pad, branchless_field)
    add("branchless_bfs", FLOW, BLOCKED | LINKS, can_pad, branchless_field_with_links, SEES_FRINGE,
        WITH_PARENTS)
    add("masked_bitboard", FLOW, FOR_MASKS, masks_beat_bfs, masked_field, SEES_FRINGE, WITH_PARENTS)
    # The general kernel for unit steps.
    add("bfs", ROUTE | FIELD, FOR_BFS, NULL, bfs_search, SEES_FRINGE, WITH_PARENTS | WITH_ORDER,
        BY_BFS)
    add("bfs", CLOSEST, FOR_BFS, NULL, closest_by_bfs, SEES_FRINGE, NO_ARRAYS, BY_BFS)

    # Accelerators for other steps. Jump point search gives up only where no diagonal can be made.
    add("jps", ROUTE, EIGHT, suits_jps, jps_search, LIMITED)
    add("bidirectional_bfs", ROUTE, EIGHT, suits_jps, search_without_diagonals, LIMITED)
    add("canonical_dijkstra", FIELD, EIGHT, suits_canonical, canonical_field, SEES_FRINGE,
        WITH_PARENTS)
    # The trial of A* also answers when the start is a goal.
    add("astar_trial", ROUTE, FOR_SWEEPS, NULL, try_astar)
    add("dial", ROUTE, FOR_DIAL, dial_beats_sweeps, dial_search)
    add("sweeps_trial", ROUTE | FIELD, FOR_SWEEPS, sweeps_beat_buckets, try_sweeps, SEES_FRINGE,
        WITH_PARENTS)
    # For short searches and narrow ways, which suit a queue of cells better.
    add("dial", ROUTE, FOR_DIAL, suits_dial, dial_search)
    add("delta_stepping", ROUTE, FOR_DELTA_STEPPING, suits_delta_stepping, delta_stepping_search)
    add("delta_stepping", FIELD, FOR_DELTA_STEPPING, suits_delta_stepping, delta_stepping_field,
        SEES_FRINGE, WITH_PARENTS)
    add("sweeps", ROUTE | FIELD, FOR_SWEEPS, sweeps_beat_heap, sweep_tiles, SEES_FRINGE,
        WITH_PARENTS)
    # The general kernel for other steps.
    add("astar", ROUTE, FOR_DIJKSTRA, NULL, astar_search, SEES_FRINGE, NO_ARRAYS, BY_ASTAR)
    add("dijkstra", ROUTE | FIELD, FOR_DIJKSTRA, NULL, dijkstra_search, SEES_FRINGE,
        WITH_PARENTS | WITH_ORDER, BY_DIJKSTRA)
    add("dijkstra", CLOSEST, FOR_DIJKSTRA, NULL, closest_by_dijkstra, SEES_FRINGE, NO_ARRAYS,
        BY_DIJKSTRA)

    add("fast_marching", EIKONAL,
        FOUR | NOT_FOUR | UNEVEN_MOVES | LAYERS | ANY_COSTS | INITIAL | NEGATIVE, NULL, march)
    add("union_find", REGIONS, EIGHT | ANY_COSTS, suits_union_find, label_by_union_find)
    add("bfs", REGIONS, ANY_MAP | BLOCKED, NULL, label_by_flooding)
    return 0


cdef int add(
    str name, unsigned jobs, unsigned features, Suits suits, Run run,
    WindowRule window_rule=SEES_FRINGE, unsigned arrays=NO_ARRAYS, Method method=AUTO,
) except -1:
    global row_count, rows_before_windows
    if name not in KERNELS:
        KERNELS.append(name)
    table[row_count] = Kernel(
        bit=1 << KERNELS.index(name), jobs=jobs, features=features, suits=suits, run=run,
        window_rule=window_rule, arrays=arrays, method=method)
    row_count += 1
    rows_before_windows += window_rule == NO_WINDOW
    return 0


cdef inline bint accepts(const Kernel* kernel, const Query* query) noexcept nogil:
    return (kernel.jobs & query.job and has_only(query, kernel.features)
            and query.method in (AUTO, kernel.method)
            and (kernel.suits == NULL or kernel.suits(query)))


cdef const Kernel* kernel_before_windows(const Query* query) noexcept nogil:
    cdef size_t row
    for row in range(rows_before_windows):
        if accepts(&table[row], query):
            return &table[row]
    return NULL


cdef const Kernel* next_kernel(const Query* query, const Kernel* last) noexcept nogil:
    cdef const Kernel* kernel = &table[rows_before_windows]
    if last != NULL:
        kernel = last + 1
    while not accepts(kernel, query):
        kernel += 1
    return kernel


cdef bint can_flood_around(const Query* query) noexcept nogil:
    return query.job & ROUTE and query.method == AUTO and has_only(
        query, EIGHT | ONE_WAY_MOVES | ANY_COSTS | EXITS | MOVE_COSTS | CLOSED_ENDS | TURNS)


cdef bint reads_lines(const Query* query) noexcept nogil:
    return (has_only(query, EIGHT) and suits_jps(query)) or (
        has_only(query, KINGS) and suits_kings_jps(query))


cdef bint needs_masks(const Query* query) noexcept nogil:
    """For the usual four moves, the other bitboard has been tried, and has given up."""
    return not has_only(query, FOUR) and suits_masks(query)


cdef bint masks_beat_bfs(const Query* query) noexcept nogil:
    """A field visits every cell anyway, so masks gain only where BFS must check each move."""
    return query.features & (CORNERS | EXITS) and suits_masks(query)


cdef Status try_astar(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef double gap = gap_to_goals(query), patience = 0
    if query.goals.count == 1 and query.terrain.costs.typical <= query.least_cost:
        patience = gap * gap * (gap if query.terrain.table.reach.on[LAYER] else 1)
        if has_only(query, FOR_DIAL) and suits_dial(query):
            patience /= DIAL_SPEED
    return answer_best_first(query, True, patience / CELLS_PER_PATIENCE, answer, context)


fill_table()
