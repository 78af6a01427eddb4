"""The interface for compiled code, which capi.pxd declares. Python sees only its status codes."""

from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from fastmaze._binding.rules cimport DEFAULT_2D
from fastmaze._kernels.containers.arena cimport free_kept_blocks, reset
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Answer, Route, Tree, empty_tree
from fastmaze._kernels.domain.costs cimport no_costs
from fastmaze._kernels.domain.grid cimport COL, ROW, Cells, Grid, Point, cell_t, point_at, set_shape
from fastmaze._kernels.domain.moves cimport MoveTable
from fastmaze._kernels.domain.walls cimport contiguous_walls
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY, Context, Status
from fastmaze._kernels.support.pack cimport has_avx2


cdef const MoveTable* four_moves = &DEFAULT_2D.table


cdef void* workspace_new() noexcept nogil:
    cdef Context* context = <Context*>calloc(1, sizeof(Context))
    if context != NULL:
        context.avx2 = has_avx2()
    return context


cdef void workspace_free(void* workspace) noexcept nogil:
    if workspace != NULL:
        free_kept_blocks(&(<Context*>workspace).arena)
        free(workspace)


cdef int solve(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t start_row, int64_t start_col, int64_t goal_row, int64_t goal_col,
    int32_t* path, int64_t capacity, int64_t* length,
) noexcept nogil:
    cdef Grid shape
    cdef domain.Query query
    cdef Answer answer
    cdef const Route* route = &answer.route
    cdef cell_t start = 0, goal = 0
    cdef size_t i
    if length != NULL:
        length[0] = 0
    if workspace == NULL or length == NULL or capacity < 0 or (path == NULL and capacity > 0):
        return BAD_ARGUMENT
    cdef int code = (read_shape(grid, rows, cols, &shape)
                     or read_end(grid, &shape, start_row, start_col, &start)
                     or read_end(grid, &shape, goal_row, goal_col, &goal))
    if code != OK:
        return code
    begin_query(&query, domain.PATH if capacity > 0 else domain.DISTANCE, grid, &shape, &start)
    query.goals = Cells(&goal, 1)
    code = code_of(run_query(&query, &answer, <Context*>workspace))
    if code == OK:
        length[0] = <int64_t>route.distance + 1
        if length[0] > capacity:
            code = BUFFER_TOO_SMALL
        else:
            for i in range(route.length):
                (<Point*>path)[i] = point_at(&shape, route.cells[i])
    reset(&(<Context*>workspace).arena)
    return code


cdef int distance_field(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t goal_row, int64_t goal_col, int32_t* distances, int64_t capacity,
) noexcept nogil:
    cdef Grid shape
    cdef domain.Query query
    cdef Answer answer
    cdef cell_t goal = 0
    if workspace == NULL or distances == NULL or capacity < 0:
        return BAD_ARGUMENT
    cdef int code = (read_shape(grid, rows, cols, &shape)
                     or read_end(grid, &shape, goal_row, goal_col, &goal))
    if code != OK:
        return code
    if capacity < rows * cols:
        return BUFFER_TOO_SMALL
    begin_query(&query, domain.FLOW, grid, &shape, &goal)
    answer.provide, answer.owner = provide, distances
    code = code_of(run_query(&query, &answer, <Context*>workspace))
    reset(&(<Context*>workspace).arena)
    return code


cdef void begin_query(
    domain.Query* query, domain.Job job, const uint8_t* walls, const Grid* grid,
    const cell_t* source,
) noexcept nogil:
    memset(query, 0, sizeof(domain.Query))
    query.terrain.grid, query.terrain.walls = grid[0], contiguous_walls(walls, grid)
    query.terrain.table, query.terrain.costs = four_moves, no_costs()
    query.job, query.sources, query.max_distance = job, Cells(source, 1), INFINITY


cdef Status provide(
    void* distances, const domain.Query* window, unsigned arrays, Tree* tree
) noexcept nogil:
    """A field with no limit has no window but the whole grid."""
    tree[0] = empty_tree()
    tree.depths = <int32_t*>distances
    return DONE


cdef int read_shape(const uint8_t* grid, int64_t rows, int64_t cols, Grid* shape) noexcept nogil:
    cdef Py_ssize_t[2] sizes = [<Py_ssize_t>rows, <Py_ssize_t>cols]
    memset(shape, 0, sizeof(Grid))
    cdef bint fits = sizes[0] == rows and sizes[1] == cols and set_shape(shape, sizes, 2)
    return OK if grid != NULL and fits else BAD_ARGUMENT


cdef int read_end(
    const uint8_t* grid, const Grid* shape, int64_t row, int64_t col, cell_t* cell
) noexcept nogil:
    if not (0 <= row < shape.shape[ROW] and 0 <= col < shape.shape[COL]):
        return OUTSIDE_GRID
    cell[0] = <int32_t>(row * shape.shape[COL] + col)
    return ON_WALL if grid[cell[0]] else OK


cdef int code_of(Status outcome) noexcept nogil:
    if outcome == DONE:
        return OK
    return OUT_OF_MEMORY if outcome == NO_MEMORY else NO_ROUTE
