# The bucket search's distances, held as the bits of their doubles. Those from 0 up keep their
# order, and a negative or NaN one comes after infinity, so it never improves a cell. A wall is 0,
# so nothing improves it either. In a search from both ends, the lowest two bits tell whose it is.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.general.board cimport Board
from fastmaze._kernels.model.grid cimport cell_count
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.bits cimport bits_of
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport MARKS, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef enum:
    FROM_START = 1
    FROM_GOAL = 2
    EITHER_END = 3
    STRETCH = 64  # cells whose totals are set together; a route touches a small part of the map

cdef enum:  # of a stretch
    UNSET, SET, SURROUNDED  # the last: so are all that a move from it reaches

cdef struct Totals:
    uint64_t* bits
    uint8_t* stretches
    const uint8_t* states
    size_t count


cdef inline Status open_totals(
    Totals* totals, const Board* board, double* memory, bint set_all, Scratch* scratch
) noexcept nogil:
    cdef size_t stretch, count = cell_count(&board.terrain.grid), stretches = count // STRETCH + 1
    totals[0] = Totals(
        <uint64_t*>memory, <uint8_t*>reserve(scratch, MARKS, stretches), board.states, count)
    if totals.stretches == NULL:
        return NO_MEMORY
    memset(totals.stretches, UNSET, stretches)
    for stretch in range(stretches if set_all else 0):
        set_stretch(totals, stretch)
        totals.stretches[stretch] = SURROUNDED
        if should_stop(scratch, STRETCH):
            return INTERRUPTED
    return DONE


cdef inline void set_stretch(const Totals* totals, size_t stretch) noexcept nogil:
    cdef const uint8_t* states = totals.states
    cdef uint64_t* bits = totals.bits
    cdef size_t cell
    if totals.stretches[stretch] == UNSET:
        totals.stretches[stretch] = SET
        for cell in range(stretch * STRETCH, min((stretch + 1) * STRETCH, totals.count)):
            bits[cell] = bits_of(INFINITY) & <uint64_t>(states[cell] & WALL) - 1


cdef inline void surround(const Totals* totals, const Board* board, size_t stretch) noexcept nogil:
    """Set all that a move reaches from this stretch, either way. Needs no wrapping."""
    cdef Py_ssize_t cell, last = totals.count - 1
    cdef int32_t step
    for step in board.steps[:board.table.count * (1 if board.table.two_way else 2)]:
        cell = <Py_ssize_t>(stretch * STRETCH) + step
        set_stretch(totals, min(max(cell, 0), last) // STRETCH)
        set_stretch(totals, min(max(cell + STRETCH - 1, 0), last) // STRETCH)
    totals.stretches[stretch] = SURROUNDED
