# Canonical Dijkstra (Sturtevant and Rabin, 2016): a whole field by eight moves, where all cells
# cost the same.
#
# It spreads along the canonical routes of pruning.pxd, as jump point search does, and queues only
# the cells where those may turn. But it writes a distance into every cell that it passes, and a run
# ends at a cell that is already as near. A later run may lower a distance again. To bound that
# waste, a run also pauses at a horizon, a little beyond the distance of the queue's current bucket.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, cell_at, cell_count, cell_t
from fastmaze._kernels.domain.moves cimport COMPASS, MoveTable
from fastmaze._kernels.domain.padded cimport Padded, lay_padded
from fastmaze._kernels.domain.query cimport cheapest_move
from fastmaze._kernels.search.jps.pruning cimport (
    AVOID, NO_MOVE, Pruning, corners_of, plus_rounding, tabulate_pruning,
)
from fastmaze._kernels.search.jps.queue cimport (
    JumpPoint, JumpQueue, jump_pop, jump_push, open_jump_queue,
)
from fastmaze._kernels.search.jps.search cimport suits_jps
from fastmaze._kernels.support.bits cimport highest_bit, inlined, lowest_bit
from fastmaze._kernels.support.context cimport (
    CHUNK, DONE, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop, should_stop_at,
)


cdef enum:
    BAND = 32  # moves to the horizon, or up to twice as many; with fewer, more runs are queued

cdef struct Field:
    double* distances
    cell_t* parent
    const uint8_t* around  # each cell's open neighbours
    const Pruning* pruning
    Py_ssize_t steps[8]
    double straight, diagonal, limit, horizon
    double buckets_per_unit
    JumpQueue queue
    bint out_of_memory

cdef Pruning prunings[AVOID + 1]
tabulate_pruning(prunings)


cdef bint suits_canonical(const Query* query) noexcept nogil:
    """It does not look out for a window's fringe."""
    return suits_jps(query) and query.window.margin == INFINITY


cdef Status canonical_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Field field
    cdef JumpPoint point
    cdef size_t i
    cdef cell_t source
    cdef Status status = set_up(&field, query, &answer.tree, context)
    if status != DONE:
        return status
    for i in range(query.sources.count):
        source = query.sources.at[i]
        field.distances[source], field.parent[source] = 0, source
        enqueue(&field, source, 0, field.pruning.onward[NO_MOVE][field.around[source]])
        if should_stop_at(context, i):
            return INTERRUPTED
    while field.queue.count and not field.out_of_memory:
        point = jump_pop(&field.queue)
        field.horizon = horizon_of(field.queue.current) * field.straight
        expand(&field, point.id, point.moves)
        if should_stop(context, BAND):
            return INTERRUPTED
    return NO_MEMORY if field.out_of_memory else DONE


cdef inline Status set_up(
    Field* field, const Query* query, Tree* tree, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef const MoveTable* table = query.terrain.table
    cdef size_t move, cell, first, end = 0, count = cell_count(grid)
    cdef uint8_t* around = <uint8_t*>allocate(&context.arena, count)
    if around == NULL:
        return NO_MEMORY
    field.distances, field.parent, field.around = tree.distances, tree.parent, around
    field.pruning, field.out_of_memory = &prunings[<int>corners_of(table)], False
    field.straight, field.diagonal = cheapest_move(query), query.least_cost * table.longest
    field.limit, field.buckets_per_unit = query.limit, 1 / field.straight
    for move in range(8):
        field.steps[move] = cell_at(grid, table.moves[move].offset)
    while end < count:
        first, end = end, min(end + CHUNK, count)
        for cell in range(first, end):
            tree.distances[cell] = INFINITY
        if fill_bytes(tree.parent + first, 0xFF, 4 * (end - first), context) != DONE:
            return INTERRUPTED
    cdef Status status = find_open_neighbours(query, around, context)
    if status != DONE:
        return status
    return open_jump_queue(&field.queue, 3 * BAND, context)


cdef inline Status find_open_neighbours(
    const Query* query, uint8_t* around, Context* context
) noexcept nogil:
    cdef Padded padded
    cdef Status status = lay_padded(&padded, query, context)
    if status != DONE:
        return status
    cdef Py_ssize_t row, cols = padded.grid.shape[COL], down = padded.outer.shape[COL]
    for row in range(padded.grid.shape[ROW]):
        look_around(padded.states + row * down, down, cols, around + row * cols)
        if should_stop(context, cols):
            return INTERRUPTED
    return DONE


cdef inline void look_around(
    const uint8_t* states, Py_ssize_t down, Py_ssize_t cols, uint8_t* around
) noexcept nogil:
    cdef Py_ssize_t col
    cdef uint8_t walls
    cdef int move
    for col in range(cols):
        walls = 0
        for move in range(7, -1, -1):
            walls += walls + states[col + COMPASS[move][0] * down + COMPASS[move][1]]
        around[col] = ~walls


cdef inline int64_t horizon_of(uint64_t bucket) noexcept nogil:
    """The same for many buckets, so that runs side by side pause together and share cache lines.
    It is near at first, since the sources may be close to each other."""
    cdef uint64_t band = 1 << highest_bit(min(bucket, <uint64_t>BAND) | 1)
    return (bucket & -band) + 2 * band


cdef inline void enqueue(
    Field* field, Py_ssize_t cell, double distance, unsigned moves
) noexcept nogil:
    if not jump_push(
            &field.queue, <int64_t>(distance * field.buckets_per_unit), <cell_t>cell, moves):
        field.out_of_memory = True


cdef inline void expand(Field* field, Py_ssize_t cell, unsigned moves) noexcept nogil:
    cdef double distance = field.distances[cell]
    cdef int move
    while moves:
        move, moves = lowest_bit(moves), moves & moves - 1
        if move < 4:
            run_straight(field, cell, distance, move)
        else:
            run_diagonally(field, cell, distance, move)


cdef inline bint lower(
    Field* field, Py_ssize_t cell, Py_ssize_t step, double distance
) noexcept nogil:
    """Make `step` the way into `cell`, if that is shorter."""
    if not (plus_rounding(distance) < field.distances[cell] and distance <= field.limit):
        return False
    field.distances[cell], field.parent[cell] = distance, <cell_t>(cell - step)
    return True


cdef inline inlined run_straight(
    Field* field, Py_ssize_t cell, double distance, int move
) noexcept nogil:
    cdef const uint8_t* onward = field.pruning.onward[move]
    cdef Py_ssize_t step = field.steps[move]
    cdef unsigned moves
    while True:
        cell, distance = cell + step, distance + field.straight
        if not lower(field, cell, step, distance):
            return
        moves = onward[field.around[cell]]
        if moves != 1u << move or distance >= field.horizon:
            break
    if moves:
        enqueue(field, cell, distance, moves)


cdef inline void run_diagonally(
    Field* field, Py_ssize_t cell, double distance, int move
) noexcept nogil:
    cdef const uint8_t* onward = field.pruning.onward[move]
    cdef Py_ssize_t step = field.steps[move]
    cdef int first = move - 4, second = (move + 1) % 4
    cdef unsigned moves = 1 << move, natural = moves | 1 << first | 1 << second
    while moves >> move & 1:
        cell, distance = cell + step, distance + field.diagonal
        if not lower(field, cell, step, distance):
            return
        moves = onward[field.around[cell]]
        if moves & ~natural or distance >= field.horizon:
            enqueue(field, cell, distance, moves)
            return
        if moves >> first & 1:
            run_straight(field, cell, distance, first)
        if moves >> second & 1:
            run_straight(field, cell, distance, second)
