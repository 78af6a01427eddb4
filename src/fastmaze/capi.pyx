"""The interface for compiled code, which capi.pxd declares. Python sees only its status codes."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from fastmaze._kernels cimport types
from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.pack cimport has_avx2
from fastmaze._kernels.query cimport Query
from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.scratch cimport Scratch, release_all, release_if_large
from fastmaze._kernels.tree cimport Tree, empty_tree
from fastmaze._kernels.types cimport Cells, Grid, Point, Route, Status, fits_size_limit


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
    cdef Query query
    cdef Route route
    cdef int32_t start = 0, goal = 0
    if length != NULL:
        length[0] = 0
    if workspace == NULL or length == NULL or capacity < 0 or (path == NULL and capacity > 0):
        return BAD_ARGUMENT
    cdef int code = (begin_query(&query, grid, rows, cols)
                     or read_end(&query, start_row, start_col, &start)
                     or read_end(&query, goal_row, goal_col, &goal))
    if code != OK:
        return code
    query.sources = Cells(&start, 1)
    query.goals = Cells(&goal, 1)
    query.wants_path = capacity > 0
    code = code_of(find_route(&query, <Scratch*>workspace, &route))
    if code == OK:
        length[0] = <int64_t>route.distance + 1
        if length[0] > capacity:
            code = BUFFER_TOO_SMALL
        else:
            memcpy(path, route.points, route.length * sizeof(Point))
    release_if_large(<Scratch*>workspace)
    return code


cdef int distance_field(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t goal_row, int64_t goal_col, int32_t* distances, int64_t capacity,
) noexcept nogil:
    cdef Query query
    cdef int32_t goal = 0
    if workspace == NULL or distances == NULL or capacity < 0:
        return BAD_ARGUMENT
    cdef int code = (begin_query(&query, grid, rows, cols)
                     or read_end(&query, goal_row, goal_col, &goal))
    if code != OK:
        return code
    if capacity < rows * cols:
        return BUFFER_TOO_SMALL
    cdef Tree tree = empty_tree()
    tree.steps = distances
    query.sources = Cells(&goal, 1)
    code = code_of(fill_field(&query, &tree, <Scratch*>workspace))
    release_if_large(<Scratch*>workspace)
    return code


cdef int begin_query(Query* query, const uint8_t* grid, int64_t rows, int64_t cols) noexcept nogil:
    memset(query, 0, sizeof(Query))
    if grid == NULL or not fits_size_limit(rows, cols):
        return BAD_ARGUMENT
    query.terrain.grid = Grid(grid, <int32_t>rows, <int32_t>cols)
    query.max_distance = INFINITY
    return OK


cdef int read_end(const Query* query, int64_t row, int64_t col, int32_t* cell) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    if not (0 <= row < grid.rows and 0 <= col < grid.cols):
        return OUTSIDE_GRID
    cell[0] = <int32_t>(row * grid.cols + col)
    return ON_WALL if grid.walls[cell[0]] else OK


cdef int code_of(Status status) noexcept nogil:
    return OK if status == types.DONE else NO_ROUTE if status == types.NO_ROUTE else OUT_OF_MEMORY
