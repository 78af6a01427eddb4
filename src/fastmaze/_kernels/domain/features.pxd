# Features: all that sets a query apart from the default, as one bit each. Whatever takes a short
# cut lists the features that it accepts, so a new one reaches only the code that reads the board.

from libc.float cimport DBL_MIN

from fastmaze._kernels.domain.grid cimport LAYER
from fastmaze._kernels.domain.moves cimport FOUR_MOVES, MoveTable
from fastmaze._kernels.domain.query cimport (
    EXPLORE, KEPT_CLOSED, ROUTE, Query, Terrain, is_scaled, wraps,
)


cdef enum:  # of the map
    NOT_FOUR = 1 << 0      # other moves than the default four
    UNEVEN_MOVES = 1 << 1  # of different lengths
    LONG_MOVES = 1 << 2    # past the eight cells around
    ONE_WAY_MOVES = 1 << 3
    CORNERS = 1 << 4       # some move depends on the cells beside it
    LAYERS = 1 << 5
    WRAP = 1 << 6
    SCALED = 1 << 7        # distances are floats
    UNEVEN_COSTS = 1 << 8
    NO_PRICES = 1 << 9     # every move costs 0, or too little to tell
    EXITS = 1 << 10
    MOVE_COSTS = 1 << 11
    LINKS = 1 << 12

cdef enum:  # of the query
    BLOCKED = 1 << 16
    CLOSED_ENDS = 1 << 17   # see KEPT_CLOSED
    INITIAL = 1 << 18
    NEGATIVE = 1 << 19      # some initial distance is below 0
    TURNS = 1 << 20
    MANY_GOALS = 1 << 21
    HIDDEN_GOALS = 1 << 22  # outside the window
    UNTIL = 1 << 23         # a field that stops at a cell
    GOAL_MASK = 1 << 24     # no query in a window has it

cdef enum:  # sets of them
    ANY_TABLE = NOT_FOUR | UNEVEN_MOVES | LONG_MOVES | ONE_WAY_MOVES | CORNERS | SCALED
    ANY_COSTS = SCALED | UNEVEN_COSTS | NO_PRICES
    ANY_GOALS = MANY_GOALS | HIDDEN_GOALS
    ANY_MAP = (1 << 16) - 1  # only for code that gets every move and price from the board


cdef inline bint has_only(const Query* query, unsigned features) noexcept nogil:
    return not query.features & ~features


cdef inline unsigned features_of(const Query* query) noexcept nogil:
    """Needs the query's bounds."""
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveTable* table = terrain.table
    return (NOT_FOUR * (table.pattern != FOUR_MOVES)
            | UNEVEN_MOVES * (table.shortest != table.longest)
            | LONG_MOVES * (max(table.reach.on[0], table.reach.on[1], table.reach.on[2]) > 1)
            | ONE_WAY_MOVES * (not table.two_way)
            | CORNERS * (table.side_count > 0)
            | LAYERS * (terrain.grid.shape[LAYER] > 1)
            | WRAP * wraps(terrain)
            | SCALED * is_scaled(terrain)
            | UNEVEN_COSTS * (query.least_cost != query.most_cost)
            | NO_PRICES * (query.most_cost * table.typical < DBL_MIN)
            | EXITS * (terrain.exits.data != NULL)
            | MOVE_COSTS * (terrain.lengths.data != NULL)
            | LINKS * terrain.has_links
            | BLOCKED * (query.blocked.count > 0 or terrain.walls.blocked.data != NULL)
            | CLOSED_ENDS * (query.ends == KEPT_CLOSED)
            | INITIAL * (query.initial != NULL)
            | NEGATIVE * (query.least_initial < 0)
            | TURNS * query.turns.counted
            | MANY_GOALS * (query.job & ROUTE != 0 and query.goals.count > 1)
            | (MANY_GOALS | GOAL_MASK) * (query.goal_mask.data != NULL)
            | HIDDEN_GOALS * query.window.hides_goals
            | UNTIL * (query.job == EXPLORE and query.goals.count > 0))
