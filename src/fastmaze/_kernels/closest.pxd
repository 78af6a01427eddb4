# For `partial`: the route to the reachable cell that is closest to the goal.
#
# It floods a window from the start. The closest cell found there is the answer if no closer one
# could be reached from outside: that is, if flooding backward from those stays in the window.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from fastmaze._kernels.choice cimport BFS, choose_kernel, note
from fastmaze._kernels.general.bfs cimport bfs
from fastmaze._kernels.general.board cimport GOAL, Board, lay_board, reversed_board
from fastmaze._kernels.general.grow cimport grow_best_first, grow_by_bfs
from fastmaze._kernels.general.tree cimport Tree, distance_at, empty_tree
from fastmaze._kernels.model.grid cimport AXES, Cells, Route, Vector, cell_count, coordinates
from fastmaze._kernels.model.query cimport (
    CLOSEST, HIGH_SIDE, LOW_SIDE, Query, Terrain, gaps_between, with_rounding,
)
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.model.window cimport (
    GROWTH, Window, cell_on_grid, first_margin, move_to_grid, open_window, place_on_grid,
)
from fastmaze._kernels.support.interrupt cimport should_stop_at
from fastmaze._kernels.support.ring cimport unwrapped_ring
from fastmaze._kernels.support.scratch cimport DISTANCES, ORDER, QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, Status
from fastmaze._kernels.trails.links cimport Links, backtrace, parent_links


cdef struct Closest:
    int32_t cell  # in the window
    Vector gaps   # from the goal
    double distance


cdef inline Status route_to_closest(
    const Query* query, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Window window
    cdef double margin = first_margin(query)
    cdef Status status = LEFT_WINDOW
    while status == LEFT_WINDOW:
        status = open_window(query, margin, &window, scratch)
        window.query.job = CLOSEST
        if not query.open_ends:  # or else the goal is open, but known to be out of reach
            window.query.goals.count = 0
        if status == DONE:
            status = search_window(query, &window, scratch, route)
        margin *= GROWTH
    if status == DONE:
        move_to_grid(query, &window, route)
    return status


cdef inline Status search_window(
    const Query* query, const Window* window, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Board board
    cdef uint64_t count = cell_count(&window.query.terrain.grid)
    cdef Tree tree = empty_tree()
    cdef Status flood
    tree.order = <int32_t*>reserve(scratch, ORDER, 4 * count)
    if note(choose_kernel(&window.query), scratch) == BFS:
        tree.steps = <int32_t*>reserve(scratch, DISTANCES, 4 * count)
        if tree.order == NULL or tree.steps == NULL:
            return NO_MEMORY
        flood = grow_by_bfs(&window.query, &board, &tree, scratch)
    elif tree.order == NULL:
        return NO_MEMORY
    else:
        flood = grow_best_first(&window.query, &board, False, INFINITY, &tree, scratch)
    if flood != DONE and flood != LEFT_WINDOW:
        return flood

    cdef Closest closest
    cdef Links links = parent_links(tree.parent, <size_t>count)
    cdef Status status = find_closest(query, window, &tree, &closest, scratch)
    if status == DONE:
        route.distance = closest.distance
        status = backtrace(&links, closest.cell, scratch, route)
    if status != DONE or flood == DONE:
        return status
    if with_rounding(query, closest.distance, 1) >= tree.distance:
        return LEFT_WINDOW  # a tie may not have been visited
    return rule_out_closer_cells(query, window, closest.gaps, &tree, scratch)


cdef inline Vector gaps_of(const Query* query, const Window* window, int32_t cell) noexcept nogil:
    return gaps_between(&query.terrain, place_on_grid(window, cell),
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
    const Query* query, const Window* window, const Tree* tree, Closest* closest, Scratch* scratch
) noexcept nogil:
    """Ties go to the shorter route, then to the smaller cell."""
    cdef size_t place
    cdef int32_t cell = tree.order[0]
    cdef Vector gaps, goal = coordinates(&query.terrain.grid, query.goals.at[0])
    cdef double farther, radius = INFINITY
    cdef const double* spacing = <const double*>query.terrain.table.spacing  # none is below 1
    closest.cell, closest.gaps, closest.distance = cell, gaps_of(query, window, cell), 0
    for place in range(1, tree.visited):  # by rising distance
        if should_stop_at(scratch, place):
            return INTERRUPTED
        cell = tree.order[place]
        gaps = gaps_between(&query.terrain, place_on_grid(window, cell), goal)
        if max(gaps.on[0], gaps.on[1], gaps.on[2]) > radius:  # as most are, plainly farther
            continue
        farther = excess(&query.terrain, gaps, closest.gaps)
        if farther < 0 or (farther == 0 and cell < closest.cell and distance_at(tree, cell)
                           <= with_rounding(query, closest.distance, 1)):
            closest.cell, closest.gaps, closest.distance = cell, gaps, distance_at(tree, cell)
            radius = gaps.on[0] * spacing[0] + gaps.on[1] * spacing[1] + gaps.on[2] * spacing[2]
    return DONE


cdef inline Status rule_out_closer_cells(
    const Query* query, const Window* window, Vector gaps, Tree* tree, Scratch* scratch
) noexcept nogil:
    """DONE if no cell closer than `gaps` is reachable. Uses up the tree's arrays."""
    cdef Board board
    cdef size_t count = 0, size = cell_count(&window.query.terrain.grid)
    cdef int32_t* queue = <int32_t*>reserve(scratch, QUEUE, 4 * <uint64_t>size)
    if not holds_closer_cells(query, window, gaps):
        return LEFT_WINDOW
    cdef Status status = lay_board(&board, &window.query, scratch) if queue != NULL else NO_MEMORY
    cdef int32_t cell
    for cell in range(<int32_t>size if status == DONE else 0):
        if (not board.states[cell] & WALL
                and excess(&query.terrain, gaps_of(query, window, cell), gaps) < 0
                and may_share_region(query, cell_on_grid(&query.terrain.grid, window, cell))):
            tree.order[count] = cell
            count += 1
        if should_stop_at(scratch, cell):
            return INTERRUPTED
    if status != DONE:
        return status
    board = reversed_board(&board)
    board.states[window.query.sources.at[0]] |= GOAL
    tree.found, tree.steps = -1, NULL
    status = bfs(&board, unwrapped_ring(queue), Cells(tree.order, count), INT32_MAX, tree, scratch)
    return LEFT_WINDOW if status == DONE and tree.found >= 0 else status


cdef inline bint holds_closer_cells(
    const Query* query, const Window* window, Vector gaps
) noexcept nogil:
    """Whether all cells beyond the window are at least as far from the goal as `gaps`."""
    cdef Vector beyond, goal = coordinates(&query.terrain.grid, query.goals.at[0])
    cdef int32_t inset
    cdef int axis, side
    for axis in range(AXES):
        inset = goal.on[axis] - window.origin.on[axis]
        for side in range(LOW_SIDE, HIGH_SIDE + 1):
            beyond.on[0] = beyond.on[1] = beyond.on[2] = 0
            beyond.on[axis] = max(
                0, inset + 1 if side == LOW_SIDE else window.query.terrain.grid.shape[axis] - inset)
            if window.query.cut_sides[axis] & side and excess(&query.terrain, beyond, gaps) < 0:
                return False
    return True


cdef inline bint may_share_region(const Query* query, int32_t cell) noexcept nogil:
    cdef const int32_t* regions = query.terrain.regions
    cdef int32_t start = query.sources.at[0]
    return (regions == NULL or regions[cell] == regions[start]
            or (query.open_ends and not (regions[start] and regions[query.goals.at[0]])))
