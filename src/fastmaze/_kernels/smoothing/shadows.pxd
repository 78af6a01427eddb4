from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Viewer:
    Point cell
    double radius    # may be infinite
    double sides[2]  # a cell's height and width, in the unit of `radius`

# Set each cell that the viewer sees to 1. `visible` has a 0 for each cell of the grid.
cdef Status cast_shadows(
    const Query* query, const Viewer* viewer, uint8_t* visible, Context* context
) noexcept nogil
