from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.interrupt cimport should_stop_at
from fastmaze._kernels.scratch cimport POINTS, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status, cell_count, point_at,
)


cdef inline Status backtrace(
    const Grid* grid, const int32_t* parent, int32_t end, Scratch* scratch, Route* route
) noexcept nogil:
    """The route to `end` from the cell that is its own parent.

    `parent` may come from a pickle, so a stray index or a cycle is survived, as no route.
    """
    cdef size_t place, length = 1, count = cell_count(grid)
    cdef int32_t cell = end
    while parent[cell] != cell:
        cell = parent[cell]
        length += 1
        if <size_t>cell >= count or length > count:
            return NO_ROUTE
        if should_stop_at(scratch, length):
            return INTERRUPTED
    route.points = <Point*>reserve(scratch, POINTS, <uint64_t>length * sizeof(Point))
    if route.points == NULL:
        return NO_MEMORY
    route.length = length
    cell = end
    for place in range(length):
        route.points[length - 1 - place] = point_at(grid, cell)
        cell = parent[cell]
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE
