# String pulling: the cells of a path that `smooth` keeps. A segment is tested for each cell, with
# two short cuts that change no answer: a segment that goes straight on is tested only where it is
# new, and long ones are tested a fan at a time.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport reserve_route
from fastmaze._kernels.domain.costs cimport NO_COSTS
from fastmaze._kernels.domain.grid cimport COL, ROW, Point, cell_t, point_at
from fastmaze._kernels.domain.query cimport Links, Terrain, first_link_from, wraps
from fastmaze._kernels.smoothing.fan cimport Fan, Span, is_clear
from fastmaze._kernels.smoothing.sight cimport (
    Ground, cost_between, in_sight, length_between, may_go_on, read_ground, steps_between,
)
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY


cdef enum:
    LONG_SEGMENT = 48  # in steps; shorter ones are tested sooner one by one
    SMALLEST_FAN = 8   # a fan takes about as long as a few segments

cdef struct Stretch:  # of the path, from the last waypoint on
    const Point* first
    const Point* last
    double cost
    Span* spans  # for its fans


cdef Status keep_waypoints(
    const Query* query, Cells path, Route* route, Context* context
) noexcept nogil:
    cdef Point* points = <Point*>allocate(&context.arena, path.count * sizeof(Point))
    if points == NULL or not reserve_route(route, path.count, &context.arena):
        return NO_MEMORY
    cdef size_t i, end = 0
    for i in range(path.count):
        points[i] = point_at(&query.terrain.grid, path.at[i])
    cdef Ground ground
    cdef Status status = read_ground(query, points, path.count, &ground, context)
    if status != DONE:
        return status
    cdef Span* spans = <Span*>allocate(&context.arena, sizeof(Span) * <uint64_t>ground.row_count)
    if spans == NULL:
        return NO_MEMORY
    route.cells[0], route.length, i = path.at[0], 1, 0
    while i + 1 < path.count and not ground.interrupted:
        if end <= i:
            end = next_leap(&query.terrain, path, points, i)
        if end > i:
            i = next_waypoint(&ground, points + i, points + end, spans) - points
        else:
            i += 1
        route.cells[route.length] = path.at[i]
        route.length += 1
    return INTERRUPTED if ground.interrupted else DONE


cdef inline size_t next_leap(
    const Terrain* terrain, Cells path, const Point* points, size_t first
) noexcept nogil:
    """Where the next step by a link or round a wrapped edge begins; or else the last cell."""
    cdef size_t i
    cdef Point here, there
    if not (terrain.has_links or wraps(terrain)):
        return path.count - 1
    for i in range(first, path.count - 1):
        here, there = points[i], points[i + 1]
        if (terrain.wrap[ROW] and abs(there.row - here.row) > terrain.grid.shape[ROW] // 2
                or terrain.wrap[COL] and abs(there.col - here.col) > terrain.grid.shape[COL] // 2
                or is_link(terrain.leaving, path.at[i], path.at[i + 1])):
            return i
    return path.count - 1


cdef inline bint is_link(Links links, cell_t cell, cell_t other) noexcept nogil:
    cdef size_t i
    for i in range(first_link_from(links, cell), links.count):
        if links.at[i].cell != cell:
            break
        if links.at[i].other == other:
            return True
    return False


cdef inline const Point* next_waypoint(
    Ground* ground, const Point* kept, const Point* goal, Span* spans
) noexcept nogil:
    cdef Stretch stretch = Stretch(
        first=kept, last=kept + 1, cost=cost_between(ground, kept[0], kept[1]), spans=spans)
    cdef Point ahead, origin
    cdef const Point* tested = kept  # the end of the last segment that was tested by itself
    cdef double segment_cost = 0     # and its cost
    cdef double step_cost
    while stretch.last != goal:
        ahead = stretch.last[1]
        if goes_straight_on(kept[0], tested[0], ahead):
            origin = tested[0]
        else:
            origin, segment_cost = kept[0], 0
        if not (may_go_on(ground, 1 + steps_between(origin, ahead))
                and in_sight(ground, origin, ahead, False)):
            break
        step_cost = cost_between(ground, stretch.last[0], ahead)
        stretch.cost += step_cost
        segment_cost += (step_cost if steps_between(origin, stretch.last[0]) == 0
                         else cost_between(ground, origin, ahead))
        if segment_cost > with_tolerance(stretch.cost):
            break
        stretch.last = tested = stretch.last + 1
        if steps_between(origin, ahead) >= LONG_SEGMENT:
            gallop(ground, &stretch, goal)
    return stretch.last


cdef inline void gallop(Ground* ground, Stretch* stretch, const Point* goal) noexcept nogil:
    """Lengthen the stretch by fans that double while they are clear, and halve when not."""
    cdef Py_ssize_t size = SMALLEST_FAN
    while SMALLEST_FAN <= min(size, goal - stretch.last) and not ground.interrupted:
        size = min(size, goal - stretch.last)
        size = 2 * size if add_fan(ground, stretch, size) else size // 2


cdef inline bint add_fan(Ground* ground, Stretch* stretch, size_t count) noexcept nogil:
    """Take in `count` more cells if one fan proves that a segment may go to each."""
    cdef Fan fan = Fan(eye=stretch.first, ends=stretch.last + 1, count=count, spans=stretch.spans)
    cdef double length, cost = stretch.cost
    cdef double most_cost = INFINITY  # over cells that cost no more, no segment costs too much
    cdef size_t i
    if ground.costs.type != NO_COSTS:
        for i in range(count):
            cost += cost_between(ground, stretch.last[i], fan.ends[i])
            length = length_between(ground, fan.eye[0], fan.ends[i])
            if length > 0:
                most_cost = min(most_cost, with_tolerance(cost) / length)
            if not may_go_on(ground, 1 + steps_between(stretch.last[i], fan.ends[i])):
                return False
    if not is_clear(ground, &fan, most_cost):
        return False
    stretch.last, stretch.cost = stretch.last + count, cost
    return True


cdef inline double with_tolerance(double cost) noexcept nogil:
    return cost * (1 + 1e-10)  # or rounding would break up a straight line


cdef inline bint goes_straight_on(Point first, Point second, Point third) noexcept nogil:
    cdef int64_t rows = second.row - first.row, cols = second.col - first.col
    cdef int64_t more_rows = third.row - second.row, more_cols = third.col - second.col
    return rows * more_cols == cols * more_rows and rows * more_rows + cols * more_cols > 0
