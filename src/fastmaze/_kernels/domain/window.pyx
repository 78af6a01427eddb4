# A window: a box around the ends that is searched as if it were the grid, so that a short query
# costs the same on any map.
#
#   +-------------------------------+
#   |      f f f f f f f f f f      |    f: the fringe, from which one move leaves the window
#   |      f     margin      f      |
#   |      f   S . . . .     f      |
#   |      f   . . . . G     f      |
#   |      f                 f      |
#   +-------------------------------+    this side is the grid's own, so it is not cut
#
# The protocol: a kernel says OUT_OF_RANGE unless it is sure that its answer, or its NO_ROUTE, holds
# on the whole grid. The driver then tries a larger window. A kernel is sure if it never reached the
# fringe, or if its route is within `limit_inside`.

from libc.math cimport INFINITY, floor
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.costs cimport BYTE_COSTS, FLOAT_COSTS, Costs, transposed_index
from fastmaze._kernels.domain.features cimport features_of
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Cells, Grid, contains, in_first_layer,
)
from fastmaze._kernels.domain.heuristic cimport least_length
from fastmaze._kernels.domain.query cimport (
    EIKONAL, EXPLORE, HIGH_SIDE, LOW_SIDE, Link, Links, Terrain, cheapest_move, first_link_from,
    gap_to_goals, gaps_between, move_origin, nothing_prepared, range_of, typical_move,
)
from fastmaze._kernels.domain.walls cimport Walls, flat_bytes, list_marked, walls_of
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, copy_bytes, should_stop,
)


cdef enum:
    SMALL_GRID = 4096   # cells; it is laid out sooner than a window is planned
    SPARE_MOVES = 12    # of margin, for the way round a nearby wall
    GAP_PARTS = 4       # and one such part of the gap between the ends; a detour costs twice that
    TRIAL_SHARE = 8     # a window that may prove too small has at most one in so many cells
    CERTAIN_SHARE = 2   # one that cannot is still not worth cropping, if it has more
    TRANSPOSED_COLS = 16  # copied together; the cache lines of more may not last to the next row


cdef inline bint is_trip(const Query* query) noexcept nogil:
    """Then a trial window is framed around both ends, and otherwise around the sources."""
    return query.goals.count == 1 and query.job != EXPLORE


cdef double first_margin(const Query* query) noexcept nogil:
    cdef double typical = typical_move(query)
    if query.sources.count == 0 or cell_count(&query.terrain.grid) <= SMALL_GRID:
        return INFINITY
    if is_trip(query):
        return gap_to_goals(query) // GAP_PARTS + SPARE_MOVES
    if query.goals.count:
        return 2.0 * gap_to_goals(query) + SPARE_MOVES
    if query.goal_mask.data != NULL:
        return SPARE_MOVES
    if query.limit == INFINITY or query.job == EIKONAL:  # which does not look out for the fringe
        return INFINITY
    return SPARE_MOVES + (2 * floor(range_of(query) / typical) if typical > 0 else 0)


cdef Status open_window(
    const Query* query, double margin, Query* part, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t count = cell_count(&terrain.grid)
    cdef double cheapest = 0 if terrain.has_links else cheapest_move(query)
    cdef double enough = floor(range_of(query) / cheapest) + 1 if cheapest > 0 else INFINITY
    part[0] = query[0]
    part.window.whole = query
    if margin < enough and frame(query, margin, is_trip(query), part) <= (
            count // TRIAL_SHARE):
        part.window.margin = margin
        return crop(query, part, context)
    part.window.margin = INFINITY
    if (enough < count and count > SMALL_GRID and query.sources.count
            and frame(query, enough, False, part) <= count // CERTAIN_SHARE):
        return crop(query, part, context)
    part.terrain.grid = terrain.grid
    part.window.origin = in_first_layer(0, 0)
    cdef Status status = copy_costs(part, context) if terrain.costs.is_transposed else DONE
    return list_goals(part, context) if status == DONE and query.goal_mask.data != NULL else status


cdef inline size_t frame(
    const Query* query, double margin, bint with_goal, Query* part
) noexcept nogil:
    """Set the origin and the shape, one move beyond `margin`, and count the cells."""
    cdef const Terrain* terrain = &query.terrain
    cdef cell_t first_end = query.goals.at[0] if with_goal else query.sources.at[0]
    cdef Vector point, low = coordinates(&terrain.grid, first_end), high = low
    cdef size_t i
    cdef int axis
    cdef double width, first, end, size
    for i in range(query.sources.count):
        point = coordinates(&terrain.grid, query.sources.at[i])
        for axis in range(AXES):
            low.on[axis] = min(low.on[axis], point.on[axis])
            high.on[axis] = max(high.on[axis], point.on[axis])
    for axis in range(AXES):
        width, size = (margin + 1) * terrain.table.reach.on[axis], terrain.grid.shape[axis]
        first, end = low.on[axis] - width, high.on[axis] + width + 1
        if terrain.wrap[axis] and (first < 0 or end > size or 2 * (end - first) > size):
            first, end = 0, size  # the short way between two of its cells might lead round
        part.window.origin.on[axis] = <int32_t>max(first, 0)
        part.terrain.grid.shape[axis] = <int32_t>min(end, size) - part.window.origin.on[axis]
    return cell_count(&part.terrain.grid)


cdef inline Status crop(const Query* query, Query* part, Context* context) noexcept nogil:
    cdef const Terrain* whole = &query.terrain
    cdef Terrain* cropped = &part.terrain
    cut_edges(whole, part)
    move_origin(part, part.window.origin)
    part.prepared = nothing_prepared()
    if whole.has_links and not crop_links(whole, part, &context.arena):
        return NO_MEMORY

    cdef cell_t* kept = <cell_t*>allocate(&context.arena, 4 * (
        <uint64_t>query.sources.count + query.goals.count + query.blocked.count))
    if kept == NULL:
        return NO_MEMORY
    part.sources = crop_cells(&whole.grid, part, query.sources, kept)
    kept += query.sources.count
    part.goals = crop_cells(&whole.grid, part, query.goals, kept)
    part.blocked = crop_cells(&whole.grid, part, query.blocked, kept + query.goals.count)
    if part.window.margin < INFINITY:
        part.window.hides_goals = part.goals.count < query.goals.count or (
            query.goal_mask.data != NULL)
    part.features = features_of(part)
    cdef Status status = copy_costs(part, context) if cropped.costs.data != NULL else DONE
    return list_goals(part, context) if status == DONE and query.goal_mask.data != NULL else status


cdef inline void cut_edges(const Terrain* whole, Query* part) noexcept nogil:
    """Note the sides by which a route could leave. With none, the window cannot prove too small."""
    cdef int32_t first, end
    cdef int axis, sides
    cdef bint may_leave = whole.has_links
    for axis in range(AXES):
        first = part.window.origin.on[axis]
        end = first + part.terrain.grid.shape[axis]
        sides = LOW_SIDE * (first > 0) | HIGH_SIDE * (end < whole.grid.shape[axis])
        if whole.wrap[axis] and sides:
            sides, part.terrain.wrap[axis] = LOW_SIDE | HIGH_SIDE, False
        if sides and part.window.margin < INFINITY and whole.table.reach.on[axis]:
            part.window.cut_sides[axis], may_leave = sides, True
    if not may_leave:
        part.window.margin = INFINITY


cdef inline Cells crop_cells(
    const Grid* grid, const Query* part, Cells cells, cell_t* kept
) noexcept nogil:
    cdef size_t i, count = 0
    cdef Vector inside
    for i in range(cells.count):
        inside = shifted(coordinates(grid, cells.at[i]), part.window.origin, -1)
        if contains(&part.terrain.grid, inside):
            kept[count] = cell_at(&part.terrain.grid, inside)
            count += 1
    return Cells(kept, count)


cdef inline bint crop_links(const Terrain* whole, Query* part, Arena* arena) noexcept nogil:
    """False if memory ran out."""
    cdef size_t leaving = links_inside(whole.leaving, part, NULL, NULL).count
    cdef uint64_t count = leaving + links_inside(whole.entering, part, NULL, NULL).count
    cdef Link* links = <Link*>allocate(arena, count * (sizeof(Link) + sizeof(cell_t)))
    if links == NULL:
        return False
    cdef cell_t* linked_out = <cell_t*>(links + count)
    part.window.linked_out = Cells(linked_out, 0)
    part.terrain.leaving = links_inside(whole.leaving, part, links, linked_out)
    part.terrain.entering = links_inside(whole.entering, part, links + leaving, linked_out)
    return True


cdef Links links_inside(Links links, Query* part, Link* kept, cell_t* linked_out) noexcept nogil:
    """Without `kept`, it only counts those that have their first cell in the window."""
    cdef const Grid* grid = &part.window.whole.terrain.grid
    cdef const Grid* box = &part.terrain.grid
    cdef cell_t last = cell_on_grid(part, <cell_t>cell_count(box) - 1)
    cdef size_t count = 0, i = first_link_from(links, cell_at(grid, part.window.origin))
    cdef Vector inside
    cdef Link link
    while i < links.count and links.at[i].cell <= last:
        link = links.at[i]
        inside = shifted(coordinates(grid, link.cell), part.window.origin, -1)
        if not contains(box, inside):
            i = first_link_from(
                links, cell_at(grid, shifted(next_row(box, inside), part.window.origin, 1)))
            continue
        link.cell, i = cell_at(box, inside), i + 1
        if kept == NULL:
            count += 1
        elif crop_cells(grid, part, Cells(&link.other, 1), &link.other).count:
            kept[count] = link
            count += 1
        else:
            linked_out[part.window.linked_out.count] = link.cell
            part.window.linked_out.count += 1
    return Links(kept, count)


cdef inline Vector next_row(const Grid* box, Vector outside) noexcept nogil:
    """The start of the box's next row, in reading order, after a position outside it."""
    cdef Vector start = outside
    start.on[ROW] = max(outside.on[ROW] + (outside.on[COL] >= 0), 0)
    start.on[COL] = 0
    if start.on[ROW] >= box.shape[ROW]:
        start.on[LAYER], start.on[ROW] = outside.on[LAYER] + 1, 0
    return start


cdef Status list_goals(Query* part, Context* context) noexcept nogil:
    """In place of its mask."""
    cdef Walls mask = walls_of(&part.goal_mask)
    cdef size_t cell, count = 0, size = cell_count(&part.terrain.grid)
    cdef const uint8_t* marks = NULL
    cdef Status status = flat_bytes(&mask, &part.terrain.grid, &marks, context)
    if status != DONE:
        return status
    for cell in range(size):
        count += marks[cell] != 0
    cdef cell_t* goals = <cell_t*>allocate(&context.arena, 4 * (<uint64_t>count + 8))
    if goals == NULL:
        return NO_MEMORY
    part.goals, part.goal_mask.data = Cells(goals, list_marked(marks, size, count, goals)), NULL
    part.features = features_of(part)
    return DONE


cdef Status copy_costs(Query* part, Context* context) noexcept nogil:
    """The window's part of them, in its own reading order."""
    cdef Costs* costs = &part.terrain.costs
    cdef const Grid* box = &part.terrain.grid
    cdef size_t row, itemsize = costs.type, length = box.shape[COL] * itemsize
    cdef const char* source = <const char*>costs.data
    cdef char* target = <char*>allocate(&context.arena, <uint64_t>cell_count(box) * itemsize)
    if target == NULL:
        return NO_MEMORY
    costs.data = target
    if costs.is_transposed:
        costs.is_transposed = False
        return copy_transposed(part, source, target, context)
    for row in range(<size_t>box.shape[LAYER] * box.shape[ROW]):
        if copy_bytes(target + row * length,
                      source + cell_on_grid(part, <cell_t>(row * box.shape[COL])) * itemsize,
                      length, context) != DONE:
            return INTERRUPTED
    return DONE


cdef inline Status copy_transposed(
    const Query* part, const char* source, char* target, Context* context
) noexcept nogil:
    cdef const Grid* grid = &part.window.whole.terrain.grid
    cdef const Grid* box = &part.terrain.grid
    cdef size_t itemsize = part.terrain.costs.type, cols = box.shape[COL]
    cdef size_t strip, col, count, cell
    cdef size_t stride = <size_t>grid.shape[LAYER] * grid.shape[ROW] * itemsize
    cdef const char* first
    cdef Vector inside
    for strip in range((cols - 1) // TRANSPOSED_COLS + 1):
        col = strip * TRANSPOSED_COLS
        count, inside = min(cols - col, <size_t>TRANSPOSED_COLS), in_first_layer(0, <int32_t>col)
        while inside.on[ROW] < box.shape[ROW]:
            cell = cell_at(box, inside)
            first = source + itemsize * transposed_index(
                grid, shifted(inside, part.window.origin, 1))
            if itemsize == BYTE_COSTS:  # a loop compiled for each
                gather(first, stride, count, 1, target + cell)
            elif itemsize == FLOAT_COSTS:
                gather(first, stride, count, 4, target + 4 * cell)
            else:
                gather(first, stride, count, 8, target + 8 * cell)
            inside.on[LAYER] += 1
            if inside.on[LAYER] == box.shape[LAYER]:
                inside.on[LAYER], inside.on[ROW] = 0, inside.on[ROW] + 1
            if should_stop(context, count):
                return INTERRUPTED
    return DONE


cdef inline inlined gather(
    const char* first, size_t stride, size_t count, size_t itemsize, char* target
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        memcpy(target + i * itemsize, first + i * stride, itemsize)


cdef void move_to_grid(const Query* part, Route* route) noexcept nogil:
    cdef size_t i
    if is_cropped(part):
        for i in range(route.length):
            route.cells[i] = cell_on_grid(part, route.cells[i])


cdef double limit_inside(const Query* part) noexcept nogil:
    cdef const Terrain* terrain = &part.terrain
    cdef double margin = part.window.margin, least = INFINITY
    if margin == INFINITY or not is_trip(part.window.whole):
        return margin * cheapest_move(part)
    cdef Vector detour, gaps = gaps_between(
        terrain, coordinates(&terrain.grid, part.sources.at[0]),
        coordinates(&terrain.grid, part.goals.at[0]))
    cdef int axis
    for axis in range(AXES):
        if part.window.cut_sides[axis]:
            detour = gaps
            detour.on[axis] += 2 * (<int32_t>margin + 1) * terrain.table.reach.on[axis]
            least = min(least, least_length(terrain.table, detour))
    return part.least_cost * least * (1 - 1e-12)  # less by more than rounding can add
