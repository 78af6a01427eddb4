# Checks `move_cost`, and finds the bounds on it that windows and estimates rely on.

from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.domain.board cimport WALLED_GOAL, Board, lay_board_with_goals, steps_from
from fastmaze._kernels.domain.costs cimport is_usable
from fastmaze._kernels.domain.grid cimport (
    COL, Grid, cell_at, cell_count, coordinates, sample_cell, shifted,
)
from fastmaze._kernels.domain.moves cimport OTHER_MOVES
from fastmaze._kernels.domain.query cimport PATH, Terrain, wrap_into
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef enum:
    SAMPLE_SIZE = 64  # the typical length only sizes buckets and windows, so a rough one will do

cdef struct Possible:  # which moves could be made, whatever their lengths; laid only when needed
    Query query
    Board board


cdef Status survey_move_costs(
    const Query* query, MoveTable* table, Move* moves, BadMove* bad, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef const MoveArray* lengths = &terrain.lengths
    cdef Grid stored = terrain.grid  # without its broadcast axes
    cdef Possible possible
    cdef Vector position
    cdef Status status
    cdef size_t row, move, count = terrain.table.count
    cdef int32_t col
    cdef int axis
    cdef double length, longest = 0
    bad.cell, possible.board.states = -1, NULL
    for axis in range(AXES):
        stored.shape[axis] = stored.shape[axis] if lengths.strides[axis] else 1
    for move in range(count + terrain.table.side_count):
        moves[move] = terrain.table.moves[move]
        moves[move].length = INFINITY
    for row in range(cell_count(&stored) // stored.shape[COL]):
        position = coordinates(&stored, <cell_t>(row * stored.shape[COL]))
        for col in range(stored.shape[COL]):
            position.on[COL] = col
            for move in range(count):
                length = length_at(lengths, position, move)
                if moves[move].length <= length <= longest:  # as nearly all are
                    continue
                if is_usable(length):
                    moves[move].length = min(moves[move].length, length)
                    longest = max(longest, length)
                elif length != INFINITY:
                    status = lay_possible(&possible, query, context)
                    if status != DONE:
                        return status
                    bad[0] = BadMove(first_use(&possible.board, lengths, position, move), move)
                    if bad.cell >= 0:
                        return DONE
            if should_stop(context, count):
                return INTERRUPTED
    bound_lengths(terrain, table, moves, longest)
    return DONE


cdef inline void bound_lengths(
    const Terrain* terrain, MoveTable* table, Move* moves, double longest
) noexcept nogil:
    cdef size_t i
    cdef int axes
    table[0] = terrain.table[0]
    table.moves, table.pattern, table.unit_steps = moves, OTHER_MOVES, False
    table.shortest = table.longest = longest
    for i in range(table.count):
        moves[i].length = min(moves[i].length + 0.0, longest)  # and -0.0 becomes 0.0
        table.shortest = min(table.shortest, moves[i].length)
    for axes in range(1, 1 << AXES):
        if table.norm[axes]:
            table.norm[axes] *= least_stretch(terrain.table, moves, axes)
    table.typical = typical_length(terrain) or longest


cdef inline double least_stretch(
    const MoveTable* plain, const Move* moves, int axes
) noexcept nogil:
    """The least ratio of a new length to the old, among the moves that this term of the heuristic
    bounds. Without diagonals, each axis has moves of its own."""
    cdef double least = INFINITY
    cdef bint has_diagonals = plain.side_count > 0 or plain.slips_between_walls
    cdef size_t i
    for i in range(plain.count):
        if has_diagonals or moves[i].offset.on[COL - lowest_bit(axes)]:
            least = min(least, moves[i].length / plain.moves[i].length)
    return least if least < INFINITY else 0


cdef inline double typical_length(const Terrain* terrain) noexcept nogil:
    """The geometric mean of a sample of those above 0, or else 0."""
    cdef double length, total = 0, count = 0
    cdef uint64_t i
    cdef uint32_t cell
    for i in range(<uint64_t>SAMPLE_SIZE):
        cell = sample_cell(i, cell_count(&terrain.grid))
        length = length_at(
            &terrain.lengths, coordinates(&terrain.grid, cell), i % terrain.table.count)
        if length > 0 and is_usable(length):
            total, count = total + log(length), count + 1
    return exp(total / count) if count else 0


cdef Status lay_possible(Possible* possible, const Query* query, Context* context) noexcept nogil:
    if possible.board.states != NULL:
        return DONE
    possible.query = query[0]
    possible.query.terrain.lengths.data = NULL
    return lay_board_with_goals(&possible.board, &possible.query, context)


cdef bint can_move(const Board* board, cell_t cell, size_t move) noexcept nogil:
    cdef int32_t step = steps_from(board, cell)[move]
    return step != 0 and not board.states[cell + step] & WALL


cdef inline cell_t first_use(
    const Board* board, const MoveArray* lengths, Vector stored, size_t move
) noexcept nogil:
    """The first cell that shares this stored entry and can make the move; or -1."""
    cdef const Grid* grid = &board.terrain.grid
    cdef Grid sharing = grid[0]
    cdef cell_t cell
    cdef int axis
    cdef size_t i
    for axis in range(AXES):
        sharing.shape[axis] = 1 if lengths.strides[axis] else sharing.shape[axis]
    for i in range(cell_count(&sharing)):
        cell = cell_at(grid, shifted(coordinates(&sharing, <uint32_t>i), stored, 1))
        if not board.states[cell] & WALL and can_move(board, cell, move):
            return cell
    return -1


cdef Status check_moves_at_ends(
    const Query* query, Cells starts, Cells goals, BadMove* bad, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef Query route = query[0]
    cdef Possible possible
    cdef Vector origin
    cdef Status status
    cdef cell_t cell
    cdef size_t i, move
    cdef double length
    cdef bint is_start
    route.job, route.goals = PATH, goals
    bad.cell, possible.board.states = -1, NULL
    for i in range(starts.count + goals.count):
        is_start = i < starts.count
        for move in range(terrain.table.count):
            if is_start:
                origin = coordinates(&terrain.grid, starts.at[i])
            else:
                origin = shifted(coordinates(&terrain.grid, goals.at[i - starts.count]),
                                 terrain.table.moves[move].offset, -1)
            if not wrap_into(terrain, &origin):
                continue
            length = length_at(&terrain.lengths, origin, move)
            if is_usable(length) or length == INFINITY:
                continue
            status, cell = lay_possible(&possible, &route, context), cell_at(&terrain.grid, origin)
            if status != DONE:
                return status
            if ((is_start or not possible.board.states[cell] & (WALL | WALLED_GOAL))
                    and can_move(&possible.board, cell, move)):
                bad[0] = BadMove(cell, move)
                return DONE
        if should_stop(context, terrain.table.count):
            return INTERRUPTED
    return DONE
