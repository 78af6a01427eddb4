# The one place that says which moves leave a cell, and at what price. It is also the working form
# of the general kernels: one byte of flags a cell, and the moves as steps. Edges, wrapping,
# corners, exits and costs end here, so that a kernel only adds a step to a cell.
#
# It does not look at the two cells of a move. A kernel may leave any cell, and must not enter a
# WALL. So a source on a wall needs no care, and a goal on a wall needs only `mark_goal`.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.domain.costs cimport (
    NO_COSTS, Costs, Shares, cost_at, is_usable, shares_of, stored_cost,
)
from fastmaze._kernels.domain.grid cimport COL, cell_t
from fastmaze._kernels.domain.moves cimport (
    MoveArray, MoveTable, steps_past_corners, walls_beside,
)
from fastmaze._kernels.domain.query cimport Links, Query, Terrain
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:  # beside WALL
    SEEN = 2
    QUEUED = 4
    GOAL = 8
    EDGE = 16    # some move from here leaves the board; other cells need no bounds checks
    FRINGE = 32  # and the grid goes on there. Such a cell is a GOAL too, which stops a search
    LINKED = 64  # a link leaves or enters it; other cells pay nothing for links
    WALLED_GOAL = 128  # a move may end here, but not pass its corner

cdef struct Entries:  # of a MoveArray, as seen from one cell
    const MoveArray* array
    bint is_flat         # the cells are evenly spaced in it, so they need no coordinates
    Py_ssize_t* offsets  # to the entry of each of the table's legs; then the same in reverse

cdef struct Board:
    const Terrain* terrain
    const MoveTable* table
    uint8_t* states
    bint has_rules   # by which a move may be forbidden away from the edge too
    bint has_arrays  # and some of those differ from cell to cell
    bint has_only_exits  # as a flat array: the usual such rule, which is read without a call
    int32_t sign     # -1 to make every move in reverse
    int32_t* steps   # what each move and each side adds to a cell; then the same in reverse
    Entries exit_entries, length_entries
    # For the last cell that `steps_from` was asked about.
    int32_t* edge_steps
    int32_t* allowed_steps
    Py_ssize_t* edge_offsets
    double* lengths

# With the query's edits and its window's fringe, but without its goals.
cdef Status lay_board(Board* board, const Query* query, Context* context) noexcept nogil

# The same in the caller's own memory, which has `board_size` bytes and is aligned for a double.
cdef Status lay_board_in(
    void* memory, Board* board, const Query* query, Context* context
) noexcept nogil

cdef uint64_t board_size(const Terrain* terrain) noexcept nogil

# For a flow, every move is reversed.
cdef Status lay_board_with_goals(Board* board, const Query* query, Context* context) noexcept nogil

# One byte a cell, after the query's edits.
cdef Status copy_edited_walls(const Query* query, uint8_t* walls, Context* context) noexcept nogil

cdef const int32_t* steps_near_edge(const Board* board, cell_t cell) noexcept nogil

cdef const int32_t* steps_by_arrays(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil

cdef Links find_links(const Board* board, cell_t cell) noexcept nogil

# Of one move or link from `cell` to `other`; infinite if there is none.
cdef double least_cost_between(const Board* board, cell_t cell, cell_t other) noexcept nogil


cdef inline void mark_goal(const Board* board, cell_t cell) noexcept nogil:
    cdef uint8_t state = board.states[cell]
    board.states[cell] = state & ~WALL | GOAL | WALLED_GOAL * (state & WALL)


cdef inline Board reversed_board(const Board* board) noexcept nogil:
    """The same states, with every move made in reverse."""
    cdef Board other = board[0]
    other.steps += board.sign * <Py_ssize_t>(board.table.count + board.table.side_count)
    other.sign = -board.sign
    return other


cdef inline const int32_t* steps_from(const Board* board, cell_t cell) noexcept nogil:
    """What each move adds to `cell`. A forbidden move adds 0, so it leads to a seen cell."""
    return conditional_steps(board, cell) if has_conditions(board, cell) else board.steps


cdef inline Links links_from(const Board* board, cell_t cell) noexcept nogil:
    """Those that lead on in the board's direction. They may end on a wall."""
    return find_links(board, cell) if board.states[cell] & LINKED else Links(NULL, 0)


cdef inline bint has_conditions(const Board* board, cell_t cell) noexcept nogil:
    return board.states[cell] & EDGE or board.has_rules


cdef inline const int32_t* conditional_steps(const Board* board, cell_t cell) noexcept nogil:
    cdef const int32_t* steps = board.steps
    if board.states[cell] & EDGE:
        steps = steps_near_edge(board, cell)
    elif board.has_only_exits:
        return steps_through_exits(
            board, flat_entry(&board.exit_entries, cell), inner_offsets(board, &board.exit_entries),
            steps)
    if board.has_arrays:
        return steps_by_arrays(board, cell, steps)
    return steps_past_corners(
        board.table, walls_round(board, cell, steps), 0, steps, board.allowed_steps)


cdef inline const char* flat_entry(const Entries* entries, cell_t cell) noexcept nogil:
    return entries.array.data + cell * entries.array.strides[COL]


cdef inline const int32_t* steps_through_exits(
    const Board* board, const char* first, const Py_ssize_t* offsets, const int32_t* steps
) noexcept nogil:
    cdef int32_t* allowed = board.allowed_steps
    cdef size_t move
    for move in range(board.table.count):
        allowed[move] = steps[move] * (first[offsets[move]] != 0)
    return allowed


cdef inline uint32_t walls_round(
    const Board* board, cell_t cell, const int32_t* steps
) noexcept nogil:
    return walls_beside(board.table, board.states + cell, steps, WALL | WALLED_GOAL)


cdef inline const int32_t* steps_before_rules(const Board* board, cell_t cell) noexcept nogil:
    """Needs `cell` to be the last one that `steps_from` was asked about."""
    return board.edge_steps if board.states[cell] & EDGE else board.steps


cdef inline const Py_ssize_t* inner_offsets(
    const Board* board, const Entries* entries
) noexcept nogil:
    """For a cell that is not at an edge, in the board's direction."""
    return entries.offsets + (board.table.count + board.table.leg_count if board.sign < 0 else 0)


cdef inline double move_cost(
    const Board* board, cell_t cell, size_t move, cell_t neighbour
) noexcept nogil:
    """Needs `cell` to be the last one that `steps_from` was asked about."""
    cdef const Costs* costs = &board.terrain.costs
    cdef uint32_t crossed = board.table.moves[move].crossed
    if costs.type == NO_COSTS:
        return board.lengths[move]
    cdef double left = stored_cost(costs.data, costs.type, cell if board.sign > 0 else neighbour)
    cdef double entered = stored_cost(costs.data, costs.type, neighbour if board.sign > 0 else cell)
    if not is_usable(entered):  # an end on a wall takes the cost of the move's other cell
        entered = left if is_usable(left) else 1
    if not (costs.mean or crossed):
        return board.lengths[move] * entered
    cdef Shares shares = shares_of(costs, crossed != 0)
    cdef double mean = shares.entered * entered + shares.left * (
        left if is_usable(left) else entered)
    cdef const int32_t* sides = steps_before_rules(board, cell) + board.table.count
    while crossed:
        mean += shares.crossed * cost_at(costs, cell + sides[lowest_bit(crossed)])
        crossed &= crossed - 1
    return board.lengths[move] * mean
