# Which kernel serves which query.
#
# All that sets a query apart from the default is a feature, and each accelerator lists the ones
# that it knows. So a new rule needs one bit here, and then only the general kernels get it.

from libc.float cimport DBL_MIN
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX

from fastmaze._kernels.buckets.prices cimport MOST_BUCKET_MOVES
from fastmaze._kernels.model.costs cimport BYTE_COSTS, NO_COSTS, Costs
from fastmaze._kernels.model.grid cimport COL, LAYER, ROW, cell_count
from fastmaze._kernels.model.moves cimport EIGHT_MOVES, FOUR_MOVES, SIX_MOVES, MoveTable
from fastmaze._kernels.model.query cimport (
    AUTO, BY_ASTAR, BY_BFS, CLOSEST, EXPLORE, FLOW, REGIONS, Query, Terrain,
    has_unit_steps, wraps,
)
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.waves.padded cimport padded_size
from fastmaze._kernels.waves.search cimport MOST_WAVE_MOVES
from fastmaze._kernels.waves.tolls cimport WIDEST_RATIO


cdef enum Kernel:  # in the order of KERNELS in _binding/workspace.pxi
    BFS, DIJKSTRA, ASTAR, TILES, WAVES, JUMPS, BUCKETS, DIAL, RUNS

cdef enum:  # features
    NOT_FOUR = 1 << 0      # other moves than the default four
    UNEVEN_MOVES = 1 << 1  # of different lengths
    LONG_MOVES = 1 << 2    # past the eight cells around
    LAYERS = 1 << 3
    WRAP = 1 << 4
    EXITS = 1 << 5
    SCALED = 1 << 6        # distances are floats
    UNEVEN_COSTS = 1 << 7
    ODD_COSTS = 1 << 8     # all 0 or subnormal, or not all read from the two cells of a move
    INITIAL = 1 << 9
    TURNS = 1 << 10
    MANY_GOALS = 1 << 11
    HIDDEN_GOALS = 1 << 12  # outside the window

cdef enum:  # what each accelerator knows; in a flow, the tiles and the waves know none
    TILES_KNOW = NOT_FOUR | LAYERS | SCALED
    WAVES_KNOW = NOT_FOUR | LONG_MOVES | LAYERS | MANY_GOALS | HIDDEN_GOALS
    JUMPS_KNOW = NOT_FOUR | UNEVEN_MOVES | SCALED
    BUCKETS_KNOW = (NOT_FOUR | UNEVEN_MOVES | LONG_MOVES | LAYERS | WRAP | EXITS | SCALED
                    | UNEVEN_COSTS | INITIAL | MANY_GOALS)
    DIAL_KNOWS = SCALED | UNEVEN_COSTS
    RUNS_KNOW = NOT_FOUR | UNEVEN_MOVES | SCALED | UNEVEN_COSTS | ODD_COSTS
    SCOUT_KNOWS = RUNS_KNOW | EXITS | TURNS

cdef enum:
    LEAST_TILED_SIDE = 8  # on a thinner grid, the tiles would be mostly rim
    LEAST_TILED_CELLS = 512  # two tiles; the waves have crossed fewer before those are packed
    PADDING_ALLOWANCE = 4096  # bytes, beyond three times the grid


cdef inline unsigned features_of(const Query* query) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveTable* table = terrain.table
    cdef bint vanishes = query.most_cost * table.shortest < DBL_MIN
    cdef bint crosses = table.crosses and terrain.costs.mean
    return (NOT_FOUR * (table.pattern != FOUR_MOVES)
            | UNEVEN_MOVES * (table.shortest != table.longest)
            | LONG_MOVES * (max(table.reach.on[0], table.reach.on[1], table.reach.on[2]) > 1)
            | LAYERS * (terrain.grid.shape[LAYER] > 1)
            | WRAP * wraps(terrain)
            | EXITS * (terrain.exits != NULL)
            | SCALED * (not table.unit_steps or terrain.costs.type != NO_COSTS)
            | UNEVEN_COSTS * (query.least_cost != query.most_cost)
            | ODD_COSTS * (vanishes or query.opens_infinity or crosses)
            | INITIAL * (query.initial != NULL)
            | TURNS * query.turns.counted
            | MANY_GOALS * (query.goals.count > 1)
            | HIDDEN_GOALS * query.hides_goals)


cdef inline Kernel choose_kernel(const Query* query) noexcept nogil:
    """The first to try. Tiles may give way to the waves, and buckets to a general kernel."""
    cdef const Terrain* terrain = &query.terrain
    cdef unsigned features = features_of(query)
    cdef bint unit_steps = has_unit_steps(query)
    cdef bint suits_buckets = (
        not (unit_steps or features & ~BUCKETS_KNOW) and terrain.table.count <= MOST_BUCKET_MOVES)
    if query.method == BY_BFS:
        return BFS
    if query.method != AUTO:
        return ASTAR if query.method == BY_ASTAR and query.job != CLOSEST else DIJKSTRA
    if query.job == REGIONS:
        return RUNS if not features & ~RUNS_KNOW and is_compass(terrain.table) else BFS
    if query.job == FLOW and not features and can_pad(terrain):
        return TILES if is_whole_field(query) and suits_tiles(terrain) else WAVES
    if query.job == FLOW or query.job == EXPLORE:
        if suits_buckets and query.goals.count == 0:
            return BUCKETS
        return BFS if unit_steps else DIJKSTRA
    if query.job == CLOSEST:
        return BFS if unit_steps else DIJKSTRA

    if not features & ~TILES_KNOW and suits_tiles(terrain):
        return TILES
    if not features & ~WAVES_KNOW and terrain.table.count <= MOST_WAVE_MOVES and can_pad(terrain):
        return WAVES
    if not features & ~JUMPS_KNOW and suits_jumps(terrain):
        return JUMPS
    if not features & ~DIAL_KNOWS and suits_dial(query):
        return DIAL
    return BUCKETS if suits_buckets else BFS if unit_steps else ASTAR


cdef inline bint needs_parents(Kernel kernel) noexcept nogil:
    """In a field. Otherwise the steps are read off the distances."""
    return kernel != TILES and kernel != WAVES


cdef inline bint is_compass(const MoveTable* table) noexcept nogil:
    return table.pattern == FOUR_MOVES or table.pattern == EIGHT_MOVES


cdef inline bint is_whole_field(const Query* query) noexcept nogil:
    return query.sources.count == 1 and query.limit == INFINITY


cdef inline bint can_pad(const Terrain* terrain) noexcept nogil:
    return padded_size(terrain) <= min(
        3.0 * cell_count(&terrain.grid) + PADDING_ALLOWANCE, <double>INT32_MAX)


cdef inline bint suits_tiles(const Terrain* terrain) noexcept nogil:
    cdef const MoveTable* table = terrain.table
    cdef bint is_king = table.pattern == EIGHT_MOVES and table.side_count == 0
    cdef bint is_flat = terrain.grid.shape[LAYER] == 1
    return ((table.pattern == SIX_MOVES or (is_flat and (table.pattern == FOUR_MOVES or is_king)))
            and min(terrain.grid.shape[ROW], terrain.grid.shape[COL]) >= LEAST_TILED_SIDE
            and cell_count(&terrain.grid) >= LEAST_TILED_CELLS
            and can_pad(terrain))


cdef inline bint suits_dial(const Query* query) noexcept nogil:
    cdef const Costs* costs = &query.terrain.costs
    cdef double least = query.least_cost
    # Where most floats are near the least, the buckets gain more by leaning toward the goal.
    cdef bint suits_costs = costs.type == BYTE_COSTS or (
        costs.typical >= 2 * least and query.most_cost <= WIDEST_RATIO * least)
    return suits_costs and least >= DBL_MIN and not costs.mean and can_pad(&query.terrain)


cdef inline bint suits_jumps(const Terrain* terrain) noexcept nogil:
    # Its pruning needs a diagonal to be clearly longer than one straight move and shorter than two.
    # On a single row or column, the rim of its lines would outweigh the grid.
    return (terrain.table.pattern == EIGHT_MOVES and terrain.grid.shape[LAYER] == 1
            and 1.01 < terrain.table.longest / terrain.table.shortest < 1.99
            and min(terrain.grid.shape[ROW], terrain.grid.shape[COL]) > 1)


cdef inline Kernel note(Kernel kernel, Scratch* scratch) noexcept nogil:
    scratch.kernels_run |= 1 << <int>kernel
    return kernel
