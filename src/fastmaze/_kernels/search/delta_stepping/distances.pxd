# Tentative distances, held as the bits of their doubles. Those from 0 up keep their order, and a
# negative or NaN one comes after infinity, so it never improves a cell. A wall is 0, so nothing
# improves it either. In a search from both ends, the lowest two bits tell which end a cell has.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport cell_count
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport bits_of
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, Context, Status, should_stop,
)


cdef enum:
    FROM_START = 1
    FROM_GOAL = 2
    EITHER_END = 3
    STRETCH = 64  # cells whose distances are set together; a route touches a small part of the map

cdef enum:  # of a stretch
    UNSET, SET, SURROUNDED  # the last: so are all that a move from it reaches

cdef struct Tentative:
    uint64_t* bits
    uint8_t* stretches
    const uint8_t* states
    size_t count


cdef inline uint64_t side_of(uint64_t end) noexcept nogil:
    """1 for FROM_GOAL. 0 for FROM_START, or for no end."""
    return end // FROM_GOAL


cdef inline Status open_distances(
    Tentative* distances, const Board* board, double* memory, bint set_all, Context* context
) noexcept nogil:
    cdef size_t stretch, count = cell_count(&board.terrain.grid), stretches = count // STRETCH + 1
    distances[0] = Tentative(
        bits=<uint64_t*>memory, stretches=<uint8_t*>allocate(&context.arena, stretches),
        states=board.states, count=count)
    if distances.stretches == NULL:
        return NO_MEMORY
    memset(distances.stretches, UNSET, stretches)
    if not set_all:
        return DONE
    for stretch in range(stretches):
        set_stretch(distances, stretch)
        distances.stretches[stretch] = SURROUNDED
        if should_stop(context, STRETCH):
            return INTERRUPTED
    return DONE


cdef inline void set_stretch(const Tentative* distances, size_t stretch) noexcept nogil:
    cdef const uint8_t* states = distances.states
    cdef uint64_t* bits = distances.bits
    cdef size_t cell
    cdef uint64_t unless_wall
    if distances.stretches[stretch] == UNSET:
        distances.stretches[stretch] = SET
        for cell in range(stretch * STRETCH, min((stretch + 1) * STRETCH, distances.count)):
            unless_wall = <uint64_t>(states[cell] & WALL) - 1  # all ones, or 0
            bits[cell] = bits_of(INFINITY) & unless_wall


cdef inline void surround(
    const Tentative* distances, const Board* board, size_t stretch
) noexcept nogil:
    """Set all that a move reaches from this stretch, either way. Needs no wrapping."""
    cdef Py_ssize_t cell, last = distances.count - 1
    cdef size_t count = board.table.count
    cdef int32_t step
    if not board.table.two_way:  # the steps in reverse come after the sides
        count = 2 * (board.table.count + board.table.side_count)
    for step in board.steps[:count]:
        cell = <Py_ssize_t>(stretch * STRETCH) + step
        set_stretch(distances, min(max(cell, 0), last) // STRETCH)
        set_stretch(distances, min(max(cell + STRETCH - 1, 0), last) // STRETCH)
    distances.stretches[stretch] = SURROUNDED
