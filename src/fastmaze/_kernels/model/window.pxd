# A box around the ends, searched as if it were the grid, so that a short query costs the same
# on any map. A search that might have gone otherwise beyond the box says LEFT_WINDOW, and runs
# again in a larger one. A window's margin is the number of moves that surely stay inside it.

from libc.math cimport INFINITY, floor
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.model.grid cimport (
    AXES, COL, LAYER, ROW, Cells, Grid, Route, Vector, cell_at, cell_count, contains, coordinates,
    shifted,
)
from fastmaze._kernels.model.query cimport (
    EXPLORE, HIGH_SIDE, LOW_SIDE, Query, Terrain, cheapest_move, gap_to_goals,
)
from fastmaze._kernels.model.walls cimport address_of
from fastmaze._kernels.support.interrupt cimport copy_bytes
from fastmaze._kernels.support.scratch cimport (
    WINDOW_CELLS, WINDOW_COSTS, WINDOW_EXITS, Scratch, Slot, reserve,
)
from fastmaze._kernels.support.status cimport DONE, NO_MEMORY, Status


cdef enum:
    SMALL_GRID = 4096   # cells; it is laid out sooner than a window is planned
    SPARE_MOVES = 12    # of margin, for the way round a nearby wall
    GAP_PARTS = 4       # and one such part of the gap between the ends; a detour costs twice that
    GROWTH = 4          # of the margin; with less, more searches are wasted
    TRIAL_SHARE = 8     # a window that may prove too small has at most one in so many cells
    CERTAIN_SHARE = 2   # one that cannot is still not worth cropping, if it has more

cdef struct Window:
    Vector origin
    double margin  # infinite if no route within `max_distance` can leave it
    Query query    # in the window's own cells


cdef inline bint is_trip(const Query* query) noexcept nogil:
    """Then a trial window is framed around both ends, and otherwise around the sources."""
    return query.goals.count == 1 and query.job != EXPLORE


cdef inline double first_margin(const Query* query) noexcept nogil:
    cdef double typical = query.terrain.costs.typical * query.terrain.table.shortest
    if query.sources.count == 0 or cell_count(&query.terrain.grid) <= SMALL_GRID:
        return INFINITY
    if is_trip(query):
        return gap_to_goals(query) // GAP_PARTS + SPARE_MOVES
    if query.goals.count:
        return 2.0 * gap_to_goals(query) + SPARE_MOVES
    if query.limit == INFINITY:
        return INFINITY
    return 2 * floor(query.limit / typical) + SPARE_MOVES if typical > 0 else SPARE_MOVES


cdef inline Status open_window(
    const Query* query, double margin, Window* window, Scratch* scratch
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t count = cell_count(&terrain.grid)
    cdef double cheapest = cheapest_move(query)
    cdef double enough = floor(query.limit / cheapest) + 1 if cheapest > 0 else INFINITY
    window.query = query[0]
    if margin < enough and frame(query, margin, is_trip(query), window) <= (
            count // TRIAL_SHARE):
        window.margin = margin
        return crop(query, window, scratch)
    window.margin = INFINITY
    if (enough < count and count > SMALL_GRID and query.sources.count
            and frame(query, enough, False, window) <= count // CERTAIN_SHARE):
        return crop(query, window, scratch)
    window.query.terrain.grid = terrain.grid
    window.origin.on[LAYER] = window.origin.on[ROW] = window.origin.on[COL] = 0
    return DONE


cdef inline bint is_cropped(const Query* query, const Window* window) noexcept nogil:
    return cell_count(&window.query.terrain.grid) != cell_count(&query.terrain.grid)


cdef inline size_t frame(
    const Query* query, double margin, bint with_goal, Window* window
) noexcept nogil:
    """Set the origin and the shape, one move beyond `margin`, and count the cells."""
    cdef const Terrain* terrain = &query.terrain
    cdef Vector point, low = coordinates(&terrain.grid, query.sources.at[0]), high = low
    cdef size_t place
    cdef int axis
    cdef double width, first, end, size
    for place in range(1, query.sources.count + with_goal):
        point = coordinates(&terrain.grid, query.sources.at[place] if place < query.sources.count
                            else query.goals.at[0])
        for axis in range(AXES):
            low.on[axis] = min(low.on[axis], point.on[axis])
            high.on[axis] = max(high.on[axis], point.on[axis])
    for axis in range(AXES):
        width, size = (margin + 1) * terrain.table.reach.on[axis], terrain.grid.shape[axis]
        first, end = low.on[axis] - width, high.on[axis] + width + 1
        if terrain.wrap[axis] and (first < 0 or end > size or 2 * (end - first) > size):
            first, end = 0, size  # the short way between two of its cells might lead round
        window.origin.on[axis] = <int32_t>max(first, 0)
        window.query.terrain.grid.shape[axis] = <int32_t>min(end, size) - window.origin.on[axis]
    return cell_count(&window.query.terrain.grid)


cdef inline Status crop(const Query* query, Window* window, Scratch* scratch) noexcept nogil:
    cdef const Terrain* whole = &query.terrain
    cdef Terrain* part = &window.query.terrain
    cut_edges(whole, window)
    part.walls.data = address_of(&whole.walls, window.origin)
    part.regions, part.lines = NULL, NULL

    cdef int32_t* kept = <int32_t*>reserve(scratch, WINDOW_CELLS, 4 * (
        <uint64_t>query.sources.count + query.goals.count + query.blocked.count))
    if kept == NULL:
        return NO_MEMORY
    window.query.sources = crop_cells(&whole.grid, window, query.sources, kept)
    kept += query.sources.count
    window.query.goals = crop_cells(&whole.grid, window, query.goals, kept)
    window.query.blocked = crop_cells(&whole.grid, window, query.blocked, kept + query.goals.count)
    if window.margin < INFINITY:
        window.query.hides_goals = window.query.goals.count < query.goals.count
        window.query.clearance = <int32_t>window.margin

    cdef Status status = crop_array(
        &whole.grid, window, &part.costs.data, part.costs.type, WINDOW_COSTS, scratch)
    if status != DONE:
        return status
    cdef const void* exits = whole.exits
    status = crop_array(&whole.grid, window, &exits, part.table.count, WINDOW_EXITS, scratch)
    part.exits = <const uint8_t*>exits
    return status


cdef inline void cut_edges(const Terrain* whole, Window* window) noexcept nogil:
    """Note the sides by which a route could leave. With none, the window cannot prove too small."""
    cdef Terrain* part = &window.query.terrain
    cdef int32_t first, end
    cdef int axis, sides
    cdef bint may_leave = False
    for axis in range(AXES):
        first, end = window.origin.on[axis], window.origin.on[axis] + part.grid.shape[axis]
        sides = LOW_SIDE * (first > 0) | HIGH_SIDE * (end < whole.grid.shape[axis])
        if whole.wrap[axis] and sides:
            sides, part.wrap[axis] = LOW_SIDE | HIGH_SIDE, False
        if sides and window.margin < INFINITY and whole.table.reach.on[axis]:
            window.query.cut_sides[axis], may_leave = sides, True
    if not may_leave:
        window.margin = INFINITY


cdef inline Cells crop_cells(
    const Grid* grid, const Window* window, Cells cells, int32_t* kept
) noexcept nogil:
    cdef size_t place, count = 0
    cdef Vector inside
    for place in range(cells.count):
        inside = shifted(coordinates(grid, cells.at[place]), window.origin, -1)
        if contains(&window.query.terrain.grid, inside):
            kept[count] = cell_at(&window.query.terrain.grid, inside)
            count += 1
    return Cells(kept, count)


cdef inline Status crop_array(
    const Grid* grid, const Window* window, const void** array, size_t itemsize, Slot slot,
    Scratch* scratch,
) noexcept nogil:
    """Replace an array of the grid's shape, if there is one, by a copy of the window's part."""
    if array[0] == NULL:
        return DONE
    cdef const Grid* box = &window.query.terrain.grid
    cdef const char* source = <const char*>array[0]
    cdef char* target = <char*>reserve(scratch, slot, <uint64_t>cell_count(box) * itemsize)
    cdef size_t first, cols = box.shape[COL], row = 0
    cdef Status status = DONE if target != NULL else NO_MEMORY
    array[0] = target
    while status == DONE and row * cols < cell_count(box):
        first = cell_on_grid(grid, window, <int32_t>(row * cols))
        status = copy_bytes(
            target + row * cols * itemsize, source + first * itemsize, cols * itemsize, scratch)
        row += 1
    return status


cdef inline Vector place_on_grid(const Window* window, int32_t cell) noexcept nogil:
    return shifted(coordinates(&window.query.terrain.grid, cell), window.origin, 1)


cdef inline int32_t cell_on_grid(
    const Grid* grid, const Window* window, int32_t cell
) noexcept nogil:
    return cell_at(grid, place_on_grid(window, cell))


cdef inline void move_to_grid(
    const Query* query, const Window* window, Route* route
) noexcept nogil:
    cdef size_t place
    for place in range(route.length if is_cropped(query, window) else 0):
        route.cells[place] = cell_on_grid(&query.terrain.grid, window, route.cells[place])
