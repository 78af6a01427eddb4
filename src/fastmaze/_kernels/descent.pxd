# Following a flow toward its goals. The arrays may come from a pickle, so nothing here trusts them.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.interrupt cimport should_stop_at
from fastmaze._kernels.scratch cimport POINTS, Scratch, extend
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status, cell_at, cell_count,
    contains, point_at,
)


cdef struct Slope:
    Grid grid             # only its shape
    const int32_t* next   # each cell's next step; NULL under the default rules, which use:
    const int32_t* steps  # the distance to the nearest goal
    int32_t wall_limit    # an unreached cell may step to one with fewer steps than this


cdef inline bint step_down(const Slope* slope, Point* point) noexcept nogil:
    """Move `point` by the first move that gets closest to a goal. False if it has no route."""
    if not contains(&slope.grid, point.row, point.col):
        return False
    cdef int32_t here
    if slope.next != NULL:
        here = slope.next[cell_at(&slope.grid, point[0])]
        if <size_t>here >= cell_count(&slope.grid):
            return False
        point[0] = point_at(&slope.grid, here)
        return True
    here = slope.steps[cell_at(&slope.grid, point[0])]
    cdef uint32_t there, least = here if here >= 0 else slope.wall_limit
    cdef Point neighbour
    cdef Point[4] neighbours = [
        Point(point.row, point.col + 1), Point(point.row + 1, point.col),
        Point(point.row, point.col - 1), Point(point.row - 1, point.col),
    ]
    cdef bint has_route = here == 0
    for neighbour in neighbours:
        if contains(&slope.grid, neighbour.row, neighbour.col):
            there = slope.steps[cell_at(&slope.grid, neighbour)]  # -1 becomes the largest
            if there < least:
                least, point[0], has_route = there, neighbour, True
    return has_route


cdef inline Status descend(
    const Slope* slope, Point point, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Point previous
    route.length = 0
    while True:
        route.points = <Point*>extend(scratch, POINTS, (<uint64_t>route.length + 1) * sizeof(Point))
        if route.points == NULL:
            return NO_MEMORY
        route.points[route.length] = previous = point
        route.length += 1
        if not step_down(slope, &point) or route.length > cell_count(&slope.grid):
            return NO_ROUTE
        if point.row == previous.row and point.col == previous.col:
            return DONE
        if should_stop_at(scratch, route.length):
            return INTERRUPTED
