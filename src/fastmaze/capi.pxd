# fastmaze for compiled code: `from fastmaze cimport capi`. See docs/embedding.md.
#
# A grid is rows * cols bytes, row after row, in which 0 is open. Moves are right, down, left, up.
# No call needs the GIL, raises, or checks for Ctrl-C.

from libc.stdint cimport int32_t, int64_t, uint8_t


cpdef enum:
    OK = 0
    NO_ROUTE = 1
    BAD_ARGUMENT = -1  # a NULL pointer, a negative capacity, or a grid that is empty or too large
    OUTSIDE_GRID = -2
    ON_WALL = -3
    BUFFER_TOO_SMALL = -4
    OUT_OF_MEMORY = -5

# Memory that the searches reuse; one thread may use it at a time. NULL if memory ran out.
cdef void* workspace_new() noexcept nogil

# Accepts NULL.
cdef void workspace_free(void* workspace) noexcept nogil

# The path of `fastmaze.solve`. `path` has room for `capacity` cells, each a row and a column.
# `length` receives the number of cells on OK and on BUFFER_TOO_SMALL, and 0 otherwise; so with a
# capacity of 0, for which `path` may be NULL, this measures the path.
cdef int solve(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t start_row, int64_t start_col, int64_t goal_row, int64_t goal_col,
    int32_t* path, int64_t capacity, int64_t* length,
) noexcept nogil

# The array of `fastmaze.flow(grid, goal).distance`. `capacity` must be rows * cols or more.
cdef int distance_field(
    void* workspace, const uint8_t* grid, int64_t rows, int64_t cols,
    int64_t goal_row, int64_t goal_col, int32_t* distances, int64_t capacity,
) noexcept nogil
