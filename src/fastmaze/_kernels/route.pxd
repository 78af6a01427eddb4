# One route from end to end: open a window, choose a kernel, search, trace back.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.backtrace cimport backtrace
from fastmaze._kernels.board cimport Board
from fastmaze._kernels.bucket_search cimport bucket_search
from fastmaze._kernels.choice cimport suits_buckets, suits_jumps, suits_tiles, uses_bfs
from fastmaze._kernels.closest cimport find_closest
from fastmaze._kernels.grow cimport grow_tree
from fastmaze._kernels.jump_search cimport jump_search
from fastmaze._kernels.pocket cimport is_walled_in
from fastmaze._kernels.query cimport AUTO, DIJKSTRA, Query, least_cost, max_steps
from fastmaze._kernels.scratch cimport DISTANCES, ORDER, Scratch, reserve
from fastmaze._kernels.tile_search cimport tile_search
from fastmaze._kernels.tree cimport Tree, empty_tree
from fastmaze._kernels.types cimport (
    DONE, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status, cell_count, point_at,
)
from fastmaze._kernels.window cimport Window, box_cells, edits_grid, open_window, reachable_box


cdef enum:
    WORTH_A_LOOK = 1 << 16  # cells; a smaller grid is soon flooded


cdef inline Status find_route(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """From the query's one source to the nearest of its goals."""
    cdef Status status = NO_ROUTE
    route.length = 0
    if may_connect(query):
        status = search_nearby(query, scratch, route)
        if status == NO_ROUTE:
            status = search(query, False, scratch, route)
    if status == NO_ROUTE and query.partial:
        status = search(query, True, scratch, route)
    return status


cdef inline bint may_connect(const Query* query) noexcept nogil:
    cdef const int32_t* regions = query.terrain.regions
    cdef int32_t start = query.sources.at[0], goal
    cdef size_t place
    if regions == NULL:
        return query.goals.count > 0
    for place in range(query.goals.count):
        goal = query.goals.at[place]
        if regions[goal] == regions[start]:
            return True
        if query.open_ends and not (regions[goal] and regions[start]):
            return True  # an opened wall may join two regions
    return False


cdef inline Status search_nearby(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """Try small, growing windows, so that a short route does not pay for copying a large map."""
    if query.method != AUTO or (suits_tiles(query) and not edits_grid(query)):
        return NO_ROUTE  # tiles are packed on demand, and need no copy
    cdef const Grid* grid = &query.terrain.grid
    cdef Point goal, start = point_at(grid, query.sources.at[0])
    cdef double gap = INFINITY
    cdef size_t place
    for place in range(query.goals.count):
        goal = point_at(grid, query.goals.at[place])
        gap = min(gap, abs(goal.row - start.row) + abs(goal.col - start.col))
    cdef Query near = query[0]
    cdef Status status = NO_ROUTE
    near.max_distance = (2 * gap + 16) * least_cost(query)
    while (status == NO_ROUTE and 2 * near.max_distance < query.max_distance
           and box_cells(reachable_box(&near)) < cell_count(grid) // 16):
        status = search(&near, False, scratch, route)
        near.max_distance *= 4
    return status


cdef inline Status search(
    const Query* query, bint settle_for_closest, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Window window
    cdef Status status = open_window(query, &window, scratch)
    if status != DONE:
        return status
    if settle_for_closest:
        status = route_to_closest(query, &window, scratch, route)
    else:
        status = route_to_goal(&window.query, scratch, route)
    cdef Point origin = window.box.origin
    cdef size_t place
    if status == DONE and (origin.row or origin.col):
        for place in range(route.length):
            route.points[place].row += origin.row
            route.points[place].col += origin.col
    return status


cdef inline Status route_to_goal(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    if query.goals.count == 0:
        return NO_ROUTE
    cdef Point start = point_at(grid, query.sources.at[0]), goal = point_at(grid, query.goals.at[0])
    if suits_tiles(query):
        if cell_count(grid) > WORTH_A_LOOK and is_walled_in(grid, start, goal):
            return NO_ROUTE
        return tile_search(grid, start, goal, max_steps(query), query.wants_path, scratch, route)
    if suits_jumps(query):
        return jump_search(query, scratch, route)
    if suits_buckets(query):
        return bucket_search(query, scratch, route)

    cdef Board board
    cdef Tree tree = empty_tree()
    cdef Status status = grow_tree(query, &board, query.method != DIJKSTRA, &tree, scratch)
    if status != DONE:
        return status
    if tree.found < 0:
        return NO_ROUTE
    route.distance = tree.distance
    return backtrace(grid, tree.parent, tree.found, scratch, route) if query.wants_path else DONE


cdef inline Status route_to_closest(
    const Query* query, const Window* window, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Board board
    cdef uint64_t count = box_cells(window.box)
    cdef Tree tree = empty_tree()
    if uses_bfs(query):
        tree.steps = <int32_t*>reserve(scratch, DISTANCES, 4 * count)
    tree.order = <int32_t*>reserve(scratch, ORDER, 4 * count)
    if tree.order == NULL or (uses_bfs(query) and tree.steps == NULL):
        return NO_MEMORY
    cdef Status status = grow_tree(&window.query, &board, False, &tree, scratch)
    cdef Point goal = point_at(&query.terrain.grid, query.goals.at[0])
    if status == DONE:
        status = find_closest(&query.terrain, goal, window.box.origin, &board, &tree, scratch)
    if status != DONE:
        return status
    route.distance = tree.distance
    return backtrace(&board.grid, tree.parent, tree.found, scratch, route)
