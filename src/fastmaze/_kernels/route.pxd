# One query from end to end: choose a kernel, search, trace the route.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.backtrace cimport backtrace
from fastmaze._kernels.bfs cimport bfs
from fastmaze._kernels.board cimport GOAL, Board, lay_board
from fastmaze._kernels.ring cimport Ring, ring_length_for
from fastmaze._kernels.scratch cimport PARENTS, QUEUE, Scratch, reserve
from fastmaze._kernels.tile_search cimport tile_search
from fastmaze._kernels.types cimport (
    DONE, NO_MEMORY, RING_FULL, Grid, Point, Route, Status, cell_at, cell_count,
)


cdef inline Status find_route(
    const Grid* grid, Point start, Point goal, bint core_only, Scratch* scratch, Route* route
) noexcept nogil:
    if not core_only and min(grid.rows, grid.cols) > 1:
        return tile_search(grid, start, goal, scratch, route)
    cdef Status status = bfs_route(
        grid, start, goal, 8 * min(grid.rows, grid.cols), scratch, route)
    if status == RING_FULL:  # no cell is queued twice, so this ring cannot fill
        status = bfs_route(grid, start, goal, cell_count(grid) + 4, scratch, route)
    return status


cdef inline Status bfs_route(
    const Grid* grid, Point start, Point goal, size_t capacity, Scratch* scratch, Route* route
) noexcept nogil:
    cdef Board board
    cdef uint64_t length = ring_length_for(capacity)
    cdef int32_t* slots = <int32_t*>reserve(scratch, QUEUE, 4 * length)
    cdef int32_t* parent = <int32_t*>reserve(scratch, PARENTS, 4 * <uint64_t>cell_count(grid))
    if not lay_board(&board, grid, scratch) or slots == NULL or parent == NULL:
        return NO_MEMORY
    board.states[cell_at(grid, goal)] |= GOAL
    cdef Status status = bfs(&board, Ring(slots, length - 1, 0, 0), cell_at(grid, start), parent)
    if status != DONE:
        return status
    return backtrace(grid, parent, cell_at(grid, goal), scratch, route)
