# The 8 or 26 moves that give a cell its key, and their relaxation.

from libc.math cimport fabs, hypot
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.domain.grid cimport AXES, cell_t
from fastmaze._kernels.geodesic.medium cimport (
    FULL_HEADING, Medium, Move, Stencil, is_open, mean_cost,
)
from fastmaze._kernels.support.bits cimport bits_of, inlined, lowest_bit, value_of


cdef struct Relaxation:  # a key that has fallen
    double key
    cell_t cell
    int32_t move


cdef inline void list_moves(const Medium* medium, int axes, Stencil* stencil) noexcept nogil:
    """A move crosses a set of a cell's sides, of which no two are opposite."""
    cdef int numbers[1 << 2 * AXES]
    cdef int axis, crossed, side, sides, step, number, count = 2 * axes
    cdef Move* move
    memset(stencil, 0, sizeof(Stencil))
    for crossed in range(1, 1 << 2 * axes):
        if crossed & (crossed >> 1) & 0b010101:
            continue
        number = lowest_bit(crossed)
        if crossed != 1 << number:
            number, count = count, count + 1
            for sides in range(1 << 2 * axes):
                if sides & crossed == crossed:
                    stencil.diagonals[sides] |= 1 << number
            for side in range(2 * axes):
                if crossed >> side & 1:
                    stencil.moves[numbers[crossed - (1 << side)]].passing |= 1 << number
        move, numbers[crossed] = stencil.moves + number, number
        for axis in range(axes):
            step = (crossed >> 2 * axis & 1) - (crossed >> (2 * axis + 1) & 1)
            move.offset += step * medium.strides[axis]
            move.length = hypot(move.length, step * medium.sides[axis])
            move.back[axis] = -step * <int>FULL_HEADING
    stencil.count = count


cdef inline inlined relax_straight(
    const Medium* medium, Py_ssize_t cell, int axes, bint has_costs, Relaxation** end,
    uint32_t* diagonals,
) noexcept nogil:
    """Relax the straight moves from a settled cell, and choose its diagonals. One is left out if a
    cell beside it is a wall, or is so near that its own move leads there for no more."""
    cdef double distance = medium.distances[cell], near_enough, beside
    cdef double cost = medium.costs[cell] if has_costs else medium.least_cost
    cdef Py_ssize_t other
    cdef uint32_t sides = 0
    cdef int axis, side, number
    for axis in range(axes):
        near_enough = distance + (
            (medium.diagonal - medium.across[axis]) * ((cost + medium.least_cost) / 2))
        for side in range(2):
            other = cell - medium.strides[axis] if side else cell + medium.strides[axis]
            number, beside = 2 * axis + side, fabs(medium.distances[other])
            if has_costs:
                beside += medium.across[axis] / 2 * (max(medium.costs[other], cost) - cost)
            sides |= <uint32_t>((beside > near_enough) & is_open(medium, other)) << number
            relax(medium, other, number,
                  distance + medium.sides[axis] * mean_cost(medium, cell, other, has_costs), end)
    diagonals[0] = medium.stencil.diagonals[sides]


cdef inline inlined relax_diagonals(
    const Medium* medium, Py_ssize_t cell, int axes, bint has_costs, Relaxation** end,
    uint32_t diagonals,
) noexcept nogil:
    cdef double distance = medium.distances[cell]
    cdef const Move* move
    cdef Py_ssize_t other
    cdef int number
    while diagonals:
        number, diagonals = lowest_bit(diagonals), diagonals & (diagonals - 1)
        move = medium.stencil.moves + number
        other = cell + move.offset
        if axes == 3 and not is_open(medium, other):
            diagonals &= ~move.passing
        else:
            relax(medium, other, number,
                  distance + move.length * mean_cost(medium, cell, other, has_costs), end)


cdef inline inlined relax(
    const Medium* medium, Py_ssize_t cell, int move, double key, Relaxation** end
) noexcept nogil:
    """Without a branch: the entry is always written, and kept only if the key has fallen."""
    cdef uint64_t before = bits_of(medium.distances[cell])
    cdef uint64_t after = min(before, bits_of(-key))  # a wall or a final distance has no sign
    medium.distances[cell] = value_of(after)
    end[0][0] = Relaxation(key, <cell_t>cell, move)
    end[0] += after != before
