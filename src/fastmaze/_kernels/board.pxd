# The working copy that the core kernel searches: one byte of flags a cell.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.interrupt cimport CHUNK, should_stop
from fastmaze._kernels.scratch cimport STATES, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, Grid, Point, Status, cell_count, point_at,
)


cdef enum:
    WALL = 1
    SEEN = 2
    GOAL = 4
    EDGE = 8  # some move from here leaves the grid; other cells need no bounds checks

cdef struct Board:
    Grid grid
    uint8_t* states
    int32_t steps[4]  # what each move adds to a cell: right, down, left, up
    int32_t edge_steps[4]


cdef inline Status lay_board(Board* board, const Grid* grid, Scratch* scratch) noexcept nogil:
    cdef size_t cell, first, end = 0, count = cell_count(grid), cols = grid.cols
    cdef const uint8_t* walls = grid.walls
    cdef uint8_t* states = <uint8_t*>reserve(scratch, STATES, count)
    board.grid = grid[0]
    board.states = states
    board.steps = [1, grid.cols, -1, -grid.cols]
    if states == NULL:
        return NO_MEMORY
    while end < count:
        first, end = end, min(end + CHUNK, count)
        for cell in range(first, end):
            states[cell] = walls[cell] != 0
        if should_stop(scratch, end - first):
            return INTERRUPTED
    for cell in range(cols):
        states[cell] |= EDGE
        states[count - 1 - cell] |= EDGE
    for cell in range(<size_t>grid.rows):
        states[cell * cols] |= EDGE
        states[cell * cols + cols - 1] |= EDGE
    return DONE


cdef inline const int32_t* steps_from(Board* board, int32_t cell) noexcept nogil:
    """What each move adds to `cell`. A forbidden move adds 0, so it leads to a seen cell."""
    if not board.states[cell] & EDGE:
        return board.steps
    cdef Point at = point_at(&board.grid, cell)
    board.edge_steps[0] = board.steps[0] * (at.col + 1 < board.grid.cols)
    board.edge_steps[1] = board.steps[1] * (at.row + 1 < board.grid.rows)
    board.edge_steps[2] = board.steps[2] * (at.col > 0)
    board.edge_steps[3] = board.steps[3] * (at.row > 0)
    return board.edge_steps
