# The working copy that the general kernels search: one byte of flags a cell, and the moves.
# Edges, wrapping and corner rules end here, so that a kernel only ever adds a step to a cell.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.interrupt cimport CHUNK, should_stop
from fastmaze._kernels.query cimport Terrain
from fastmaze._kernels.rules cimport Rules, move_at, move_count, reach
from fastmaze._kernels.scratch cimport SPECIAL_STEPS, STATES, STEPS, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, Grid, Point, Status, cell_count, contains, point_at,
)


cdef enum:
    WALL = 1
    SEEN = 2
    GOAL = 4
    QUEUED = 8
    EDGE = 16  # some move from here leaves the grid; other cells need no bounds checks

cdef struct Board:
    Grid grid
    Rules rules
    size_t move_count
    int32_t sign     # -1 to make every move in reverse
    uint8_t* states
    int32_t* steps   # what each move adds to a cell
    int32_t* special_steps


cdef inline Status lay_board(
    Board* board, const Terrain* terrain, bint backward, Scratch* scratch
) noexcept nogil:
    cdef size_t cell, first, end = 0, count = cell_count(&terrain.grid)
    cdef const uint8_t* walls = terrain.grid.walls
    cdef uint8_t* states = <uint8_t*>reserve(scratch, STATES, count)
    board.grid = terrain.grid
    board.rules = terrain.rules
    board.move_count = move_count(&terrain.rules)
    board.states = states
    board.steps = <int32_t*>reserve(scratch, STEPS, 4 * <uint64_t>board.move_count)
    board.special_steps = <int32_t*>reserve(scratch, SPECIAL_STEPS, 4 * <uint64_t>board.move_count)
    if states == NULL or board.steps == NULL or board.special_steps == NULL:
        return NO_MEMORY
    face(board, backward)
    while end < count:
        first, end = end, min(end + CHUNK, count)
        for cell in range(first, end):
            states[cell] = walls[cell] != 0
        mark_edges(board, first, end)
        if should_stop(scratch, end - first):
            return INTERRUPTED
    return DONE


cdef inline void face(Board* board, bint backward) noexcept nogil:
    cdef size_t move
    cdef Point offset
    board.sign = -1 if backward else 1
    for move in range(board.move_count):
        offset = move_at(&board.rules, move)
        board.steps[move] = board.sign * (offset.row * board.grid.cols + offset.col)


cdef inline void mark_edges(Board* board, size_t first, size_t end) noexcept nogil:
    """Among the cells from `first` up to `end`."""
    cdef Point margin = reach(&board.rules)
    cdef size_t row, cols = board.grid.cols, side = min(margin.col, board.grid.cols)
    cdef size_t top = min(margin.row, board.grid.rows) * cols
    mark_edge(board.states, first, min(end, top))
    mark_edge(board.states, max(first, cell_count(&board.grid) - top), end)
    for row in range(max(first // cols, <size_t>1), end // cols + 2):  # where two rows meet
        mark_edge(board.states, max(first, row * cols - side), min(end, row * cols + side))


cdef inline void mark_edge(uint8_t* states, size_t first, size_t end) noexcept nogil:
    cdef size_t cell
    for cell in range(first, end):
        states[cell] |= EDGE


cdef inline const int32_t* steps_from(const Board* board, int32_t cell) noexcept nogil:
    """What each move adds to `cell`. A forbidden move adds 0, so it leads to a seen cell."""
    cdef const int32_t* steps = board.steps
    if board.states[cell] & EDGE:
        steps = steps_near_edge(board, cell)
    if board.rules.open_sides:
        steps = steps_past_corners(board, cell, steps)
    return steps


cdef inline const int32_t* steps_near_edge(const Board* board, int32_t cell) noexcept nogil:
    cdef const Grid* grid = &board.grid
    cdef Point offset, here = point_at(grid, cell)
    cdef int32_t row, col
    cdef size_t move
    for move in range(board.move_count):
        offset = move_at(&board.rules, move)
        row, col = here.row + board.sign * offset.row, here.col + board.sign * offset.col
        if board.rules.wrap_rows:
            row += grid.rows * ((row < 0) - (row >= grid.rows))
        if board.rules.wrap_cols:
            col += grid.cols * ((col < 0) - (col >= grid.cols))
        board.special_steps[move] = row * grid.cols + col - cell if contains(grid, row, col) else 0
    return board.special_steps


cdef inline const int32_t* steps_past_corners(
    const Board* board, int32_t cell, const int32_t* steps
) noexcept nogil:
    cdef int is_open[4]
    cdef int move
    for move in range(4):
        is_open[move] = not board.states[cell + steps[move]] & WALL or steps[move] == 0
        board.special_steps[move] = steps[move]
    for move in range(4):
        board.special_steps[4 + move] = steps[4 + move] * (
            is_open[move] + is_open[(move + 1) % 4] >= board.rules.open_sides)
    return board.special_steps
