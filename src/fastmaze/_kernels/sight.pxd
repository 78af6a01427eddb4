# Lines of sight, and the waypoints that they leave of a path.

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from fastmaze._kernels.interrupt cimport should_stop
from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, Cells, Grid, Point, Route, Status, cell_at, point_at,
)


cdef inline bint in_sight(const Grid* grid, Point here, Point there) noexcept nogil:
    """Whether the segment from centre to centre touches no wall, not even at a corner."""
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef int32_t down = grid.cols if there.row > here.row else -grid.cols
    cdef int32_t right = 1 if there.col > here.col else -1
    cdef int32_t cell = cell_at(grid, here), last = cell_at(grid, there)
    # Which comes sooner along the segment: the next column (above 0) or the next row (below).
    cdef int64_t lead = cols - rows
    while not grid.walls[cell]:
        if cell == last:
            return True
        if lead > 0:
            cell, lead = cell + right, lead - 2 * rows
        elif lead < 0:
            cell, lead = cell + down, lead + 2 * cols
        elif grid.walls[cell + right] or grid.walls[cell + down]:
            return False
        else:
            cell, lead = cell + right + down, 2 * (cols - rows)
    return False


cdef inline bint goes_straight_on(Point first, Point second, Point third) noexcept nogil:
    cdef int64_t rows = second.row - first.row, cols = second.col - first.col
    cdef int64_t more_rows = third.row - second.row, more_cols = third.col - second.col
    return rows * more_cols == cols * more_rows and rows * more_rows + cols * more_cols > 0


cdef inline Status keep_waypoints(
    const Grid* grid, Cells path, Route* route, Scratch* scratch
) noexcept nogil:
    """`path` has two cells or more, and `route.points` has room for as many."""
    cdef Point ahead, origin, kept = point_at(grid, path.at[0]), here = point_at(grid, path.at[1])
    cdef bint here_in_sight = False  # known to be; a first step is taken unseen
    cdef size_t place
    route.points[0] = kept
    route.length = 1
    for place in range(2, path.count):
        ahead = point_at(grid, path.at[place])
        origin = here if here_in_sight and goes_straight_on(kept, here, ahead) else kept
        here_in_sight = in_sight(grid, origin, ahead)
        if not here_in_sight:
            route.points[route.length] = kept = here
            route.length += 1
        if should_stop(scratch, 1 + abs(ahead.row - origin.row) + abs(ahead.col - origin.col)):
            return INTERRUPTED
        here = ahead
    route.points[route.length] = here
    route.length += 1
    return DONE
