# A working form: a copy of the grid with walls around it, thick enough that no move needs a bounds
# check. For four moves on 2x3 cells, the bytes are:
#
#   # # # #
#   # a b c    one wall after each row is also the wall before the next
#   # d e f
#   # # # # #

from libc.stdint cimport INT32_MAX

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport AXES, cell_count, in_first_layer
from fastmaze._kernels.domain.query cimport HIGH_SIDE, LOW_SIDE, Edit, edit_at, edit_count
from fastmaze._kernels.domain.walls cimport WALL, copy_walls
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop_at,
)


cdef enum:
    PADDING_ALLOWANCE = 4096  # bytes, beyond three times the grid

cdef Transitions transitions


cdef Status lay_padded(Padded* padded, const Query* query, Context* context) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef size_t i, size = <size_t>padded_size(terrain)
    cdef uint8_t* states = <uint8_t*>allocate(&context.arena, size)
    if states == NULL:
        return NO_MEMORY
    padded.transitions, padded.grid, padded.outer = &transitions, &terrain.grid, terrain.grid
    padded.outer.shape[ROW] += terrain.table.reach.on[ROW]
    padded.outer.shape[COL] += terrain.table.reach.on[COL]
    padded.states = states + cell_at(&padded.outer, terrain.table.reach)
    cdef size_t cols = padded.outer.shape[COL]
    if fill_bytes(states, WALL, size, context) != DONE or copy_walls(
            &terrain.walls, &terrain.grid, padded.states, cols, cols * padded.outer.shape[ROW],
            context) != DONE:
        return INTERRUPTED
    cdef Edit edit
    for i in range(edit_count(query)):
        edit = edit_at(query, i)
        padded.states[padded_index(padded, edit.cell)] = WALL * edit.is_wall
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef bint can_pad(const Query* query) noexcept nogil:
    return padded_size(&query.terrain) <= min(
        3.0 * cell_count(&query.terrain.grid) + PADDING_ALLOWANCE, <double>INT32_MAX)


cdef unsigned fringe_states(const Padded* padded, const Query* query) noexcept nogil:
    cdef Grid slab
    cdef Vector corner
    cdef int axis, side
    cdef unsigned states = 0
    for axis in range(AXES):
        for side in range(LOW_SIDE, HIGH_SIDE + 1):
            if query.window.cut_sides[axis] & side:
                slab, corner = padded.grid[0], in_first_layer(0, 0)
                slab.shape[axis] = min(query.terrain.table.reach.on[axis], slab.shape[axis])
                if side == HIGH_SIDE:
                    corner.on[axis] = padded.grid.shape[axis] - slab.shape[axis]
                states |= states_in(padded, cell_at(&padded.outer, corner), &slab)
    return states


cdef inline unsigned states_in(
    const Padded* padded, padded_t first, const Grid* box
) noexcept nogil:
    cdef size_t layer, row, col, rows = padded.outer.shape[ROW], cols = padded.outer.shape[COL]
    cdef uint8_t states = 0
    for layer in range(<size_t>box.shape[LAYER]):
        for row in range(<size_t>box.shape[ROW]):
            for col in range(<size_t>box.shape[COL]):
                states |= padded.states[first + (layer * rows + row) * cols + col]
    return states


cdef void tabulate_transitions() noexcept:
    cdef int side, label, state
    transitions.growth[0] = sizeof(Entry)
    for side in range(2):
        for label in range(LABEL_COUNT):
            for state in range(256):
                transitions.after[side][label][state] = state or (FORWARD << side) + LABEL * label


tabulate_transitions()
