# The working copy that the general kernels search: one byte of flags a cell, and the moves as
# steps. Edges, wrapping, corners and exits end here, so that a kernel only adds a step to a cell.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.model.costs cimport Costs, cost_at
from fastmaze._kernels.model.grid cimport (
    AXES, COL, ROW, Grid, Vector, cell_at, cell_count, contains, coordinates, shifted,
)
from fastmaze._kernels.model.moves cimport Move, MoveTable, steps_past_corners
from fastmaze._kernels.model.query cimport (
    HIGH_SIDE, LOW_SIDE, Edit, Query, Terrain, edit_at, edit_count,
)
from fastmaze._kernels.model.walls cimport WALL, flatten_walls
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.interrupt cimport CHUNK, should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport STATES, STEPS, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef enum:  # beside WALL
    SEEN = 2
    QUEUED = 4
    GOAL = 8
    EDGE = 16    # some move from here leaves the board; other cells need no bounds checks
    FRINGE = 32  # and the grid goes on there. Such a cell is a GOAL too, which stops a search

cdef struct Board:
    const Terrain* terrain
    const MoveTable* table
    uint8_t* states
    bint has_rules   # by which a move may be forbidden away from the edge too
    int32_t sign     # -1 to make every move in reverse
    int32_t* steps   # what each move adds to a cell; then the same in reverse
    int32_t* edge_steps
    int32_t* allowed_steps


cdef inline Status lay_board(Board* board, const Query* query, Scratch* scratch) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t place, move_count = terrain.table.count
    cdef uint8_t* states = <uint8_t*>reserve(scratch, STATES, cell_count(&terrain.grid))
    cdef int32_t* steps = <int32_t*>reserve(scratch, STEPS, 16 * <uint64_t>move_count)
    if states == NULL or steps == NULL:
        return NO_MEMORY
    board[0] = Board(
        terrain, terrain.table, states, terrain.table.side_count > 0 or terrain.exits != NULL, 1,
        steps, steps + 2 * move_count, steps + 3 * move_count)
    for place in range(move_count):
        steps[place] = flat_step(&terrain.grid, terrain.table.moves[place].offset)
        steps[move_count + place] = -steps[place]
    if copy_edited_walls(query, states, scratch) != DONE:
        return INTERRUPTED
    cdef int axis, side, flags
    for axis in range(AXES):
        for side in range(LOW_SIDE, HIGH_SIDE + 1):
            flags = EDGE | FRINGE | GOAL if query.cut_sides[axis] & side else EDGE
            if mark_side(board, axis, side, flags, scratch) != DONE:
                return INTERRUPTED
    return DONE


cdef inline Status copy_edited_walls(
    const Query* query, uint8_t* walls, Scratch* scratch
) noexcept nogil:
    if flatten_walls(&query.terrain.walls, &query.terrain.grid, walls, scratch) != DONE:
        return INTERRUPTED
    cdef size_t place
    cdef Edit edit
    for place in range(edit_count(query)):
        edit = edit_at(query, place)
        walls[edit.cell] = WALL * edit.is_wall
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline int32_t flat_step(const Grid* grid, Vector offset) noexcept nogil:
    cdef int64_t step = (
        <int64_t>offset.on[0] * grid.shape[ROW] + offset.on[ROW]) * grid.shape[COL] + offset.on[COL]
    return <int32_t>step if max(step, -step) < <int64_t>cell_count(grid) else 0  # or all is EDGE


cdef inline Board reversed_board(const Board* board) noexcept nogil:
    """The same states, with every move made in reverse."""
    cdef Board other = board[0]
    other.steps += board.sign * <Py_ssize_t>board.table.count
    other.sign = -board.sign
    return other


cdef inline Status mark_side(
    Board* board, int axis, int side, uint8_t flags, Scratch* scratch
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
            if should_stop(scratch, end - first):
                return INTERRUPTED
        slab += period
    return DONE


cdef inline const int32_t* steps_from(const Board* board, int32_t cell) noexcept nogil:
    """What each move adds to `cell`. A forbidden move adds 0, so it leads to a seen cell."""
    return conditional_steps(board, cell) if has_conditions(board, cell) else board.steps


cdef inline bint has_conditions(const Board* board, int32_t cell) noexcept nogil:
    return board.states[cell] & EDGE or board.has_rules


cdef inline const int32_t* conditional_steps(const Board* board, int32_t cell) noexcept nogil:
    cdef const int32_t* steps = board.steps
    if board.states[cell] & EDGE:
        steps = steps_near_edge(board, cell)
    if board.table.side_count:
        steps = steps_past_corners(
            board.table, board.table.count, board.states + cell, steps, board.allowed_steps)
    if board.terrain.exits != NULL:
        steps = steps_through_exits(board, cell, steps)
    return steps


cdef inline const int32_t* steps_near_edge(const Board* board, int32_t cell) noexcept nogil:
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


cdef inline const int32_t* steps_through_exits(
    const Board* board, int32_t cell, const int32_t* steps
) noexcept nogil:
    cdef size_t move, leaving, move_count = board.table.count
    for move in range(move_count):
        leaving = cell if board.sign > 0 else cell + steps[move]
        board.allowed_steps[move] = steps[move] * (
            board.terrain.exits[leaving * move_count + move] != 0)
    return board.allowed_steps


cdef inline double move_cost(
    const Board* board, int32_t cell, size_t move, int32_t neighbour
) noexcept nogil:
    """Needs `cell` to be the last one that `steps_from` was asked about."""
    cdef const Costs* costs = &board.terrain.costs
    cdef const Move* made = &board.table.moves[move]
    if not costs.mean:
        return made.length * cost_at(costs, neighbour if board.sign > 0 else cell)
    cdef double total = cost_at(costs, cell) + cost_at(costs, neighbour), count = 2
    cdef uint32_t crossed = made.needs_all if made.crosses else 0
    cdef const int32_t* steps = board.edge_steps if board.states[cell] & EDGE else board.steps
    while crossed:
        total += cost_at(costs, cell + steps[lowest_bit(crossed)])
        count += 1
        crossed &= crossed - 1
    return made.length * (total / count)
