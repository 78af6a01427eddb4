# The two uses of the bucket search: a whole field, and a route.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.buckets.prices cimport group_by_rows, lean_for, rebate, set_prices, trip_of
from fastmaze._kernels.buckets.search cimport Buckets, add_ends, open_buckets, run_buckets
from fastmaze._kernels.buckets.totals cimport FROM_GOAL, FROM_START
from fastmaze._kernels.general.board cimport GOAL, Board, move_cost, reversed_board, steps_from
from fastmaze._kernels.general.grow cimport lay_board_with_goals
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.model.grid cimport Direction, Route, cell_count
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.interrupt cimport should_stop_at
from fastmaze._kernels.support.scratch cimport DISTANCES, PARENTS, SEARCH_STATE, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.trails.links cimport Links, backtrace, extend_route, parent_links


cdef inline Status grow_by_buckets(
    const Query* query, Board* board, Tree* tree, Scratch* scratch
) noexcept nogil:
    """As general/grow.pxd, for a query with no goals and a tree that has its own arrays."""
    cdef Buckets* search = <Buckets*>reserve(scratch, SEARCH_STATE, sizeof(Buckets))
    if search == NULL:
        return NO_MEMORY
    cdef Status status = lay_board_with_goals(board, query, scratch)
    if status == DONE:
        set_prices(&search.prices[0], board[0], lean_for(query))
        group_by_rows(&search.prices[0])
        status = open_buckets(search, query, tree, scratch)
    if status == DONE:
        status = add_ends(search, query.sources, query.initial, 0, scratch)
    return run_buckets(search, scratch) if status == DONE else status


cdef inline Status bucket_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """Needs a start that is none of the goals."""
    cdef Buckets* search = <Buckets*>reserve(scratch, SEARCH_STATE, sizeof(Buckets))
    cdef Board board
    cdef Tree tree = empty_tree()
    cdef uint64_t count = cell_count(&query.terrain.grid)
    cdef Direction lean = lean_for(query)
    tree.parent = <int32_t*>reserve(scratch, PARENTS, 4 * count)
    tree.totals = <double*>reserve(scratch, DISTANCES, 8 * count)
    if search == NULL or tree.parent == NULL or tree.totals == NULL:
        return NO_MEMORY
    cdef Status status = lay_board_with_goals(&board, query, scratch)
    if status == DONE:
        set_prices(&search.prices[0], board, lean)
        set_prices(&search.prices[1], reversed_board(&board), lean)
        status = open_buckets(search, query, &tree, scratch)
    # Each end goes half way, and a little more against rounding.
    search.bound = max((1.000001 * query.limit - rebate(lean, trip_of(query))) / 2, 0)
    if status == DONE:
        status = add_ends(search, query.sources, NULL, FROM_START, scratch)
    if status == DONE:
        status = add_ends(search, query.goals, NULL, FROM_GOAL, scratch)
    if status == DONE:
        status = run_buckets(search, scratch)
    if status != DONE or search.crossing.total == INFINITY:
        return NO_ROUTE if status == DONE else status

    cdef Links links = parent_links(tree.parent, <size_t>count)
    status = backtrace(&links, search.crossing.cells[0], scratch, route)
    if status == DONE:
        status = extend_route(&links, search.crossing.cells[1], scratch, route)
    if status == NO_ROUTE or (status == DONE and not (
            route.cells[0] == query.sources.at[0]
            and board.states[route.cells[route.length - 1]] & GOAL)):
        return GAVE_UP  # rounding has hidden a change of ends, or another thread edits the costs
    if status == DONE:
        status = measure(&board, route, scratch)
    return NO_ROUTE if status == DONE and route.distance > query.limit else status


cdef inline Status measure(const Board* board, Route* route, Scratch* scratch) noexcept nogil:
    """Add up the route from its start, without rebates, as the general kernel would."""
    cdef size_t place, move
    cdef int32_t cell, step
    cdef const int32_t* steps
    cdef double cheapest
    route.distance = 0
    for place in range(1, route.length):
        cell, cheapest = route.cells[place - 1], INFINITY
        step, steps = route.cells[place] - cell, steps_from(board, cell)
        for move in range(board.table.count):
            if steps[move] == step:
                cheapest = min(cheapest, move_cost(board, cell, move, cell + step))
        route.distance += cheapest
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE
