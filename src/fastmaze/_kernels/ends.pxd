# `open_ends`: a source or goal on a wall stays a wall, except to a route's own first or last move.
#
# The board keeps to that by itself. The accelerators have other working forms, which can only open
# such a cell for good. Under plain rules that changes no answer; under others they are left out.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.domain.answer cimport Tree, distance_at
from fastmaze._kernels.domain.board cimport (
    EDGE, LINKED, Board, lay_board, links_from, mark_goal, move_cost, steps_from,
)
from fastmaze._kernels.domain.costs cimport Costs, cost_in_any_order, is_usable
from fastmaze._kernels.domain.features cimport (
    ANY_COSTS, ANY_GOALS, ANY_TABLE, BLOCKED, CORNERS, EXITS, LAYERS, LINKS, MOVE_COSTS, NOT_FOUR,
    SCALED, TURNS, UNEVEN_MOVES, UNTIL, WRAP, has_only,
)
from fastmaze._kernels.domain.grid cimport Cells, Vector, cell_count, cell_t
from fastmaze._kernels.domain.moves cimport EIGHT_MOVES
from fastmaze._kernels.domain.query cimport (
    KEPT_CLOSED, OPEN_ALREADY, TO_BE_OPENED, Ends, Link, Links, Query, gap_to_goals, is_closed,
)
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport in_each_byte, load_word, lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, Context, Status, should_stop


cdef enum:
    FEW_ENDS = 16  # more are not compared with every blocked cell, but taken to be closed

cdef struct Step:
    cell_t cell      # -1 if there is none
    double distance  # by way of that cell


cdef inline bint include_costs_of_ends(Query* query) noexcept nogil:
    """Widen the query's bounds. False if some end has no usable cost of its own."""
    cdef Vector reach = query.terrain.table.reach
    cdef bint sources_have_costs = include_costs_of(query, query.sources)
    cdef bint goals_have_costs = include_costs_of(query, query.goals)
    if not (sources_have_costs or goals_have_costs) and (
            query.sources.count > 1
            or gap_to_goals(query) <= <double>reach.on[0] + reach.on[1] + reach.on[2]):
        # A move from one such end to another has no cost to take.
        query.least_cost, query.most_cost = min(query.least_cost, 1), max(query.most_cost, 1)
    return sources_have_costs and goals_have_costs


cdef inline bint include_costs_of(Query* query, Cells ends) noexcept nogil:
    cdef const Costs* costs = &query.terrain.costs
    cdef bint all_usable = True
    cdef double cost
    cdef size_t i
    for i in range(ends.count):
        cost = cost_in_any_order(costs, &query.terrain.grid, ends.at[i])
        if is_usable(cost):
            query.least_cost = min(query.least_cost, cost)
            query.most_cost = max(query.most_cost, cost)
        else:
            all_usable = False
    return all_usable


cdef inline Ends choose_ends(const Query* query, bint have_costs) noexcept nogil:
    """Needs the query's other features."""
    if have_costs and is_opening_harmless(query):
        return TO_BE_OPENED
    if may_be_closed(query, query.sources) or may_be_closed(query, query.goals):
        return KEPT_CLOSED
    return OPEN_ALREADY


cdef inline bint is_opening_harmless(const Query* query) noexcept nogil:
    """A shortest route never passes through an end, unless `initial` makes that pay. On even ground
    by eight moves it passes no end's corner either, since a straight move joins it to that end."""
    if not query.features & CORNERS:
        return has_only(query, ANY_TABLE | ANY_COSTS | ANY_GOALS | LAYERS | WRAP | EXITS
                        | MOVE_COSTS | LINKS | BLOCKED | TURNS | UNTIL)
    # If a diagonal is as short as a straight move, it may win a tie on the way to another end.
    cdef bint may_tie = not query.features & UNEVEN_MOVES and (
        query.sources.count > 1 or query.goals.count > 1)
    return query.terrain.table.pattern == EIGHT_MOVES and not may_tie and has_only(
        query, NOT_FOUR | UNEVEN_MOVES | CORNERS | SCALED | ANY_GOALS | LAYERS | WRAP | BLOCKED)


cdef inline bint may_be_closed(const Query* query, Cells ends) noexcept nogil:
    cdef size_t i
    if query.blocked.count and ends.count > FEW_ENDS:
        return True
    for i in range(ends.count):
        if is_closed(query, ends.at[i]):
            return True
    return False


cdef inline Status lay_board_round_field(
    Board* board, Query* field, Context* context
) noexcept nogil:
    """For moves between a wall and a finished field, whose own sources they may end on."""
    field.ends = KEPT_CLOSED
    cdef Status status = lay_board(board, field, context)
    cdef size_t i
    if status == DONE:
        for i in range(field.sources.count):
            mark_goal(board, field.sources.at[i])
    return status


cdef inline Step step_into_field(const Board* board, cell_t cell, const Tree* tree) noexcept nogil:
    """The first of the best moves and links from an unreached cell."""
    cdef const int32_t* steps = steps_from(board, cell)
    cdef Links links = links_from(board, cell)
    cdef Step best = Step(-1, INFINITY)
    cdef Link link
    cdef size_t move
    cdef double distance
    for move in range(board.table.count):
        distance = distance_at(tree, cell + steps[move])
        if distance < INFINITY:
            distance += move_cost(board, cell, move, cell + steps[move])
            if distance < best.distance:
                best = Step(cell + steps[move], distance)
    for link in links.at[:links.count]:
        distance = distance_at(tree, link.other) + link.cost
        if distance < best.distance:
            best = Step(link.other, distance)
    return best


cdef inline Status add_steps_from_walls(Query flow, Tree* tree, Context* context) noexcept nogil:
    """Give each wall the next step that a route from it would take."""
    cdef Board board
    cdef Status status = lay_board_round_field(&board, &flow, context)
    if status != DONE:
        return status
    cdef size_t word, cell, count = cell_count(&flow.terrain.grid)
    cdef uint64_t walls
    cdef Step step
    for word in range((count + 7) // 8):
        walls = exposed_walls(&board, 8 * word, count)
        while walls:
            cell, walls = 8 * word + lowest_bit(walls) // 8, walls & walls - 1
            step = step_into_field(&board, <cell_t>cell, tree)
            if step.distance <= flow.limit:
                tree.parent[cell] = step.cell
        if should_stop(context, 8 * board.table.count):
            return INTERRUPTED
    return DONE


cdef inline uint64_t exposed_walls(const Board* board, size_t first, size_t count) noexcept nogil:
    """A byte for each of eight cells, which is 1 for a wall that may have an open neighbour."""
    cdef const uint8_t* states = board.states + first
    cdef uint8_t eight[8]
    cdef size_t move
    memset(eight, 0, 8)
    memcpy(eight, states, 8 if count - first >= 8 else count - first)
    cdef uint64_t word = load_word(eight), walls = word & in_each_byte(WALL), enclosed = walls
    if count - first < 8 or word & in_each_byte(EDGE | LINKED):
        return walls
    for move in range(board.table.count):
        enclosed &= load_word(states + board.steps[move])
    return walls & ~enclosed
