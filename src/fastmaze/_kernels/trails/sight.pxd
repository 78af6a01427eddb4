# Lines of sight, and the waypoints that they leave of a path.

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs

from fastmaze._kernels.model.grid cimport COL, Cells, Grid, Point, Route, point_at
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef inline bint in_sight(
    const uint8_t* walls, int32_t width, Point here, Point there
) noexcept nogil:
    """Whether the segment from centre to centre touches no wall, not even at a corner."""
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef int32_t down = width if there.row > here.row else -width
    cdef int32_t right = 1 if there.col > here.col else -1
    cdef int32_t cell = here.row * width + here.col, last = there.row * width + there.col
    # Which comes sooner along the segment: the next column (above 0) or the next row (below).
    cdef int64_t lead = cols - rows
    while not walls[cell]:
        if cell == last:
            return True
        if lead > 0:
            cell, lead = cell + right, lead - 2 * rows
        elif lead < 0:
            cell, lead = cell + down, lead + 2 * cols
        elif walls[cell + right] or walls[cell + down]:
            return False
        else:
            cell, lead = cell + right + down, 2 * (cols - rows)
    return False


cdef inline bint goes_straight_on(Point first, Point second, Point third) noexcept nogil:
    cdef int64_t rows = second.row - first.row, cols = second.col - first.col
    cdef int64_t more_rows = third.row - second.row, more_cols = third.col - second.col
    return rows * more_cols == cols * more_rows and rows * more_rows + cols * more_cols > 0


cdef inline Status keep_waypoints(
    const uint8_t* walls, const Grid* grid, Cells path, Route* route, Scratch* scratch
) noexcept nogil:
    """`path` has two cells or more, and `route.cells` has room for as many."""
    cdef Point ahead, origin, kept = point_at(grid, path.at[0]), here = point_at(grid, path.at[1])
    cdef bint here_in_sight = False  # known to be; a first step is taken unseen
    cdef size_t place
    route.cells[0] = path.at[0]
    route.length = 1
    for place in range(2, path.count):
        ahead = point_at(grid, path.at[place])
        origin = here if here_in_sight and goes_straight_on(kept, here, ahead) else kept
        here_in_sight = in_sight(walls, grid.shape[COL], origin, ahead)
        if not here_in_sight:
            route.cells[route.length], kept = path.at[place - 1], here
            route.length += 1
        if should_stop(scratch, 1 + abs(ahead.row - origin.row) + abs(ahead.col - origin.col)):
            return INTERRUPTED
        here = ahead
    route.cells[route.length] = path.at[path.count - 1]
    route.length += 1
    return DONE
