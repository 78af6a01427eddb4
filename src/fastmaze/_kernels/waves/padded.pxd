# A copy of the grid with walls around it, thick enough that no move needs a bounds check.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.model.grid cimport COL, LAYER, ROW, Grid, Vector, cell_at, coordinates
from fastmaze._kernels.model.query cimport (
    HIGH_SIDE, LOW_SIDE, Edit, Query, Terrain, edit_at, edit_count,
)
from fastmaze._kernels.model.walls cimport WALL, copy_walls
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop_at
from fastmaze._kernels.support.scratch cimport STATES, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.waves.frontier cimport Entry, entry_of


cdef enum:  # a state is 0, WALL, or one of the first two plus the wave's note times the third
    FORWARD = 2
    BACKWARD = 4
    NOTE = 8

cdef struct Padded:
    const Grid* grid
    Grid outer        # one gap between two rows or layers serves both
    uint8_t* states   # from the first real cell; there is padding before it too


cdef inline double padded_size(const Terrain* terrain) noexcept nogil:
    cdef Vector reach = terrain.table.reach
    cdef double cols = <double>terrain.grid.shape[COL] + reach.on[COL]
    cdef double layer = cols * (<double>terrain.grid.shape[ROW] + reach.on[ROW])
    return ((terrain.grid.shape[LAYER] + 2.0 * reach.on[LAYER]) * layer
            + reach.on[ROW] * cols + reach.on[COL])


cdef inline Status lay_padded(Padded* padded, const Query* query, Scratch* scratch) noexcept nogil:
    """Needs a `padded_size` that fits in int32."""
    cdef const Terrain* terrain = &query.terrain
    cdef size_t place, size = <size_t>padded_size(terrain)
    cdef uint8_t* states = <uint8_t*>reserve(scratch, STATES, size)
    if states == NULL:
        return NO_MEMORY
    padded.grid, padded.outer = &terrain.grid, terrain.grid
    padded.outer.shape[ROW] += terrain.table.reach.on[ROW]
    padded.outer.shape[COL] += terrain.table.reach.on[COL]
    padded.states = states + cell_at(&padded.outer, terrain.table.reach)
    cdef size_t cols = padded.outer.shape[COL]
    if fill_bytes(states, WALL, size, scratch) != DONE or copy_walls(
            &terrain.walls, &terrain.grid, padded.states, cols, cols * padded.outer.shape[ROW],
            scratch) != DONE:
        return INTERRUPTED
    cdef Edit edit
    for place in range(edit_count(query)):
        edit = edit_at(query, place)
        padded.states[padded_index(padded, edit.cell)] = WALL * edit.is_wall
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline int32_t padded_index(const Padded* padded, int32_t cell) noexcept nogil:
    return cell_at(&padded.outer, coordinates(padded.grid, cell))


cdef inline int32_t plain_cell(const Padded* padded, int32_t index) noexcept nogil:
    return cell_at(padded.grid, coordinates(&padded.outer, index))


cdef inline Entry step_of(const Padded* padded, int move) noexcept nogil:
    """One of the four moves, for entries whose high half is their cell."""
    cdef Entry down = entry_of(padded.outer.shape[COL], padded.grid.shape[COL])
    return (down if move % 2 else entry_of(1, 1)) * (1 if move < 2 else -1)


cdef inline bint has_reached_cut(const Padded* padded, const Query* query) noexcept nogil:
    """Whether a wave has come to a side of a one-layer window, where the grid goes on."""
    cdef size_t place, length, stride, across, width = padded.outer.shape[COL]
    cdef int axis
    cdef unsigned states = 0
    for axis in range(ROW, COL + 1):
        stride = 1 if axis == ROW else width
        across = (padded.grid.shape[axis] - 1) * (width if axis == ROW else 1)
        length = padded.grid.shape[ROW + COL - axis] if query.cut_sides[axis] else 0
        for place in range(length):
            if query.cut_sides[axis] & LOW_SIDE:
                states |= padded.states[place * stride]
            if query.cut_sides[axis] & HIGH_SIDE:
                states |= padded.states[place * stride + across]
    return states & (FORWARD | BACKWARD)
