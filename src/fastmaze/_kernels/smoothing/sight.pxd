from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport abs

from fastmaze._kernels.domain.costs cimport Costs
from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.domain.walls cimport ByteRows
from fastmaze._kernels.support.context cimport Context, Status, should_stop


cdef struct Ground:
    ByteRows walls  # of a box that holds every segment
    Point corner    # of that box
    Costs costs     # of the whole grid
    int32_t width   # of the whole grid
    Context* context
    bint interrupted

# The walls in the box round `points`: in i if they can be, or else as a copy.
cdef Status read_ground(
    const Query* query, const Point* points, size_t count, Ground* ground, Context* context
) noexcept nogil

# Whether the segment touches no wall, not even at a corner.
cdef bint in_sight(const Ground* ground, Point here, Point there) noexcept nogil

# The length inside each cell, times that cell's cost. Without costs, nothing.
cdef double cost_between(const Ground* ground, Point here, Point there) noexcept nogil


cdef inline bint may_go_on(Ground* ground, size_t work) noexcept nogil:
    ground.interrupted = ground.interrupted or should_stop(ground.context, work)
    return not ground.interrupted


cdef inline const uint8_t* walls_from(const Ground* ground, Point point) noexcept nogil:
    return ground.walls.first + (
        (point.row - ground.corner.row) * ground.walls.stride + point.col - ground.corner.col)


cdef inline int32_t steps_between(Point here, Point there) noexcept nogil:
    return abs(there.row - here.row) + abs(there.col - here.col)


cdef inline double length_between(Point here, Point there) noexcept nogil:
    cdef double rows = there.row - here.row, cols = there.col - here.col
    return sqrt(rows * rows + cols * cols)
