# Lays out the board of board.pxd.

from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, ROW, Grid, Vector, cell_at, cell_count, contains, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport FLOW, HIGH_SIDE, LOW_SIDE, Edit, edit_at, edit_count
from fastmaze._kernels.domain.walls cimport WALL, flatten_walls
from fastmaze._kernels.support.context cimport (
    CHUNK, DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef Status lay_board(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t i, move_count = terrain.table.count
    cdef uint8_t* states = <uint8_t*>allocate(&context.arena, cell_count(&terrain.grid))
    cdef int32_t* steps = <int32_t*>allocate(&context.arena, 16 * <uint64_t>move_count)
    if states == NULL or steps == NULL:
        return NO_MEMORY
    board[0] = Board(
        terrain, terrain.table, states, terrain.table.side_count > 0 or terrain.exits != NULL, 1,
        steps, steps + 2 * move_count, steps + 3 * move_count)
    for i in range(move_count):
        steps[i] = flat_step(&terrain.grid, terrain.table.moves[i].offset)
        steps[move_count + i] = -steps[i]
    if copy_edited_walls(query, states, context) != DONE:
        return INTERRUPTED
    cdef int axis, side, flags
    for axis in range(AXES):
        for side in range(LOW_SIDE, HIGH_SIDE + 1):
            flags = EDGE | FRINGE | GOAL if query.window.cut_sides[axis] & side else EDGE
            if mark_side(board, axis, side, flags, context) != DONE:
                return INTERRUPTED
    return DONE


cdef Status copy_edited_walls(const Query* query, uint8_t* walls, Context* context) noexcept nogil:
    if flatten_walls(&query.terrain.walls, &query.terrain.grid, walls, context) != DONE:
        return INTERRUPTED
    cdef size_t i
    cdef Edit edit
    for i in range(edit_count(query)):
        edit = edit_at(query, i)
        walls[edit.cell] = WALL * edit.is_wall
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline int32_t flat_step(const Grid* grid, Vector offset) noexcept nogil:
    cdef int64_t step = (
        <int64_t>offset.on[0] * grid.shape[ROW] + offset.on[ROW]) * grid.shape[COL] + offset.on[COL]
    return <int32_t>step if max(step, -step) < <int64_t>cell_count(grid) else 0  # or all is EDGE


cdef inline Status mark_side(
    Board* board, int axis, int side, uint8_t flags, Context* context
) noexcept nogil:
    """Flag the cells within one move of that side of the board."""
    cdef const Grid* grid = &board.terrain.grid
    cdef uint8_t* states = board.states
    cdef size_t cell, first, end, stride = 1
    cdef int later
    for later in range(axis + 1, AXES):
        stride *= grid.shape[later]
    cdef size_t period = stride * grid.shape[axis]
    cdef size_t width = stride * min(board.table.reach.on[axis], grid.shape[axis])
    cdef size_t slab = 0 if side == LOW_SIDE else period - width, count = cell_count(grid)
    while width and slab < count:
        end = slab
        while end < slab + width:
            first, end = end, min(end + CHUNK, slab + width)
            for cell in range(first, end):
                states[cell] |= flags
            if should_stop(context, end - first):
                return INTERRUPTED
        slab += period
    return DONE


cdef const int32_t* steps_near_edge(const Board* board, cell_t cell) noexcept nogil:
    cdef const Grid* grid = &board.terrain.grid
    cdef Vector there, here = coordinates(grid, cell)
    cdef size_t move
    cdef int axis
    for move in range(board.table.count):
        there = shifted(here, board.table.moves[move].offset, board.sign)
        for axis in range(AXES):
            while board.terrain.wrap[axis] and not 0 <= there.on[axis] < grid.shape[axis]:
                there.on[axis] += grid.shape[axis] if there.on[axis] < 0 else -grid.shape[axis]
        board.edge_steps[move] = cell_at(grid, there) - cell if contains(grid, there) else 0
    return board.edge_steps


cdef Status lay_board_with_goals(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef Status status = lay_board(board, query, context)
    cdef size_t i
    if status == DONE:
        for i in range(query.goals.count):
            board.states[query.goals.at[i]] |= GOAL
        if query.job == FLOW:
            board[0] = reversed_board(board)
    return status
