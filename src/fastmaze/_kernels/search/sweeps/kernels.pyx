# Shortest distances over costs, by vector sweeps over tiles.
#
# A queue of single cells misses the cache at every step. So this queues tiles, as Block A* does
# (Yap et al., 2011), and settles each by sweeps, as the heap-cell method does (Chacon and
# Vladimirsky, 2012). A tile is visited again whenever a neighbour lowers a cell that they share.
# That takes many more relaxations than Dijkstra's algorithm, but each is a vector instruction on
# memory in the cache.
#
# The distances are the least that sums along routes can give, so they do not depend on the order
# of the visits. No parents are kept; tight.pxd works them out from the distances.

from libc.math cimport INFINITY

from fastmaze._kernels.domain.board cimport Board, lay_board, reversed_board
from fastmaze._kernels.domain.grid cimport cell_count
from fastmaze._kernels.domain.query cimport FLOW, ROUTE, gap_to_goals, range_of, typical_move
from fastmaze._kernels.search.sweeps.cones cimport MOST_MOVES
from fastmaze._kernels.search.sweeps.field cimport find_field
from fastmaze._kernels.search.sweeps.route cimport find_route
from fastmaze._kernels.search.sweeps.tiling cimport can_cut
from fastmaze._kernels.search.sweeps.trial cimport is_narrow, slowness
from fastmaze._kernels.support.context cimport DONE, GAVE_UP


# A small search ends within a few tiles, of which it needs only a part. Its size is the gap between
# the ends of a route, or the width of a field in typical moves.
cdef enum:
    LEAST_CELLS = 1024
    LEAST_SIZE = 128
    LEAST_SIZE_OVER_HEAP = 32


cdef bint sweeps_beat_buckets(const Query* query) noexcept nogil:
    return can_sweep(query) and size_of(query) >= LEAST_SIZE


cdef bint sweeps_beat_heap(const Query* query) noexcept nogil:
    return can_sweep(query) and size_of(query) >= LEAST_SIZE_OVER_HEAP


cdef inline bint can_sweep(const Query* query) noexcept nogil:
    return (cell_count(&query.terrain.grid) >= LEAST_CELLS
            and query.terrain.table.count <= MOST_MOVES and can_cut(&query.terrain))


cdef inline double size_of(const Query* query) noexcept nogil:
    if query.job & ROUTE:
        return gap_to_goals(query)
    return 2 * range_of(query) / typical_move(query) if typical_move(query) > 0 else INFINITY


cdef Status sweep_tiles(const Query* query, Answer* answer, Context* context) noexcept nogil:
    return run_sweeps(query, False, answer, context)


cdef Status try_sweeps(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef int slower = slowness(context)
    if query.job & ROUTE and gap_to_goals(query) < LEAST_SIZE * slower * slower:
        return GAVE_UP
    return run_sweeps(query, True, answer, context)


cdef Status run_sweeps(
    const Query* query, bint on_trial, Answer* answer, Context* context
) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    if status != DONE:
        return status
    if on_trial and is_narrow(&board):
        return GAVE_UP
    if query.job & ROUTE:
        return find_route(query, board, on_trial, &answer.route, context)
    if query.job == FLOW:
        board = reversed_board(&board)
    return find_field(query, board, on_trial, &answer.tree, context)
