# Dead-end filling. An open cell with fewer than two open neighbours lies on no shortest path,
# unless it is an end of the route. So it can become a wall, which may make a new dead end.
#
# A pass fills one cell of every dead end at once. The padded grid is cut into eight strips of equal
# length, and the strips are laid on top of each other as the bit planes of one row of bytes:
#
#   bit 0:        | strip 0 | 1 ...     A cell's neighbours are then in the bytes 1 and `down` away,
#   bit 1:  ... 0 | strip 1 | 2 ...     at the same bit. So a pass needs no shifts, and the compiler
#   bit 7:  ... 6 | strip 7 |           vectorises it. A halo at each end repeats the next strip.

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.domain.grid cimport COL, ROW, padded_t
from fastmaze._kernels.domain.padded cimport can_pad, padded_index
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport count_bits, inlined, load_word
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    STRIPS = 8
    LEAST_SIDE = 48       # a smaller maze is searched sooner than it is packed
    MOST_CELLS = 1 << 26  # so that a round ends soon enough for Ctrl-C
    PASSES_PER_ROUND = 4  # an even number; the open cells are counted after each round
    CELLS_PER_FILL = 128  # a round pays if it fills one in so many cells

cdef struct Planes:
    uint8_t* floor  # a bit for each open cell
    uint8_t* spare
    size_t length, down
    padded_t ends[2]


cdef bint suits_dead_end_filling(const Query* query) noexcept nogil:
    """In a window that may prove too small, the way out would look like a dead end."""
    cdef uint64_t rows = query.terrain.grid.shape[ROW], cols = query.terrain.grid.shape[COL]
    return (query.window.margin == INFINITY and min(rows, cols) >= LEAST_SIDE
            and rows * cols <= MOST_CELLS and can_pad(query))


cdef Status fill_dead_ends(Padded* padded, const Query* query, Context* context) noexcept nogil:
    cdef Planes planes
    planes.down = padded.outer.shape[COL]
    planes.length = (padded.grid.shape[ROW] * planes.down + STRIPS - 1) // STRIPS
    planes.ends = [
        padded_index(padded, query.sources.at[0]), padded_index(padded, query.goals.at[0])]
    cdef size_t size = planes.length + 2 * planes.down, before = mark(&context.arena)
    cdef uint8_t* memory = <uint8_t*>allocate(&context.arena, 2 * size)
    if memory == NULL:
        return NO_MEMORY
    planes.floor, planes.spare = memory + planes.down, memory + size + planes.down
    cdef Status status = DONE
    if context.avx2:
        fill_avx2(planes, padded.states, &status, context)
    else:
        fill(planes, padded.states, &status, context)
    release(&context.arena, before)
    return status


cdef inline for_avx2 fill_avx2(
    Planes planes, uint8_t* states, Status* status, Context* context
) noexcept nogil:
    fill(planes, states, status, context)


cdef inline inlined fill(
    Planes planes, uint8_t* states, Status* status, Context* context
) noexcept nogil:
    pack(states, planes.floor, planes.length)
    cdef size_t before, rounds = 0, after = count_open(planes)
    while status[0] == DONE:
        for _ in range(PASSES_PER_ROUND // 2):
            run_pass(planes, planes.floor, planes.spare)
            run_pass(planes, planes.spare, planes.floor)
        before, after = after, count_open(planes)
        if (before - after) * CELLS_PER_FILL < STRIPS * planes.length:
            break
        rounds += 1
        if should_stop(context, planes.length):
            status[0] = INTERRUPTED
    if rounds:  # or else too few were filled to be worth it
        unpack(planes.floor, states, planes.length)


cdef inline inlined pack(const uint8_t* states, uint8_t* floor, size_t length) noexcept nogil:
    cdef size_t i
    cdef int strip
    cdef uint8_t walls
    for i in range(length):
        walls = 0
        for strip in range(STRIPS):  # the last first, so that it moves up to the highest bit
            walls = 2 * walls + states[(STRIPS - 1 - strip) * length + i]
        floor[i] = ~walls


cdef inline inlined unpack(const uint8_t* floor, uint8_t* states, size_t length) noexcept nogil:
    cdef size_t i
    cdef int strip
    cdef uint8_t bit
    for strip in range(STRIPS):
        bit = 1 << strip
        for i in range(length):
            states[strip * length + i] = WALL * (floor[i] & bit == 0)


cdef inline inlined run_pass(Planes planes, uint8_t* old, uint8_t* new) noexcept nogil:
    cdef Py_ssize_t i, length = planes.length, down = planes.down
    cdef uint8_t left, right, above, below
    for i in range(down):
        old[i - down] = old[length + i - down] << 1
    for i in range(down):
        old[length + i] = old[i] >> 1
    for i in range(length):
        left, right, above, below = old[i - 1], old[i + 1], old[i - down], old[i + down]
        new[i] = old[i] & (left & right | above & below | (left | right) & (above | below))
    for i in range(2):
        new[planes.ends[i] % length] |= 1 << planes.ends[i] // length


cdef inline size_t count_open(Planes planes) noexcept nogil:
    """An estimate, from every fourth word."""
    cdef size_t i, total = 0
    for i in range(planes.length // 32):
        total += count_bits(load_word(planes.floor + 32 * i))
    return 4 * total
