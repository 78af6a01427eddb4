# In which tick of the clock a newly found cell is due.
#
# With bytes for costs, all the cells of a tick are equally far, so distances are kept only where
# the waves meet. With floats they are not, and a cell takes its own from its nearest neighbour.

from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from fastmaze._kernels.model.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, CostType, stored_cost,
)
from fastmaze._kernels.model.grid cimport COL
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.scratch cimport DISTANCES, Scratch, reserve
from fastmaze._kernels.waves.clock cimport Clock, push
from fastmaze._kernels.waves.frontier cimport Entry, high_half
from fastmaze._kernels.waves.padded cimport BACKWARD, FORWARD, Padded, padded_size


cdef enum:
    WIDEST_RATIO = 126  # of float costs: a tick is over half the least, and the clock has 256

cdef struct Tolls:
    const void* costs
    CostType type
    double ticks_a_unit  # a power of two, so that it rounds nothing
    double least, most   # in ticks
    uint8_t most_ticks   # between two neighbours; floats add one to round up, and one within a tick
    const uint8_t* states
    double* totals       # beside the padded states
    Py_ssize_t width


cdef inline bint open_tolls(
    Tolls* tolls, const Padded* padded, const Query* query, Scratch* scratch
) noexcept nogil:
    """False if memory ran out."""
    cdef bint is_bytes = query.terrain.costs.type == BYTE_COSTS
    cdef int exponent = 0
    frexp(1 if is_bytes else query.least_cost, &exponent)
    cdef double scale = ldexp(1, 1 - exponent)
    cdef double* totals = <double*>reserve(
        scratch, DISTANCES, 8 * <uint64_t>padded_size(&query.terrain))
    if totals == NULL:
        return False
    tolls[0] = Tolls(
        query.terrain.costs.data, query.terrain.costs.type, scale, scale * query.least_cost,
        scale * query.most_cost, <uint8_t>(scale * query.most_cost + (0 if is_bytes else 2)),
        padded.states, totals + padded.outer.shape[COL] + 1, padded.outer.shape[COL])
    return True


cdef inline double toll(const Tolls* tolls, CostType type, Entry cell) noexcept nogil:
    """Kept in range, even while another thread edits the costs."""
    cdef double ticks = tolls.ticks_a_unit * stored_cost(tolls.costs, type, high_half(cell))
    ticks = ticks if ticks > tolls.least else tolls.least
    return ticks if ticks < tolls.most else tolls.most


cdef inline bint queue_end(
    const Tolls* tolls, Entry cell, bint is_charged, Clock* clock
) noexcept nogil:
    tolls.totals[<int32_t>cell] = toll(tolls, tolls.type, cell) if is_charged else 0
    return push(clock, <int64_t>tolls.totals[<int32_t>cell], cell)


cdef inline bint queue_found(
    const Tolls* tolls, const Entry* found, size_t count, Clock* clock
) noexcept nogil:
    """False if memory ran out."""
    cdef bint has_room = True
    if tolls.type == BYTE_COSTS:
        return queue_bytes(<const uint8_t*>tolls.costs, found, count, clock)
    if tolls.type == FLOAT_COSTS:  # a loop compiled for each
        queue_floats(tolls[0], FLOAT_COSTS, found, count, clock, &has_room)
    else:
        queue_floats(tolls[0], DOUBLE_COSTS, found, count, clock, &has_room)
    return has_room


cdef inline bint queue_bytes(
    const uint8_t* costs, const Entry* found, size_t count, Clock* clock
) noexcept nogil:
    cdef size_t now = clock.now, mask = clock.mask
    cdef Entry cell
    for cell in found[:count]:
        if not push(clock, now + costs[high_half(cell)] & mask, cell):
            return False
    return True


cdef inline inlined queue_floats(
    Tolls tolls, CostType type, const Entry* found, size_t count, Clock* clock, bint* has_room
) noexcept nogil:
    cdef size_t mask = clock.mask
    cdef Entry cell
    cdef double total
    for cell in found[:count]:  # they may be each other's neighbours
        tolls.totals[<int32_t>cell] = INFINITY
    for cell in found[:count]:
        total = value_of(nearest_bits(&tolls, <int32_t>cell)) + toll(&tolls, type, cell)
        tolls.totals[<int32_t>cell] = total
        if not push(clock, <int64_t>total & mask, cell):
            has_room[0] = False
            return


cdef inline uint64_t nearest_bits(const Tolls* tolls, Py_ssize_t index) noexcept nogil:
    return min(min(bits_beside(tolls, index, 1), bits_beside(tolls, index, tolls.width)),
               min(bits_beside(tolls, index, -1), bits_beside(tolls, index, -tolls.width)))


cdef inline uint64_t bits_beside(
    const Tolls* tolls, Py_ssize_t index, Py_ssize_t step
) noexcept nogil:
    """Those of a neighbour's distance; all set, unless it is in the same wave."""
    cdef uint64_t wave = tolls.states[index] & (FORWARD | BACKWARD)
    return bits_of(tolls.totals[index + step]) | -<uint64_t>(not tolls.states[index + step] & wave)


cdef inline int move_from_nearest(const Tolls* tolls, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t[4] steps = [1, tolls.width, -1, -tolls.width]
    cdef uint64_t nearest = nearest_bits(tolls, index)
    cdef int move = 0
    while bits_beside(tolls, index, -steps[move]) != nearest:
        move += 1
    return move
