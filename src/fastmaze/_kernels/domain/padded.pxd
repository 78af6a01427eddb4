from libc.stdint cimport uint8_t

from fastmaze._kernels.containers.frontier cimport Entry, entry_of
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Vector, cell_at, cell_t, coordinates, padded_t,
)
from fastmaze._kernels.domain.query cimport Query, Terrain
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:  # a state is 0, WALL, or the side that has reached the cell plus its label times LABEL
    FORWARD = 2
    BACKWARD = 4
    LABEL = 8
    LABEL_COUNT = 32

cdef struct Transitions:  # by the state of a neighbour; a look-up is quicker than a comparison
    uint8_t growth[256]  # of the frontier, in bytes: only an open cell is queued
    uint8_t after[2][LABEL_COUNT][256]  # its new state, for each side and label

cdef struct Padded:
    const Transitions* transitions
    const Grid* grid
    Grid outer        # one gap between two rows or layers serves both
    uint8_t* states   # from the first real cell; there is padding before it too

# Needs `can_pad`.
cdef Status lay_padded(Padded* padded, const Query* query, Context* context) noexcept nogil

cdef bint can_pad(const Query* query) noexcept nogil

# The states of the window's fringe, or-ed together.
cdef unsigned fringe_states(const Padded* padded, const Query* query) noexcept nogil


cdef inline size_t side_of(size_t state) noexcept nogil:
    """0 for FORWARD, and 1 for BACKWARD."""
    return state // BACKWARD % 2


cdef inline double padded_size(const Terrain* terrain) noexcept nogil:
    cdef Vector reach = terrain.table.reach
    cdef double cols = <double>terrain.grid.shape[COL] + reach.on[COL]
    cdef double layer = cols * (<double>terrain.grid.shape[ROW] + reach.on[ROW])
    return ((terrain.grid.shape[LAYER] + 2.0 * reach.on[LAYER]) * layer
            + reach.on[ROW] * cols + reach.on[COL])


cdef inline padded_t padded_index(const Padded* padded, cell_t cell) noexcept nogil:
    return cell_at(&padded.outer, coordinates(padded.grid, cell))


cdef inline cell_t plain_cell(const Padded* padded, padded_t index) noexcept nogil:
    return cell_at(padded.grid, coordinates(&padded.outer, index))


cdef inline Entry step_of(const Padded* padded, int move) noexcept nogil:
    """One of the four moves, for entries whose high half is their cell."""
    cdef Entry down = entry_of(padded.outer.shape[COL], padded.grid.shape[COL])
    return (down if move % 2 else entry_of(1, 1)) * (1 if move < 2 else -1)
