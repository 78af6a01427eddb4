# A route: one front from the start and one from the goals, each with distances of its own.
#
# A route that is not yet known passes a waiting cell of each front, so it is at least as long as
# their least keys together. The search ends when that is no better than the best meeting.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport Route, reverse_route
from fastmaze._kernels.domain.board cimport Board, reversed_board
from fastmaze._kernels.domain.grid cimport AXES, Direction, cell_count, cell_t, coordinates
from fastmaze._kernels.domain.query cimport PATH, Query, gap_to_goals, is_one_sided, loose_limit
from fastmaze._kernels.search.potential cimport slope_for
from fastmaze._kernels.search.sweeps.front cimport (
    Front, first_waiting, least_key, open_front, open_tile, potential_at, take_tile,
)
from fastmaze._kernels.search.sweeps.search cimport (
    Search, Visitor, add_ends, begin_search, follow_up, make_visitors, pay_visit, work_of,
)
from fastmaze._kernels.search.sweeps.tight cimport END, trace
from fastmaze._kernels.search.sweeps.trial cimport Trial, fails, new_trial
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, OUT_OF_RANGE, Context, Status,
)


cdef enum:
    FROM_START, FROM_GOALS

cdef enum:
    ROUTE_WAGE = 44     # see trial.pxd; less than a field's, since tiles overshoot the meeting
    TRIAL_SQUARES = 16  # the trial lasts for one such part of the square between the ends


cdef inline Status find_route(
    const Query* query, Board board, bint on_trial, Route* route, Context* context
) noexcept nogil:
    cdef Search* search = <Search*>allocate(&context.arena, sizeof(Search))
    cdef Visitor* visitor = NULL
    if search == NULL:
        return NO_MEMORY
    begin_search(search, query, 2)
    cdef Status status = open_side(search, FROM_START, board, context)
    if status == DONE:
        status = open_side(search, FROM_GOALS, reversed_board(&board), context)
    if status == DONE and not make_visitors(search, &visitor, 1, &context.arena):
        return NO_MEMORY
    if status == DONE:
        status = add_ends(search, FROM_START, query.sources, NULL, context)
    if status == DONE:
        status = add_ends(search, FROM_GOALS, query.goals, NULL, context)
    if status == DONE:
        status = close_in(search, visitor, on_trial, context)
    if status != DONE:
        return status
    route.distance = search.meeting.distance
    if route.distance == INFINITY or route.distance > query.limit:
        return NO_ROUTE
    return join_halves(search, route, context) if query.job == PATH else DONE


cdef inline Status open_side(
    Search* search, int side, Board board, Context* context
) noexcept nogil:
    cdef const Query* query = search.query
    cdef Front* front = &search.fronts[side]
    cdef uint64_t count = cell_count(&query.terrain.grid)
    cdef double* distances = <double*>allocate(&context.arena, 8 * count)
    cdef Status status = open_front(front, board, distances, context)
    cdef Direction drop = slope_for(query)
    cdef int axis
    front.zero = coordinates(&query.terrain.grid, query.sources.at[0])
    for axis in range(AXES):
        front.slope.on[axis] = -board.sign * drop.on[axis]
    return status


cdef inline Status close_in(
    Search* search, Visitor* visitor, bint on_trial, Context* context
) noexcept nogil:
    """The front that has done less work goes next, so one that is sealed in soon ends it."""
    cdef const Query* query = search.query
    # Halves that meet on a plateau would go out of their way to do so.
    cdef int side, sides = 1 if is_one_sided(query) or search.has_plateaus else 2
    cdef uint64_t gap = gap_to_goals(query)
    cdef Trial trial = new_trial(
        search, gap * gap // TRIAL_SQUARES if on_trial else 0,
        ROUTE_WAGE // 2 if search.has_plateaus else ROUTE_WAGE, context)
    cdef double limit = loose_limit(query)
    cdef double[2] keys = [0, potential_at(
        &search.fronts[FROM_GOALS], coordinates(&query.terrain.grid, query.goals.at[0]))]
    cdef uint64_t[2] work = [0, 0]
    cdef Front* front
    while True:
        for side in range(sides):  # a cell on the fringe counts as still waiting
            keys[side] = min(least_key(&search.fronts[side]), search.fronts[side].fringe)
        if keys[0] + keys[1] >= search.meeting.distance or keys[0] + keys[1] > limit:
            return DONE
        side = FROM_GOALS if sides == 2 and work[FROM_GOALS] < work[FROM_START] else FROM_START
        front = &search.fronts[side]
        if keys[side] == front.fringe:
            return OUT_OF_RANGE
        visitor.notice = take_tile(front, first_waiting(front))
        visitor.likely_next = first_waiting(front)
        open_tile(front, visitor.notice.tile)
        if pay_visit(search, side, visitor, context) != DONE:
            return INTERRUPTED
        if fails(&trial, visitor):
            return GAVE_UP
        if not follow_up(search, side, visitor):
            return NO_MEMORY
        work[side] += 1 + work_of(visitor)


cdef inline Status join_halves(const Search* search, Route* route, Context* context) noexcept nogil:
    cdef const Query* query = search.query
    cdef const Board* board = &search.fronts[FROM_START].stencil.board
    cdef const cell_t* halves = &search.meeting.cells[0]
    cdef cell_t cell, start = query.sources.at[0]
    board.states[start] |= END
    cdef Status status = trace(&search.fronts[FROM_START], halves[FROM_START], route, context)
    if status != DONE:
        return status
    board.states[start] &= ~END
    for cell in query.goals.at[:query.goals.count]:
        board.states[cell] |= END
    route.length -= halves[FROM_START] == halves[FROM_GOALS]
    cdef size_t i, first = route.length
    status = trace(&search.fronts[FROM_GOALS], halves[FROM_GOALS], route, context)
    if status != DONE:
        return status
    cdef Route half = Route(
        cells=route.cells + first, length=route.length - first, distance=0, block=NULL)
    reverse_route(&half)
    for i in range(route.length):  # on a plateau, it may pass a goal on its way to another
        if board.states[route.cells[i]] & END:
            route.length = i + 1
            break
    return DONE
