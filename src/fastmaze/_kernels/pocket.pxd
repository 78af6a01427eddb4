# The tile search spreads from the goal, so it would flood the whole map before it learnt that the
# start is walled in. This looks for that first, in the few cells around the start.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from fastmaze._kernels.rules cimport COMPASS
from fastmaze._kernels.types cimport Grid, Point, contains


cdef enum:
    RADIUS = 31  # so that a row of the neighbourhood fits one word

cdef struct Spot:  # in the neighbourhood, whose middle is the start
    uint8_t row, col


cdef inline bint is_walled_in(const Grid* grid, Point start, Point goal) noexcept nogil:
    """True only if there is no route. Depth first, which leaves open ground in a straight line."""
    cdef uint64_t seen[64]
    cdef Spot stack[64 * 64]
    cdef Spot spot
    cdef int32_t row, col
    cdef int move, drow, dcol, count = 1
    memset(seen, 0, sizeof(seen))
    stack[0] = Spot(RADIUS, RADIUS)
    while count:
        count -= 1
        spot = stack[count]
        drow, dcol = spot.row - RADIUS, spot.col - RADIUS
        if (max(abs(drow), abs(dcol)) == RADIUS
                or (start.row + drow == goal.row and start.col + dcol == goal.col)):
            return False
        for move in range(4):
            stack[count] = Spot(spot.row + COMPASS[move][0], spot.col + COMPASS[move][1])
            row, col = start.row + drow + COMPASS[move][0], start.col + dcol + COMPASS[move][1]
            if (contains(grid, row, col) and not grid.walls[row * grid.cols + col]
                    and not seen[stack[count].row] >> stack[count].col & 1):
                seen[stack[count].row] |= <uint64_t>1 << stack[count].col
                count += 1
    return True
