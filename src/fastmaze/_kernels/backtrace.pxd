from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.scratch cimport POINTS, Scratch, reserve
from fastmaze._kernels.types cimport DONE, NO_MEMORY, Grid, Point, Route, Status, point_at


cdef inline Status backtrace(
    const Grid* grid, const int32_t* parent, int32_t end, Scratch* scratch, Route* route
) noexcept nogil:
    """The route to `end` from the cell that is its own parent."""
    cdef size_t place, length = 1
    cdef int32_t cell = end
    while parent[cell] != cell:
        cell = parent[cell]
        length += 1
    route.points = <Point*>reserve(scratch, POINTS, <uint64_t>length * sizeof(Point))
    if route.points == NULL:
        return NO_MEMORY
    route.length = length
    cell = end
    for place in range(length):
        route.points[length - 1 - place] = point_at(grid, cell)
        cell = parent[cell]
    return DONE
