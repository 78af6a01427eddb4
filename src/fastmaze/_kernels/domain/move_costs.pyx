# Checks `move_cost`, and finds the bounds on it that windows and estimates rely on.

from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.domain.costs cimport MoveCosts, is_usable, move_costs_at, stored_cost
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, Grid, Vector, cell_at, cell_count, coordinates, shifted,
)
from fastmaze._kernels.domain.moves cimport OTHER_MOVES, passes_corners
from fastmaze._kernels.domain.query cimport wrap_into
from fastmaze._kernels.domain.walls cimport is_wall
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef enum:
    SAMPLE_SIZE = 64  # the typical length only sizes buckets and windows, so a rough one will do


cdef Status survey_move_costs(
    const Terrain* terrain, MoveTable* table, Move* moves, BadMove* bad, Context* context
) noexcept nogil:
    cdef const MoveCosts* costs = &terrain.move_costs
    cdef Grid stored = terrain.grid  # without its broadcast axes
    cdef Vector position
    cdef const char* entries
    cdef size_t row, move, count = terrain.table.count
    cdef int32_t col
    cdef int axis
    cdef double length, longest = 0
    bad.cell = -1
    for axis in range(AXES):
        stored.shape[axis] = stored.shape[axis] if costs.strides[axis] else 1
    for move in range(count):
        moves[move] = terrain.table.moves[move]
        moves[move].length = INFINITY
    for row in range(cell_count(&stored) // stored.shape[COL]):
        position = coordinates(&stored, <cell_t>(row * stored.shape[COL]))
        for col in range(stored.shape[COL]):
            position.on[COL] = col
            entries = move_costs_at(costs, position)
            for move in range(count):
                length = stored_cost(
                    entries + <Py_ssize_t>move * costs.strides[AXES], costs.type, 0)
                if moves[move].length <= length <= longest:  # as nearly all are
                    continue
                if is_usable(length):
                    moves[move].length = min(moves[move].length, length)
                    longest = max(longest, length)
                elif length != INFINITY:
                    bad[0] = BadMove(first_use(terrain, position, move), move)
                    if bad.cell >= 0:
                        return DONE
            if should_stop(context, count):
                return INTERRUPTED
    bound_lengths(terrain, table, moves, longest)
    return DONE


cdef inline void bound_lengths(
    const Terrain* terrain, MoveTable* table, Move* moves, double longest
) noexcept nogil:
    cdef double scale = INFINITY
    cdef size_t i
    cdef int axes
    table[0] = terrain.table[0]
    table.moves, table.pattern, table.unit_steps = moves, OTHER_MOVES, False
    table.shortest = table.longest = longest
    for i in range(table.count):
        moves[i].length = min(moves[i].length + 0.0, longest)  # and -0.0 becomes 0.0
        table.shortest = min(table.shortest, moves[i].length)
        scale = min(scale, moves[i].length / terrain.table.moves[i].length)
    for axes in range(1 << AXES):
        table.norm[axes] *= scale
    table.typical = typical_length(terrain) or longest


cdef inline double typical_length(const Terrain* terrain) noexcept nogil:
    """The geometric mean of a sample of those above 0, or else 0."""
    cdef const MoveCosts* costs = &terrain.move_costs
    cdef double length, total = 0, count = 0
    cdef uint64_t i
    cdef uint32_t cell
    for i in range(<uint64_t>SAMPLE_SIZE):
        cell = <uint32_t>((i * 0x9E3779B97F4A7C15ULL >> 32) * cell_count(&terrain.grid) >> 32)
        length = length_at(costs, coordinates(&terrain.grid, cell), i % terrain.table.count)
        if length > 0 and is_usable(length):
            total, count = total + log(length), count + 1
    return exp(total / count) if count else 0


cdef inline double length_at(const MoveCosts* costs, Vector position, size_t move) noexcept nogil:
    return stored_cost(
        move_costs_at(costs, position) + <Py_ssize_t>move * costs.strides[AXES], costs.type, 0)


cdef inline cell_t first_use(const Terrain* terrain, Vector stored, size_t move) noexcept nogil:
    """The first cell that shares this stored entry and can make the move; or -1."""
    cdef Grid sharing = terrain.grid
    cdef Vector position
    cdef int axis
    cdef size_t i
    for axis in range(AXES):
        sharing.shape[axis] = 1 if terrain.move_costs.strides[axis] else sharing.shape[axis]
    for i in range(cell_count(&sharing)):
        position = shifted(coordinates(&sharing, <uint32_t>i), stored, 1)
        if can_move(terrain, position, move, -1):
            return cell_at(&terrain.grid, position)
    return -1


cdef BadMove bad_move_at_end(const Terrain* terrain, cell_t end) noexcept nogil:
    cdef Vector origin
    cdef size_t move
    cdef int32_t back
    cdef double length
    for move in range(terrain.table.count):
        for back in range(2):
            origin = shifted(
                coordinates(&terrain.grid, end), terrain.table.moves[move].offset, -back)
            if wrap_into(terrain, &origin) and can_move(terrain, origin, move, end):
                length = length_at(&terrain.move_costs, origin, move)
                if not is_usable(length) and length != INFINITY:
                    return BadMove(cell_at(&terrain.grid, origin), move)
    return BadMove(-1, 0)


cdef inline bint can_move(
    const Terrain* terrain, Vector origin, size_t move, cell_t opened
) noexcept nogil:
    """As board.pxd decides it, but for one move and without a pass over the grid."""
    cdef const Move* moves = terrain.table.moves
    cdef cell_t cell = cell_at(&terrain.grid, origin)
    cdef Vector target = shifted(origin, moves[move].offset, 1)
    cdef uint32_t walls = 0
    cdef size_t side
    if not (is_open_at(terrain, &origin, opened) and is_open_at(terrain, &target, opened)
            and cell_at(&terrain.grid, target) != cell
            and (terrain.exits == NULL or terrain.exits[cell * terrain.table.count + move])):
        return False
    for side in range(terrain.table.side_count):
        target = shifted(origin, moves[side].offset, 1)
        walls |= <uint32_t>(not is_open_at(terrain, &target, opened)) << side
    return passes_corners(&moves[move], walls)


cdef inline bint is_open_at(const Terrain* terrain, Vector* position, cell_t opened) noexcept nogil:
    if not wrap_into(terrain, position):
        return False
    cdef cell_t cell = cell_at(&terrain.grid, position[0])
    return cell == opened or not is_wall(&terrain.walls, &terrain.grid, cell)
