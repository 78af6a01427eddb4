# Dial's queue: a stack for each tick, in a circle that no cost reaches round.
# A stack that fills moves to the end of the pool, with twice the room.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.support.bits cimport highest_bit, load_word
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch, extend
from fastmaze._kernels.waves.frontier cimport Entry


cdef enum:
    MOST_STACKS = 256
    FIRST_ROOM = 64

cdef struct Stack:  # places in the pool
    size_t bottom, top, end

cdef struct Clock:
    int64_t now
    size_t mask  # one less than a power of two; with few stacks, they stay in the cache
    Entry* pool
    size_t pool_end
    Scratch* scratch
    Stack stacks[MOST_STACKS]
    uint8_t filled[MOST_STACKS]


cdef inline void start_clock(Clock* clock, uint8_t most_ticks, Scratch* scratch) noexcept nogil:
    clock.now, clock.mask = 0, (2 << highest_bit(most_ticks | 7)) - 1
    clock.pool, clock.pool_end, clock.scratch = NULL, 0, scratch
    memset(clock.stacks, 0, (clock.mask + 1) * sizeof(Stack))
    memset(clock.filled, False, clock.mask + 1)


cdef inline bint push(Clock* clock, size_t number, Entry entry) noexcept nogil:
    """False if memory ran out."""
    cdef Stack* stack = &clock.stacks[number]
    if stack.top == stack.end and not enlarge(clock, stack):
        return False
    cdef size_t top = stack.top
    stack.top, clock.pool[top], clock.filled[number] = top + 1, entry, True
    return True


cdef inline bint enlarge(Clock* clock, Stack* stack) noexcept nogil:
    cdef size_t bottom = clock.pool_end, count = stack.top - stack.bottom
    clock.pool_end += max(2 * count, <size_t>FIRST_ROOM)
    clock.pool = <Entry*>extend(clock.scratch, QUEUE, <uint64_t>clock.pool_end * sizeof(Entry))
    if clock.pool == NULL:
        return False
    memcpy(clock.pool + bottom, clock.pool + stack.bottom, count * sizeof(Entry))
    stack[0] = Stack(bottom, bottom + count, clock.pool_end)
    return True


cdef inline void skip_empty_stacks(Clock* clock) noexcept nogil:
    """If all are empty, the clock goes once round."""
    cdef uint64_t now = clock.now, end = now + clock.mask + 1
    while not clock.filled[now & clock.mask] and now < end:
        now += 8 if now % 8 == 0 and not load_word(clock.filled + (now & clock.mask)) else 1
    clock.now = now
