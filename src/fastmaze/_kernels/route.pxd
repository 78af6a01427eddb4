# One route from end to end: open a window, run the chosen kernel, and widen the window if need be.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t

from fastmaze._kernels.buckets.uses cimport bucket_search
from fastmaze._kernels.choice cimport (
    ASTAR, BFS, BUCKETS, DIAL, JUMPS, SCOUT_KNOWS, TILES, WAVES, Kernel, choose_kernel,
    features_of, note,
)
from fastmaze._kernels.closest cimport route_to_closest
from fastmaze._kernels.general.best_first cimport headings_of
from fastmaze._kernels.general.board cimport Board
from fastmaze._kernels.general.grow cimport grow_best_first, grow_by_bfs
from fastmaze._kernels.general.heuristic cimport least_length
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.jumps.search cimport jump_search
from fastmaze._kernels.model.grid cimport AXES, LAYER, Route, Vector, cell_count, coordinates
from fastmaze._kernels.model.query cimport (
    AUTO, PATH, Query, Terrain, cheapest_move, gap_to_goals, gaps_between, is_closed,
    work_out_bounds,
)
from fastmaze._kernels.model.window cimport (
    GROWTH, Window, first_margin, is_cropped, move_to_grid, open_window,
)
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, GAVE_UP, LEFT_WINDOW, NO_ROUTE, Status
from fastmaze._kernels.tiles.scout cimport SEALED, look_around
from fastmaze._kernels.tiles.search cimport tile_search
from fastmaze._kernels.trails.links cimport Links, backtrace, parent_links
from fastmaze._kernels.waves.dial cimport dial_search
from fastmaze._kernels.waves.search cimport wave_search


cdef enum:
    CELLS_PER_SCOUTED_TILE = 1 << 17  # so scouting costs little beside laying out the grid
    # A* goes first, in case it can run straight to the goal. Where most cells cost the least, it
    # often can after a bad start; so it gets a spare visit for so many cells of the square or cube
    # between the ends, which is a fraction of what the next kernel would take.
    CELLS_PER_PATIENCE = 512
    DIAL_SPEED = 3  # over the buckets'


cdef inline Status find_route(Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """From the query's one source to the nearest of its goals."""
    cdef Status status = NO_ROUTE
    work_out_bounds(query)
    route.length = 0
    if may_connect(query):
        status = route_to_goal(query, scratch, route)
    if status == NO_ROUTE and query.partial:
        status = route_to_closest(query, scratch, route)
    return status


cdef inline bint may_connect(const Query* query) noexcept nogil:
    cdef const int32_t* regions = query.terrain.regions
    cdef int32_t start = query.sources.at[0], goal
    cdef size_t place
    if query.partial and not query.open_ends and is_closed(query, query.goals.at[0]):
        return False
    if regions == NULL:
        return query.goals.count > 0
    for place in range(query.goals.count):
        goal = query.goals.at[place]
        if regions[goal] == regions[start]:
            return True
        if query.open_ends and not (regions[goal] and regions[start]):
            return True  # an opened wall may join two regions
    return False


cdef inline Status route_to_goal(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef Window window
    cdef double margin = first_margin(query)
    cdef Status status = LEFT_WINDOW
    cdef bint is_first = True, has_scouted = False
    while status == LEFT_WINDOW:
        status = open_window(query, margin, &window, scratch)
        if status != DONE:
            return status
        if not has_scouted and not (is_first and is_cropped(query, &window)):
            has_scouted = True
            if has_sealed_end(query, scratch):
                return NO_ROUTE
        status = search(&window, scratch, route)
        margin, is_first = GROWTH * margin, False
    if status == DONE:
        move_to_grid(query, &window, route)
    return status


cdef inline bint has_sealed_end(const Query* query, Scratch* scratch) noexcept nogil:
    cdef size_t budget = cell_count(&query.terrain.grid) // CELLS_PER_SCOUTED_TILE
    if (budget == 0 or query.method != AUTO or query.goals.count != 1
            or features_of(query) & ~SCOUT_KNOWS):
        return False
    cdef int32_t start = query.sources.at[0], goal = query.goals.at[0]
    return (look_around(query, start, goal, budget, scratch) == SEALED
            or look_around(query, goal, start, budget, scratch) == SEALED)


cdef inline Status search(Window* window, Scratch* scratch, Route* route) noexcept nogil:
    cdef Query* query = &window.query
    if query.goals.count == 0:
        return LEFT_WINDOW if query.hides_goals else NO_ROUTE
    cdef Kernel kernel = choose_kernel(query)
    if kernel == TILES or kernel == WAVES or kernel == JUMPS:
        return search_even_ground(window, kernel, scratch, route)
    cdef Status status = GAVE_UP
    if kernel == BUCKETS or kernel == DIAL:
        status = search_generally(query, ASTAR, patience_for(query, kernel), scratch, route)
        if status == GAVE_UP:
            status = (dial_search(query, scratch, route) if note(kernel, scratch) == DIAL
                      else bucket_search(query, scratch, route))
        kernel = ASTAR
    if status == GAVE_UP:
        status = search_generally(query, kernel, INFINITY, scratch, route)
    return status


cdef inline Status search_even_ground(
    Window* window, Kernel kernel, Scratch* scratch, Route* route
) noexcept nogil:
    """These kernels see no fringe, so they look only for routes too short to leave the window."""
    cdef Query* query = &window.query
    cdef Status status = GAVE_UP
    query.limit = min(query.limit, cost_of_leaving(window))
    note(kernel, scratch)
    if kernel == TILES:
        status = tile_search(query, scratch, route)
    elif kernel == JUMPS:
        status = jump_search(query, scratch, route)
    if status == GAVE_UP:
        note(WAVES, scratch)
        return wave_search(query, scratch, route)
    return LEFT_WINDOW if status == NO_ROUTE and window.margin < INFINITY else status


cdef inline double cost_of_leaving(const Window* window) noexcept nogil:
    """A route that leaves the window costs more."""
    cdef const Query* query = &window.query
    cdef const Terrain* terrain = &query.terrain
    cdef double least = INFINITY
    if window.margin == INFINITY or query.goals.count > 1 or query.hides_goals:
        return window.margin * cheapest_move(query)
    cdef Vector detour, gaps = gaps_between(
        terrain, coordinates(&terrain.grid, query.sources.at[0]),
        coordinates(&terrain.grid, query.goals.at[0]))
    cdef int axis
    for axis in range(AXES):
        if query.cut_sides[axis]:
            detour = gaps
            detour.on[axis] += 2 * query.clearance * terrain.table.reach.on[axis]
            least = min(least, least_length(terrain.table, detour))
    return query.least_cost * least


cdef inline double patience_for(const Query* query, Kernel next_kernel) noexcept nogil:
    cdef double gap = gap_to_goals(query)
    if query.goals.count > 1 or query.terrain.costs.typical > query.least_cost:
        return 0
    cdef double between = gap * gap * (gap if query.terrain.table.reach.on[LAYER] else 1)
    return between / (CELLS_PER_PATIENCE * (DIAL_SPEED if next_kernel == DIAL else 1))


cdef inline Status search_generally(
    const Query* query, Kernel kernel, double patience, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Board board
    cdef Tree tree = empty_tree()
    cdef Status status = (
        grow_by_bfs(query, &board, &tree, scratch) if note(kernel, scratch) == BFS
        else grow_best_first(query, &board, kernel == ASTAR, patience, &tree, scratch))
    if status != DONE or tree.found < 0:
        return NO_ROUTE if status == DONE else status
    route.distance = tree.distance
    if query.job != PATH:
        return DONE
    cdef uint32_t headings = headings_of(query)
    cdef Links links = parent_links(tree.parent, cell_count(&query.terrain.grid) * headings)
    status = backtrace(&links, tree.found, scratch, route)
    cdef size_t place
    for place in range(route.length if headings > 1 and status == DONE else 0):
        route.cells[place] //= headings
    return status
