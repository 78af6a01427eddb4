"""The interface for compiled code, which capi.pxd declares. Python sees only its status codes."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free

from fastmaze._core cimport default_flow, default_route
from fastmaze._kernels.model.grid cimport COL, ROW, Grid, Point, Route, point_at, set_shape
from fastmaze._kernels.support cimport status
from fastmaze._kernels.support.pack cimport has_avx2
from fastmaze._kernels.support.scratch cimport Scratch, release_all, release_if_large


cdef void* workspace_new() noexcept nogil:
    cdef Scratch* scratch = <Scratch*>calloc(1, sizeof(Scratch))
    if scratch != NULL:
        scratch.avx2 = has_avx2()
    return scratch


cdef void workspace_free(void* workspace) noexcept nogil:
    if workspace != NULL:
        release_all(<Scratch*>workspace)
        free(workspace)


cdef int solve(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t start_row, int64_t start_col, int64_t goal_row, int64_t goal_col,
    int32_t* path, int64_t capacity, int64_t* length,
) noexcept nogil:
    cdef Grid shape
    cdef Route route
    cdef int32_t start = 0, goal = 0
    cdef size_t place
    if length != NULL:
        length[0] = 0
    if workspace == NULL or length == NULL or capacity < 0 or (path == NULL and capacity > 0):
        return BAD_ARGUMENT
    cdef int code = (read_shape(grid, rows, cols, &shape)
                     or read_end(grid, &shape, start_row, start_col, &start)
                     or read_end(grid, &shape, goal_row, goal_col, &goal))
    if code != OK:
        return code
    code = code_of(
        default_route(grid, &shape, start, goal, capacity > 0, <Scratch*>workspace, &route))
    if code == OK:
        length[0] = <int64_t>route.distance + 1
        if length[0] > capacity:
            code = BUFFER_TOO_SMALL
        else:
            for place in range(route.length):
                (<Point*>path)[place] = point_at(&shape, route.cells[place])
    release_if_large(<Scratch*>workspace)
    return code


cdef int distance_field(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t goal_row, int64_t goal_col, int32_t* distances, int64_t capacity,
) noexcept nogil:
    cdef Grid shape
    cdef int32_t goal = 0
    if workspace == NULL or distances == NULL or capacity < 0:
        return BAD_ARGUMENT
    cdef int code = (read_shape(grid, rows, cols, &shape)
                     or read_end(grid, &shape, goal_row, goal_col, &goal))
    if code != OK:
        return code
    if capacity < rows * cols:
        return BUFFER_TOO_SMALL
    code = code_of(default_flow(grid, &shape, goal, distances, <Scratch*>workspace))
    release_if_large(<Scratch*>workspace)
    return code


cdef int read_shape(const uint8_t* grid, int64_t rows, int64_t cols, Grid* shape) noexcept nogil:
    cdef Py_ssize_t[2] sizes = [<Py_ssize_t>rows, <Py_ssize_t>cols]
    cdef bint fits = sizes[0] == rows and sizes[1] == cols and set_shape(shape, sizes, 2)
    return OK if grid != NULL and fits else BAD_ARGUMENT


cdef int read_end(
    const uint8_t* grid, const Grid* shape, int64_t row, int64_t col, int32_t* cell
) noexcept nogil:
    if not (0 <= row < shape.shape[ROW] and 0 <= col < shape.shape[COL]):
        return OUTSIDE_GRID
    cell[0] = <int32_t>(row * shape.shape[COL] + col)
    return ON_WALL if grid[cell[0]] else OK


cdef int code_of(status.Status outcome) noexcept nogil:
    if outcome == status.DONE:
        return OK
    return NO_ROUTE if outcome == status.NO_ROUTE else OUT_OF_MEMORY
