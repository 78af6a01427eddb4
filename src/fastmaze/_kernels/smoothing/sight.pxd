from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs

from fastmaze._kernels.domain.costs cimport NO_COSTS, Costs
from fastmaze._kernels.domain.grid cimport Cells, Point, in_first_layer
from fastmaze._kernels.domain.moves cimport MoveArray, MoveTable, bytes_to
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.domain.walls cimport ByteRows
from fastmaze._kernels.support.context cimport Context, Status, should_stop


cdef enum:  # a cell's sides, in the order of COMPASS
    RIGHT, DOWN, LEFT, UP

cdef struct Ground:
    ByteRows walls     # of a box that holds every segment
    Point corner       # of that box
    int32_t row_count  # of that box
    Costs costs        # of the whole grid
    int32_t width      # of the whole grid
    double row_length, col_length  # a cell's sides, over the longer
    MoveArray exits                # of the whole grid
    Py_ssize_t straight_moves[4]   # for each side, the bytes from a cell's first exit to that one
    Context* context
    bint interrupted

# The number of the move across one side of a cell, or -1.
cdef int straight_move(const MoveTable* table, int side) noexcept nogil

# The walls in the box around `points`: in place if they can be, or else as a copy. With `exits`,
# the moves must include the four straight ones.
cdef Status read_ground(
    const Query* query, const Point* points, size_t count, Ground* ground, Context* context
) noexcept nogil

# `in_sight` for each pair; there is one or more.
cdef Status look_along(
    const Query* query, Cells starts, Cells ends, uint8_t* answers, Context* context
) noexcept nogil

# Whether each side that the segment crosses is open, and both ways round each corner.
cdef bint exits_allow(const Ground* ground, Point here, Point there) noexcept nogil

# The length inside each cell, times that cell's cost.
cdef double cost_along(const Ground* ground, Point here, Point there) noexcept nogil


cdef inline bint in_sight(
    const Ground* ground, Point here, Point there, bint open_ends
) noexcept nogil:
    """Whether the segment touches no wall, not even at a corner, and `exits` allows it."""
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef Py_ssize_t down = ground.walls.stride if there.row > here.row else -ground.walls.stride
    cdef Py_ssize_t right = 1 if there.col > here.col else -1
    cdef const uint8_t* wall = walls_from(ground, here)
    cdef int64_t steps = rows + cols
    # Which comes sooner along the segment: the next column (above 0) or the next row (below).
    cdef int64_t lead = cols - rows
    cdef bint is_open = open_ends or not wall[0]
    while is_open and steps != 0:
        if lead > 0:
            wall, lead, steps = wall + right, lead - 2 * rows, steps - 1
        elif lead < 0:
            wall, lead, steps = wall + down, lead + 2 * cols, steps - 1
        elif wall[right] or wall[down]:
            return False
        else:
            wall, lead, steps = wall + right + down, 2 * (cols - rows), steps - 2
        is_open = not wall[0]
    return (is_open or (open_ends and steps == 0)) and (
        ground.exits.data == NULL or exits_allow(ground, here, there))


cdef inline double cost_between(const Ground* ground, Point here, Point there) noexcept nogil:
    return cost_along(ground, here, there) if ground.costs.type != NO_COSTS else 0


cdef inline bint may_go_on(Ground* ground, size_t work) noexcept nogil:
    ground.interrupted = ground.interrupted or should_stop(ground.context, work)
    return not ground.interrupted


cdef inline const uint8_t* walls_from(const Ground* ground, Point point) noexcept nogil:
    return ground.walls.first + (
        (point.row - ground.corner.row) * ground.walls.stride + point.col - ground.corner.col)


cdef inline const uint8_t* exits_from(const Ground* ground, Point point) noexcept nogil:
    return <const uint8_t*>ground.exits.data + bytes_to(
        &ground.exits, in_first_layer(point.row, point.col))


cdef inline int32_t steps_between(Point here, Point there) noexcept nogil:
    return abs(there.row - here.row) + abs(there.col - here.col)


cdef inline double length_between(const Ground* ground, Point here, Point there) noexcept nogil:
    cdef double rows = (there.row - here.row) * ground.row_length
    cdef double cols = (there.col - here.col) * ground.col_length
    return sqrt(rows * rows + cols * cols)


cdef inline int64_t floor_divide(int64_t above, int64_t below) noexcept nogil:
    """Needs `below` above 0. C's division rounds toward 0."""
    return above // below - (above % below < 0)
