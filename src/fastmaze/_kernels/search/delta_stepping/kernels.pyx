# The two uses of delta-stepping: a whole field, and a route.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport Route, Tree, empty_tree
from fastmaze._kernels.domain.board cimport (
    FRINGE, GOAL, SEEN, Board, lay_board, lay_board_with_goals, least_cost_between, reversed_board,
)
from fastmaze._kernels.domain.departures cimport Departures, departures_from, price_of, target_of
from fastmaze._kernels.domain.grid cimport Cells, Direction, cell_count, cell_t
from fastmaze._kernels.domain.query cimport initial_at, loose_limit
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.delta_stepping.distances cimport (
    FROM_GOAL, FROM_START, STRETCH, side_of, surround,
)
from fastmaze._kernels.search.delta_stepping.reduced_costs cimport (
    MOST_DELTA_MOVES, ReducedCosts, reduce_costs,
)
from fastmaze._kernels.search.delta_stepping.search cimport (
    Search, add_ends, open_search, relax_one, run_search,
)
from fastmaze._kernels.search.potential cimport drop_along, slope_for, trip_of
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, OUT_OF_RANGE, should_stop, should_stop_at,
)
from fastmaze._kernels.trees.predecessors cimport Predecessors, backtrace, extend_route, parents_of
from fastmaze._kernels.trees.reading cimport read_tree


cdef bint suits_delta_stepping(const Query* query) noexcept nogil:
    return query.terrain.table.count <= MOST_DELTA_MOVES


cdef Status delta_stepping_field(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    cdef Board board
    cdef Search* search = <Search*>allocate(&context.arena, sizeof(Search))
    if search == NULL:
        return NO_MEMORY
    cdef Status status = lay_board_with_goals(&board, query, context)
    if status == DONE:
        reduce_costs(&search.reduced[0], board, slope_for(query))
        status = open_search(search, query, &answer.tree, context)
    if status == DONE:
        status = add_ends(search, query.sources, query.initial, 0, context)
    if status == DONE:
        status = leave_walls(search, query.sources, query.initial, 0, context)
    if status == DONE:
        status = run_search(search, context)
    if status != DONE:
        return status
    settle_walls(query, &board, answer.tree.distances)
    return read_tree(query, &board, answer, context)


cdef inline Status leave_walls(
    Search* search, Cells ends, const double* initial, int end, Context* context
) noexcept nogil:
    """An end on a wall is never queued, so the board relaxes its moves here. It keeps the distance
    of a wall, which nothing improves, but in a route it has the bits of its end."""
    cdef const ReducedCosts* reduced = &search.reduced[side_of(end)]
    cdef Departures out
    cdef cell_t cell
    cdef size_t i, move
    cdef double distance, first
    for i in range(ends.count):
        cell, first = ends.at[i], initial_at(initial, i)
        if not reduced.board.states[cell] & WALL or first > search.query.limit:
            continue
        search.distances.bits[cell] = end
        if end == FROM_GOAL and search.sides == 1:
            continue
        if reduced.board.states[cell] & FRINGE:
            return OUT_OF_RANGE
        surround(&search.distances, &search.reduced[0].board, cell // STRETCH)
        out = departures_from(&reduced.board, cell)
        for move in range(out.count):
            distance = first + price_of(&out, move)
            if move < reduced.board.table.count:
                distance -= reduced.drops[move]
            if not relax_one(search, cell, target_of(&out, move), distance, end):
                return NO_MEMORY
        if should_stop(context, out.count):
            return INTERRUPTED
    return DONE


cdef inline void settle_walls(
    const Query* query, const Board* board, double* distances
) noexcept nogil:
    """Give each source on a wall its distance, now that no move can improve it."""
    cdef cell_t cell
    cdef size_t i
    cdef double first
    for i in range(query.sources.count):
        cell, first = query.sources.at[i], initial_at(query.initial, i)
        if board.states[cell] & WALL and first <= query.limit:
            distances[cell] = min(first, distances[cell]) if board.states[cell] & SEEN else first
            board.states[cell] |= SEEN


cdef Status delta_stepping_search(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    cdef Route* route = &answer.route
    cdef Search* search = <Search*>allocate(&context.arena, sizeof(Search))
    cdef Board board
    cdef Tree tree = empty_tree()
    cdef uint64_t count = cell_count(&query.terrain.grid)
    cdef Direction slope = slope_for(query)
    tree.parent = <cell_t*>allocate(&context.arena, 4 * count)
    tree.distances = <double*>allocate(&context.arena, 8 * count)
    if search == NULL or tree.parent == NULL or tree.distances == NULL:
        return NO_MEMORY
    cdef Status status = lay_board(&board, query, context)
    cdef cell_t goal
    if status == DONE:
        for goal in query.goals.at[:query.goals.count]:  # one on a wall stays a wall
            board.states[goal] |= GOAL
        reduce_costs(&search.reduced[0], board, slope)
        reduce_costs(&search.reduced[1], reversed_board(&board), slope)
        status = open_search(search, query, &tree, context)
    if status == DONE:  # each side goes its share of the way
        search.bound = max(
            (loose_limit(query) - drop_along(slope, trip_of(query))) / search.sides, 0)
        status = add_ends(search, query.sources, NULL, FROM_START, context)
    if status == DONE:
        status = add_ends(search, query.goals, NULL, FROM_GOAL, context)
    if status == DONE:  # the goals first, since only the start is sure to be left
        status = leave_walls(search, query.goals, NULL, FROM_GOAL, context)
    if status == DONE:
        status = leave_walls(search, query.sources, NULL, FROM_START, context)
    if status == DONE:
        status = run_search(search, context)
    if status != DONE or search.crossing.distance == INFINITY:
        return NO_ROUTE if status == DONE else status

    cdef Predecessors parents = parents_of(tree.parent, <size_t>count)
    status = backtrace(&parents, search.crossing.cells[0], context, route)
    if status == DONE:
        status = extend_route(&parents, search.crossing.cells[1], context, route)
    if status == NO_ROUTE or (status == DONE and not (
            route.cells[0] == query.sources.at[0]
            and board.states[route.cells[route.length - 1]] & GOAL)):
        return GAVE_UP  # rounding has hidden a change of ends, or another thread edits the costs
    if status == DONE:
        status = measure(&board, route, context)
    return NO_ROUTE if status == DONE and route.distance > query.limit else status


cdef inline Status measure(const Board* board, Route* route, Context* context) noexcept nogil:
    """Add up the route from its start, at the true costs, as the general kernel would."""
    cdef size_t i
    route.distance = 0
    for i in range(1, route.length):
        route.distance += least_cost_between(board, route.cells[i - 1], route.cells[i])
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE
