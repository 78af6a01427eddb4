# Lays out the board of board.pxd.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.costs cimport DOUBLE_COSTS, FLOAT_COSTS, CostType
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, ROW, Grid, Vector, cell_at, cell_count, coordinates, shifted,
)
from fastmaze._kernels.domain.moves cimport bytes_to, start_of
from fastmaze._kernels.domain.query cimport (
    FLOW, HIGH_SIDE, LOW_SIDE, Edit, Link, edit_at, edit_count, first_link_from, wrap_into,
)
from fastmaze._kernels.domain.walls cimport flatten_walls
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    CHUNK, DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef uint64_t board_size(const Terrain* terrain) noexcept nogil:
    cdef const MoveTable* table = terrain.table
    return (<uint64_t>table.count * sizeof(double)
            + <uint64_t>(table.count + table.leg_count) * 5 * sizeof(Py_ssize_t)
            + <uint64_t>(table.count + table.side_count) * 4 * sizeof(int32_t)
            + cell_count(&terrain.grid))


cdef Status lay_board(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef void* memory = allocate(&context.arena, board_size(&query.terrain))
    return lay_board_in(memory, board, query, context) if memory != NULL else NO_MEMORY


cdef Status lay_board_in(
    void* memory, Board* board, const Query* query, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveTable* table = terrain.table
    cdef size_t i, legs = table.count + table.leg_count, steps = table.count + table.side_count
    board.terrain, board.table, board.sign = terrain, table, 1
    board.has_arrays = terrain.exits.data != NULL or terrain.lengths.data != NULL
    board.has_rules = board.has_arrays or table.side_count > 0
    board.lengths = <double*>memory
    board.edge_offsets = <Py_ssize_t*>(board.lengths + table.count)
    board.exit_entries = entries_of(board, &terrain.exits, board.edge_offsets + legs)
    board.length_entries = entries_of(board, &terrain.lengths, board.edge_offsets + 3 * legs)
    board.has_only_exits = (terrain.exits.data != NULL and board.exit_entries.is_flat
                            and terrain.lengths.data == NULL and table.side_count == 0)
    board.steps = <int32_t*>(board.edge_offsets + 5 * legs)
    board.edge_steps, board.allowed_steps = board.steps + 2 * steps, board.steps + 3 * steps
    board.states = <uint8_t*>(board.steps + 4 * steps)
    for i in range(steps):
        board.steps[i] = flat_step(&terrain.grid, table.moves[i].offset)
        board.steps[steps + i] = -board.steps[i]
    for i in range(table.count):
        board.lengths[i] = table.moves[i].length
    if copy_edited_walls(query, board.states, context) != DONE:
        return INTERRUPTED
    return mark_links_and_edges(board, query, context)


cdef Status lay_board_with_goals(Board* board, const Query* query, Context* context) noexcept nogil:
    cdef Status status = lay_board(board, query, context)
    cdef size_t i
    if status == DONE:
        for i in range(query.goals.count):
            mark_goal(board, query.goals.at[i])
        if query.job == FLOW:
            board[0] = reversed_board(board)
    return status


cdef inline Entries entries_of(
    const Board* board, const MoveArray* array, Py_ssize_t* offsets
) noexcept nogil:
    cdef const Grid* grid = &board.terrain.grid
    cdef const MoveTable* table = board.table
    cdef Entries entries = Entries(array, True, offsets)
    cdef Py_ssize_t stride = array.strides[COL]
    cdef size_t i, count = table.count + table.leg_count
    cdef int axis
    if array.data == NULL:
        return entries
    for axis in reversed(range(AXES)):
        entries.is_flat &= grid.shape[axis] == 1 or array.strides[axis] == stride
        stride *= grid.shape[axis]
    for i in range(count):
        offsets[i] = entry_at(array, start_of(&table.legs[i], 1), table.legs[i].move)
        offsets[count + i] = entry_at(array, start_of(&table.legs[i], -1), table.legs[i].move)
    return entries


cdef inline Py_ssize_t entry_at(const MoveArray* array, Vector offset, size_t move) noexcept nogil:
    return bytes_to(array, offset) + <Py_ssize_t>move * array.strides[AXES]


cdef inline Status mark_links_and_edges(
    Board* board, const Query* query, Context* context
) noexcept nogil:
    cdef Link link
    cdef cell_t cell
    cdef int axis, side, flags
    for link in query.terrain.leaving.at[:query.terrain.leaving.count]:
        board.states[link.cell] |= LINKED
        board.states[link.other] |= LINKED
    for cell in query.window.linked_out.at[:query.window.linked_out.count]:
        board.states[cell] |= FRINGE | GOAL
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
    for move in range(board.table.count + board.table.side_count):
        there = shifted(here, board.table.moves[move].offset, board.sign)
        board.edge_steps[move] = (
            cell_at(grid, there) - cell if wrap_into(board.terrain, &there) else 0)
    return board.edge_steps


cdef const int32_t* steps_by_arrays(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil:
    """Also notes the `lengths`."""
    cdef const MoveTable* table = board.table
    cdef int32_t* allowed = board.allowed_steps
    cdef uint32_t walls = walls_round(board, cell, steps)
    cdef uint64_t forbidden = 0
    cdef const Py_ssize_t* offsets
    cdef const char* first
    cdef size_t i, count = table.count
    if board.terrain.exits.data != NULL:
        first = first_entry(board, &board.exit_entries, cell)
        offsets = offsets_from(board, &board.exit_entries, cell)
        for i in range(table.leg_count):
            forbidden |= <uint64_t>(first[offsets[count + i]] == 0) << i
        steps = steps_through_exits(board, first, offsets, steps)
    steps = steps_past_corners(table, walls, forbidden, steps, allowed)
    if board.terrain.lengths.data == NULL:
        return steps
    first = first_entry(board, &board.length_entries, cell)
    offsets = offsets_from(board, &board.length_entries, cell)
    if board.terrain.lengths.itemsize == FLOAT_COSTS:  # a loop compiled for each
        read_lengths(board, first, offsets, FLOAT_COSTS, steps)
    else:
        read_lengths(board, first, offsets, DOUBLE_COSTS, steps)
    return allowed


cdef inline const char* first_entry(
    const Board* board, const Entries* entries, cell_t cell
) noexcept nogil:
    if entries.is_flat:
        return flat_entry(entries, cell)
    return entries.array.data + bytes_to(entries.array, coordinates(&board.terrain.grid, cell))


cdef inline const Py_ssize_t* offsets_from(
    const Board* board, const Entries* entries, cell_t cell
) noexcept nogil:
    if board.states[cell] & EDGE:
        return offsets_near_edge(board, entries.array, cell)
    return inner_offsets(board, entries)


cdef const Py_ssize_t* offsets_near_edge(
    const Board* board, const MoveArray* array, cell_t cell
) noexcept nogil:
    cdef const MoveTable* table = board.table
    cdef Vector start, here = coordinates(&board.terrain.grid, cell)
    cdef size_t i
    for i in range(table.count + table.leg_count):
        start = shifted(here, start_of(&table.legs[i], board.sign), 1)
        if not wrap_into(board.terrain, &start):  # then the move is off the board anyway
            start = here
        board.edge_offsets[i] = entry_at(array, shifted(start, here, -1), table.legs[i].move)
    return board.edge_offsets


cdef inline inlined read_lengths(
    const Board* board, const char* first, const Py_ssize_t* offsets, CostType type,
    const int32_t* steps,
) noexcept nogil:
    """A move with no usable length is forbidden."""
    cdef double* lengths = board.lengths
    cdef int32_t* allowed = board.allowed_steps
    cdef double length
    cdef size_t move
    for move in range(board.table.count):
        length = stored_cost(first + offsets[move], type, 0)
        if is_usable(length):
            lengths[move], allowed[move] = length, steps[move]
        else:
            lengths[move], allowed[move] = 1, 0


cdef Links find_links(const Board* board, cell_t cell) noexcept nogil:
    cdef Links links = board.terrain.leaving
    if board.sign < 0:
        links = board.terrain.entering
    cdef size_t first = first_link_from(links, cell), end = first
    while end < links.count and links.at[end].cell == cell:
        end += 1
    return Links(links.at + first, end - first)


cdef double least_cost_between(const Board* board, cell_t cell, cell_t other) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef Links links = links_from(board, cell)
    cdef double least = INFINITY
    cdef size_t i
    for i in range(board.table.count):
        if steps[i] == other - cell != 0:
            least = min(least, move_cost(board, cell, i, other))
    for i in range(links.count):
        if links.at[i].other == other:
            least = min(least, links.at[i].cost)
    return least
