# Lays out the board of board.pxd.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.costs cimport (
    DOUBLE_COSTS, FLOAT_COSTS, CostType, MoveCosts, is_usable, move_costs_at, stored_cost,
)
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, ROW, Grid, Vector, cell_at, cell_count, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport (
    FLOW, HIGH_SIDE, LOW_SIDE, Edit, edit_at, edit_count, wrap_into,
)
from fastmaze._kernels.domain.walls cimport WALL, flatten_walls
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    CHUNK, DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef Status lay_board(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t i, move_count = terrain.table.count
    cdef uint8_t* states = <uint8_t*>allocate(&context.arena, cell_count(&terrain.grid))
    cdef double* lengths = <double*>allocate(&context.arena, <uint64_t>move_count * (
        sizeof(double) + 2 * sizeof(Py_ssize_t) + 4 * sizeof(int32_t)))
    if states == NULL or lengths == NULL:
        return NO_MEMORY
    cdef Py_ssize_t* offsets = <Py_ssize_t*>(lengths + move_count)
    cdef int32_t* steps = <int32_t*>(offsets + 2 * move_count)
    cdef const MoveCosts* costs = &terrain.move_costs
    cdef const Move* move
    cdef int axis, side, flags
    board[0] = Board(
        terrain, terrain.table, states,
        terrain.table.side_count > 0 or terrain.exits != NULL or costs.data != NULL, 1,
        steps, steps + 2 * move_count, steps + 3 * move_count, lengths, offsets)
    for i in range(move_count):
        move = &terrain.table.moves[i]
        steps[i], lengths[i] = flat_step(&terrain.grid, move.offset), move.length
        steps[move_count + i] = -steps[i]
        offsets[i] = offsets[move_count + i] = <Py_ssize_t>i * costs.strides[AXES]
        for axis in range(AXES):
            offsets[move_count + i] -= move.offset.on[axis] * costs.strides[axis]
    if copy_edited_walls(query, states, context) != DONE:
        return INTERRUPTED
    for i in range(terrain.leaving.count):
        states[terrain.leaving.at[i].cell] |= LINKED
        states[terrain.leaving.at[i].other] |= LINKED
    for i in range(query.window.linked_out.count):
        states[query.window.linked_out.at[i]] |= FRINGE | GOAL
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
    for move in range(board.table.count):
        there = shifted(here, board.table.moves[move].offset, board.sign)
        board.edge_steps[move] = (
            cell_at(grid, there) - cell if wrap_into(board.terrain, &there) else 0)
    return board.edge_steps


cdef const int32_t* steps_with_lengths(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil:
    cdef const MoveCosts* costs = &board.terrain.move_costs
    cdef const char* first = move_costs_at(costs, coordinates(&board.terrain.grid, cell))
    cdef const char* entry
    cdef size_t move
    if not board.states[cell] & EDGE and costs.type == FLOAT_COSTS:  # a loop compiled for each
        read_lengths(board[0], first, FLOAT_COSTS, steps)
    elif not board.states[cell] & EDGE:
        read_lengths(board[0], first, DOUBLE_COSTS, steps)
    else:
        for move in range(board.table.count):
            entry = first if board.sign > 0 else move_costs_at(
                costs, coordinates(&board.terrain.grid, cell + steps[move]))
            take_length(board, move, stored_cost(
                entry + <Py_ssize_t>move * costs.strides[AXES], costs.type, 0), steps)
    return board.allowed_steps


cdef inline inlined read_lengths(
    Board board, const char* first, CostType type, const int32_t* steps
) noexcept nogil:
    cdef size_t move
    for move in range(board.table.count):
        take_length(&board, move, stored_cost(first + board.length_offsets[move], type, 0), steps)


cdef inline inlined take_length(
    const Board* board, size_t move, double length, const int32_t* steps
) noexcept nogil:
    if is_usable(length):
        board.lengths[move], board.allowed_steps[move] = length, steps[move]
    else:
        board.lengths[move], board.allowed_steps[move] = 1, 0


cdef Links links_from(const Board* board, cell_t cell) noexcept nogil:
    cdef const Links* links = &board.terrain.leaving
    if board.sign < 0:
        links = &board.terrain.entering
    cdef size_t middle, first = 0, end = links.count
    while first < end:  # a binary search
        middle = (first + end) // 2
        if links.at[middle].cell < cell:
            first = middle + 1
        else:
            end = middle
    while end < links.count and links.at[end].cell == cell:
        end += 1
    return Links(links.at + first, end - first)


cdef double least_cost_between(const Board* board, cell_t cell, cell_t other) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef Links links = links_from(board, cell) if board.states[cell] & LINKED else Links(NULL, 0)
    cdef double least = INFINITY
    cdef size_t i
    for i in range(board.table.count):
        if steps[i] == other - cell != 0:
            least = min(least, move_cost(board, cell, i, other))
    for i in range(links.count):
        if links.at[i].other == other:
            least = min(least, links.at[i].cost)
    return least


cdef Status lay_board_with_goals(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef Status status = lay_board(board, query, context)
    cdef size_t i
    if status == DONE:
        for i in range(query.goals.count):
            board.states[query.goals.at[i]] |= GOAL
        if query.job == FLOW:
            board[0] = reversed_board(board)
    return status
