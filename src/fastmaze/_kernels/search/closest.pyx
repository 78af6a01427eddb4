# For `partial`: the route to the reachable cell that is closest to the goal.
#
# It floods a window from the start. The closest cell found there is the answer if no closer one
# could be reached from outside: that is, if flooding backward from those stays in the window.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.ring cimport unwrapped_ring
from fastmaze._kernels.domain.answer cimport Route, Tree, distance_at, empty_tree
from fastmaze._kernels.domain.board cimport Board, lay_board, mark_goal, reversed_board
from fastmaze._kernels.domain.grid cimport AXES, Cells, Vector, cell_count, cell_t, coordinates
from fastmaze._kernels.domain.query cimport (
    HIGH_SIDE, LOW_SIDE, Terrain, gaps_between, with_rounding,
)
from fastmaze._kernels.domain.stack cimport may_connect
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.domain.window cimport cell_on_grid, position_on_grid
from fastmaze._kernels.search.astar cimport grow_best_first
from fastmaze._kernels.search.bfs cimport bfs, grow_by_bfs
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, should_stop_at,
)
from fastmaze._kernels.trees.predecessors cimport Predecessors, backtrace, parents_of


cdef struct Closest:
    cell_t cell  # in the window
    Vector gaps   # from the goal
    double distance


cdef Status closest_by_bfs(const Query* query, Answer* answer, Context* context) noexcept nogil:
    return search_window(query, True, &answer.route, context)


cdef Status closest_by_dijkstra(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    return search_window(query, False, &answer.route, context)


cdef inline Status search_window(
    const Query* window, bint by_bfs, Route* route, Context* context
) noexcept nogil:
    cdef Query part = window[0]
    cdef Board board
    cdef uint64_t count = cell_count(&part.terrain.grid)
    cdef Tree tree = empty_tree()
    cdef Status flood
    part.goals.count = 0  # it is known to be out of reach
    tree.order = <cell_t*>allocate(&context.arena, 4 * count)
    tree.parent = <cell_t*>allocate(&context.arena, 4 * count)
    if by_bfs:
        tree.depths = <int32_t*>allocate(&context.arena, 4 * count)
    if tree.order == NULL or tree.parent == NULL or (by_bfs and tree.depths == NULL):
        return NO_MEMORY
    if by_bfs:
        flood = grow_by_bfs(&part, &board, &tree, context)
    else:
        flood = grow_best_first(&part, &board, False, INFINITY, &tree, context)
    if flood != DONE and flood != OUT_OF_RANGE:
        return flood

    cdef Closest closest
    cdef Predecessors parents = parents_of(tree.parent, <size_t>count)
    cdef Status status = find_closest(&part, &tree, &closest, context)
    if status == DONE:
        route.distance = closest.distance
        status = backtrace(&parents, closest.cell, context, route)
    if status != DONE or flood == DONE:
        return status
    if with_rounding(part.window.whole, closest.distance, 1) >= tree.found_distance:
        return OUT_OF_RANGE  # a tie may not have been visited
    return rule_out_closer_cells(&part, closest.gaps, &tree, context)


cdef inline Vector gaps_of(const Query* part, cell_t cell) noexcept nogil:
    cdef const Query* query = part.window.whole
    return gaps_between(&query.terrain, position_on_grid(part, cell),
                        coordinates(&query.terrain.grid, query.goals.at[0]))


cdef inline double excess(const Terrain* terrain, Vector gaps, Vector others) noexcept nogil:
    """By how much the first straight line's square is the greater; 0 within rounding."""
    cdef double term, total = 0, size = 0
    cdef int axis
    for axis in range(AXES):  # as a product, since squares of 10**8 would lose their last digit
        term = terrain.table.spacing[axis] ** 2 * (
            <int64_t>(gaps.on[axis] - others.on[axis]) * (gaps.on[axis] + others.on[axis]))
        total, size = total + term, size + max(term, -term)
    return total if max(total, -total) > 1e-15 * size else 0


cdef inline Status find_closest(
    const Query* part, const Tree* tree, Closest* closest, Context* context
) noexcept nogil:
    """Ties go to the shorter route, then to the smaller cell."""
    cdef const Query* query = part.window.whole
    cdef size_t i
    cdef cell_t cell = tree.order[0]
    cdef Vector gaps, goal = coordinates(&query.terrain.grid, query.goals.at[0])
    cdef double farther, radius = INFINITY
    cdef const double* spacing = <const double*>query.terrain.table.spacing  # none is below 1
    closest.cell, closest.gaps, closest.distance = cell, gaps_of(part, cell), 0
    for i in range(1, tree.visited):  # by rising distance
        if should_stop_at(context, i):
            return INTERRUPTED
        cell = tree.order[i]
        gaps = gaps_between(&query.terrain, position_on_grid(part, cell), goal)
        if max(gaps.on[0], gaps.on[1], gaps.on[2]) > radius:  # as most are, plainly farther
            continue
        farther = excess(&query.terrain, gaps, closest.gaps)
        if farther < 0 or (farther == 0 and cell < closest.cell and distance_at(tree, cell)
                           <= with_rounding(query, closest.distance, 1)):
            closest.cell, closest.gaps, closest.distance = cell, gaps, distance_at(tree, cell)
            radius = gaps.on[0] * spacing[0] + gaps.on[1] * spacing[1] + gaps.on[2] * spacing[2]
    return DONE


cdef inline Status rule_out_closer_cells(
    const Query* part, Vector gaps, Tree* tree, Context* context
) noexcept nogil:
    """DONE if no cell closer than `gaps` is reachable. Uses up the tree's arrays."""
    cdef const Query* query = part.window.whole
    cdef Board board
    cdef size_t count = 0, size = cell_count(&part.terrain.grid)
    cdef cell_t* queue = <cell_t*>allocate(&context.arena, 4 * <uint64_t>size)
    if not holds_closer_cells(part, gaps):
        return OUT_OF_RANGE
    cdef Status status = lay_board(&board, part, context) if queue != NULL else NO_MEMORY
    if status != DONE:
        return status
    cdef cell_t cell
    for cell in range(<cell_t>size):
        if (not board.states[cell] & WALL
                and excess(&query.terrain, gaps_of(part, cell), gaps) < 0
                and may_connect(query, query.sources.at[0], cell_on_grid(part, cell))):
            tree.order[count] = cell
            count += 1
        if should_stop_at(context, cell):
            return INTERRUPTED
    board = reversed_board(&board)
    mark_goal(&board, part.sources.at[0])
    tree.found, tree.depths = -1, NULL
    status = bfs(&board, unwrapped_ring(queue), Cells(tree.order, count), INT32_MAX, tree, context)
    return OUT_OF_RANGE if status == DONE and tree.found >= 0 else status


cdef inline bint holds_closer_cells(const Query* part, Vector gaps) noexcept nogil:
    """Whether all cells beyond the window are at least as far from the goal as `gaps`."""
    cdef const Query* query = part.window.whole
    cdef Vector beyond, goal = coordinates(&query.terrain.grid, query.goals.at[0])
    cdef int32_t inset
    cdef int axis, side
    for axis in range(AXES):
        inset = goal.on[axis] - part.window.origin.on[axis]
        for side in range(LOW_SIDE, HIGH_SIDE + 1):
            beyond.on[0] = beyond.on[1] = beyond.on[2] = 0
            beyond.on[axis] = max(
                0, inset + 1 if side == LOW_SIDE else part.terrain.grid.shape[axis] - inset)
            if part.window.cut_sides[axis] & side and excess(&query.terrain, beyond, gaps) < 0:
                return False
    return True
