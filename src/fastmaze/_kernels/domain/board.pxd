# The working form that the general kernels search: one byte of flags a cell, and the moves as
# steps. Edges, wrapping, corners, exits and move costs end here, so that a kernel only adds a step
# to a cell. A cell with links has a flag, so that the other cells pay nothing for them.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.domain.costs cimport Costs, cost_at
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.moves cimport Move, MoveTable, steps_past_corners
from fastmaze._kernels.domain.query cimport Links, Query, Terrain
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:  # beside WALL
    SEEN = 2
    QUEUED = 4
    GOAL = 8
    EDGE = 16    # some move from here leaves the board; other cells need no bounds checks
    FRINGE = 32  # and the grid goes on there. Such a cell is a GOAL too, which stops a search
    LINKED = 64  # a link leaves or enters it

cdef struct Board:
    const Terrain* terrain
    const MoveTable* table
    uint8_t* states
    bint has_rules   # by which a move may be forbidden away from the edge too
    int32_t sign     # -1 to make every move in reverse
    int32_t* steps   # what each move adds to a cell; then the same in reverse
    int32_t* edge_steps
    int32_t* allowed_steps
    double* lengths  # of the moves from the last cell that `steps_from` was asked about
    Py_ssize_t* length_offsets  # in `move_costs`, from a cell's first; then the same in reverse

# With the query's edits and its window's fringe, but without its goals.
cdef Status lay_board(Board* board, const Query* query, Context* context) noexcept nogil

# One byte a cell, after `blocked` and `open_ends`.
cdef Status copy_edited_walls(const Query* query, uint8_t* walls, Context* context) noexcept nogil

cdef const int32_t* steps_near_edge(const Board* board, cell_t cell) noexcept nogil

# Notes the `lengths`, and forbids the moves that have none.
cdef const int32_t* steps_with_lengths(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil

# Those that lead on from a LINKED cell, in the board's direction. They may end on a wall.
cdef Links links_from(const Board* board, cell_t cell) noexcept nogil

# Of one move or link from `cell` to `other`; infinite if there is none.
cdef double least_cost_between(const Board* board, cell_t cell, cell_t other) noexcept nogil

# For a flow, every move is reversed.
cdef Status lay_board_with_goals(Board* board, const Query* query, Context* context) noexcept nogil


cdef inline Board reversed_board(const Board* board) noexcept nogil:
    """The same states, with every move made in reverse."""
    cdef Board other = board[0]
    other.steps += board.sign * <Py_ssize_t>board.table.count
    other.length_offsets += board.sign * <Py_ssize_t>board.table.count
    other.sign = -board.sign
    return other


cdef inline const int32_t* steps_from(const Board* board, cell_t cell) noexcept nogil:
    """What each move adds to `cell`. A forbidden move adds 0, so it leads to a seen cell."""
    return conditional_steps(board, cell) if has_conditions(board, cell) else board.steps


cdef inline bint has_conditions(const Board* board, cell_t cell) noexcept nogil:
    return board.states[cell] & EDGE or board.has_rules


cdef inline const int32_t* conditional_steps(const Board* board, cell_t cell) noexcept nogil:
    cdef const int32_t* steps = board.steps
    if board.states[cell] & EDGE:
        steps = steps_near_edge(board, cell)
    if board.table.side_count:
        steps = steps_past_corners(
            board.table, board.table.count, board.states + cell, steps, board.allowed_steps)
    if board.terrain.exits != NULL:
        steps = steps_through_exits(board, cell, steps)
    if board.terrain.move_costs.data != NULL:
        steps = steps_with_lengths(board, cell, steps)
    return steps


cdef inline const int32_t* steps_through_exits(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil:
    cdef size_t move, leaving, move_count = board.table.count
    for move in range(move_count):
        leaving = cell if board.sign > 0 else cell + steps[move]
        board.allowed_steps[move] = steps[move] * (
            board.terrain.exits[leaving * move_count + move] != 0)
    return board.allowed_steps


cdef inline const int32_t* steps_before_rules(const Board* board, cell_t cell) noexcept nogil:
    """Needs `cell` to be the last one that `steps_from` was asked about."""
    return board.edge_steps if board.states[cell] & EDGE else board.steps


cdef inline double move_cost(
    const Board* board, cell_t cell, size_t move, cell_t neighbour
) noexcept nogil:
    """Needs `cell` to be the last one that `steps_from` was asked about."""
    cdef const Costs* costs = &board.terrain.costs
    cdef const Move* made = &board.table.moves[move]
    if not costs.mean:
        return board.lengths[move] * cost_at(costs, neighbour if board.sign > 0 else cell)
    cdef double total = cost_at(costs, cell) + cost_at(costs, neighbour), count = 2
    cdef uint32_t crossed = made.needs_all if made.crosses else 0
    cdef const int32_t* steps = steps_before_rules(board, cell)
    while crossed:
        total += cost_at(costs, cell + steps[lowest_bit(crossed)])
        count += 1
        crossed &= crossed - 1
    return board.lengths[move] * (total / count)
