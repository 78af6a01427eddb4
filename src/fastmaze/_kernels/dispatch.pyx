# The dispatch table: which kernel serves which query.
#
# The first row that accepts a query runs. If that kernel gives up, it hands over to the next row
# that accepts the query. The general kernels accept every rule and never give up, so a new rule
# needs one feature bit here, and then only they get it.

from libc.float cimport DBL_MIN

from fastmaze._kernels.components.flood cimport label_by_flooding
from fastmaze._kernels.components.union_find cimport label_by_union_find, suits_union_find
from fastmaze._kernels.domain.answer cimport WITH_ORDER, WITH_PARENTS
from fastmaze._kernels.domain.bitboard cimport can_tile
from fastmaze._kernels.domain.costs cimport NO_COSTS
from fastmaze._kernels.domain.grid cimport LAYER
from fastmaze._kernels.domain.moves cimport FOUR_MOVES, MoveTable
from fastmaze._kernels.domain.padded cimport can_pad
from fastmaze._kernels.domain.query cimport (
    AUTO, BY_ASTAR, BY_BFS, BY_DIJKSTRA, CLOSEST, EXPLORE, FIELD, FLOW, REGIONS, ROUTE, Terrain,
    gap_to_goals, wraps,
)
from fastmaze._kernels.index.lookup cimport has_usable_index, look_up_route
from fastmaze._kernels.search.astar cimport answer_best_first, astar_search, dijkstra_search
from fastmaze._kernels.search.bfs cimport bfs_search
from fastmaze._kernels.search.bidirectional_bfs cimport (
    bidirectional_search, search_without_dead_ends, suits_bidirectional,
)
from fastmaze._kernels.search.bitboard.field cimport bitboard_field, suits_bitboard_field
from fastmaze._kernels.search.bitboard.route cimport bitboard_search
from fastmaze._kernels.search.bitboard.small cimport is_small, small_field, small_search
from fastmaze._kernels.search.branchless_bfs cimport branchless_field, branchless_field_with_links
from fastmaze._kernels.search.closest cimport closest_by_bfs, closest_by_dijkstra
from fastmaze._kernels.search.dead_ends cimport suits_dead_end_filling
from fastmaze._kernels.search.delta_stepping.kernels cimport (
    delta_stepping_field, delta_stepping_search, suits_delta_stepping,
)
from fastmaze._kernels.search.dial cimport dial_search, suits_dial
from fastmaze._kernels.search.jps.field cimport canonical_field, suits_canonical
from fastmaze._kernels.search.jps.search cimport jps_search, suits_jps


cdef enum:  # features: all that sets a query apart from the default
    NOT_FOUR = 1 << 0      # other moves than the default four
    UNEVEN_MOVES = 1 << 1  # of different lengths
    LONG_MOVES = 1 << 2    # past the eight cells around
    LAYERS = 1 << 3
    WRAP = 1 << 4
    EXITS = 1 << 5
    SCALED = 1 << 6        # distances are floats
    UNEVEN_COSTS = 1 << 7
    ODD_COSTS = 1 << 8     # all 0 or subnormal, or an opened end's is not the one stored
    INITIAL = 1 << 9
    TURNS = 1 << 10
    MANY_GOALS = 1 << 11
    HIDDEN_GOALS = 1 << 12  # outside the window
    UNTIL = 1 << 13         # a field that stops at a cell
    MOVE_COSTS = 1 << 14
    LINKS = 1 << 15
    NEGATIVE = 1 << 16      # some initial distance is

cdef enum:  # sets of features
    EVERYTHING = (1 << 30) - 1
    UNIT_STEPS = EVERYTHING & ~(SCALED | INITIAL | TURNS)
    ANY_WEIGHTS = NOT_FOUR | UNEVEN_MOVES | SCALED | UNEVEN_COSTS
    FOR_DIAL = SCALED | UNEVEN_COSTS | MANY_GOALS | HIDDEN_GOALS
    FOR_DELTA_STEPPING = EVERYTHING & ~(ODD_COSTS | TURNS | UNTIL | NEGATIVE)

cdef enum:
    MOST_KERNELS = 32
    # Where most cells cost the least, A* can often run straight to the goal after a bad start. So
    # it gets a spare visit for so many cells of the square or cube between the ends, which is a
    # fraction of what the next kernel would take.
    CELLS_PER_PATIENCE = 512
    DIAL_SPEED = 3  # over delta-stepping's

cdef Kernel table[MOST_KERNELS]
cdef size_t row_count = 0
KERNELS = []


cdef int fill_table() except -1:
    add("hub_labels", ROUTE, EVERYTHING, has_usable_index, look_up_route, NO_WINDOW)

    # Accelerators for unit steps, or steps that all cost the same.
    add("small_bitboard", ROUTE, SCALED, is_small, small_search, LIMITED)
    add("bitboard", ROUTE, NOT_FOUR | LAYERS | SCALED, can_tile, bitboard_search, LIMITED)
    add("dead_end_filling", ROUTE, SCALED, suits_dead_end_filling, search_without_dead_ends,
        LIMITED)
    add("bidirectional_bfs", ROUTE,
        NOT_FOUR | LONG_MOVES | LAYERS | SCALED | MANY_GOALS | HIDDEN_GOALS,
        suits_bidirectional, bidirectional_search, LIMITED)
    add("small_bitboard", FLOW, 0, is_small, small_field)
    add("bitboard", FLOW, 0, suits_bitboard_field, bitboard_field)
    add("branchless_bfs", FLOW, 0, can_pad, branchless_field)
    add("branchless_bfs", FLOW, LINKS, can_pad, branchless_field_with_links, SEES_FRINGE,
        WITH_PARENTS)
    # The general kernel for unit steps.
    add("bfs", ROUTE | FIELD, UNIT_STEPS, NULL, bfs_search, SEES_FRINGE,
        WITH_PARENTS | WITH_ORDER, BY_BFS)
    add("bfs", CLOSEST, UNIT_STEPS, NULL, closest_by_bfs, SEES_FRINGE, 0, BY_BFS)

    # Accelerators for other steps. The trial of A* also answers when the start is a goal.
    add("jps", ROUTE, NOT_FOUR | UNEVEN_MOVES | SCALED, suits_jps, jps_search, LIMITED)
    add("canonical_dijkstra", FIELD, NOT_FOUR | UNEVEN_MOVES | SCALED, suits_canonical,
        canonical_field, SEES_FRINGE, WITH_PARENTS)
    add("astar_trial", ROUTE, FOR_DELTA_STEPPING, suits_delta_stepping, try_astar)
    add("dial", ROUTE, FOR_DIAL, suits_dial, dial_search)
    add("delta_stepping", ROUTE, FOR_DELTA_STEPPING, suits_delta_stepping, delta_stepping_search)
    add("delta_stepping", FIELD, FOR_DELTA_STEPPING, suits_delta_stepping, delta_stepping_field,
        SEES_FRINGE, WITH_PARENTS)
    # The general kernel for other steps.
    add("astar", ROUTE, EVERYTHING, NULL, astar_search, SEES_FRINGE, 0, BY_ASTAR)
    add("dijkstra", ROUTE | FIELD, EVERYTHING, NULL, dijkstra_search, SEES_FRINGE,
        WITH_PARENTS | WITH_ORDER, BY_DIJKSTRA)
    add("dijkstra", CLOSEST, EVERYTHING, NULL, closest_by_dijkstra, SEES_FRINGE, 0, BY_DIJKSTRA)

    add("union_find", REGIONS, ANY_WEIGHTS | ODD_COSTS, suits_union_find, label_by_union_find)
    add("bfs", REGIONS, EVERYTHING, NULL, label_by_flooding)
    return 0


cdef int add(
    str name, unsigned jobs, unsigned features, Suits suits, Run run,
    WindowRule window_rule=SEES_FRINGE, unsigned arrays=0, Method method=AUTO,
) except -1:
    global row_count
    if name not in KERNELS:
        KERNELS.append(name)
    table[row_count] = Kernel(
        1 << KERNELS.index(name), jobs, features, suits, run, window_rule, arrays, method)
    row_count += 1
    return 0


cdef const Kernel* next_kernel(const Query* query, const Kernel* last) noexcept nogil:
    cdef const Kernel* kernel = &table[0]
    if last != NULL:
        kernel = last + 1
    cdef unsigned features = features_of(query)
    while not (kernel.jobs & query.job and not features & ~kernel.features
               and query.method in (AUTO, kernel.method)
               and (kernel.suits == NULL or kernel.suits(query))):
        kernel += 1
    return kernel


cdef inline unsigned features_of(const Query* query) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveTable* table = terrain.table
    cdef bint vanishes = query.most_cost * table.typical < DBL_MIN
    return (NOT_FOUR * (table.pattern != FOUR_MOVES)
            | UNEVEN_MOVES * (table.shortest != table.longest)
            | LONG_MOVES * (max(table.reach.on[0], table.reach.on[1], table.reach.on[2]) > 1)
            | LAYERS * (terrain.grid.shape[LAYER] > 1)
            | WRAP * wraps(terrain)
            | EXITS * (terrain.exits != NULL)
            | SCALED * (not table.unit_steps or terrain.costs.type != NO_COSTS
                        or terrain.has_link_costs)
            | UNEVEN_COSTS * (query.least_cost != query.most_cost)
            | ODD_COSTS * (vanishes or query.opens_infinity)
            | INITIAL * (query.initial != NULL)
            | TURNS * query.turns.counted
            | MANY_GOALS * (query.goals.count > 1)
            | HIDDEN_GOALS * query.window.hides_goals
            | UNTIL * (query.job == EXPLORE and query.goals.count > 0)
            | MOVE_COSTS * (terrain.move_costs.data != NULL)
            | LINKS * terrain.has_links
            | NEGATIVE * (query.least_initial < 0))


cdef bint can_flood_around(const Query* query) noexcept nogil:
    return (query.job & ROUTE and query.method == AUTO
            and not features_of(query) & ~(ANY_WEIGHTS | ODD_COSTS | EXITS | MOVE_COSTS | TURNS))


cdef Status try_astar(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef double gap = gap_to_goals(query), patience = 0
    if query.goals.count == 1 and query.terrain.costs.typical <= query.least_cost:
        patience = gap * gap * (gap if query.terrain.table.reach.on[LAYER] else 1)
        if not features_of(query) & ~FOR_DIAL and suits_dial(query):
            patience /= DIAL_SPEED
    return answer_best_first(query, True, patience / CELLS_PER_PATIENCE, answer, context)


fill_table()
