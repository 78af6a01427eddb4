# A first-in, first-out queue in a fixed buffer that the caller owns.

from libc.stdint cimport SIZE_MAX, int32_t


cdef struct Ring:
    int32_t* slots
    size_t mask        # the buffer's length, a power of two, minus one
    size_t head, tail  # how many were ever popped and pushed


cdef inline size_t ring_length_for(size_t count) noexcept nogil:
    cdef size_t length = 1
    while length < count:
        length *= 2
    return length


cdef inline size_t ring_room(const Ring* ring) noexcept nogil:
    return ring.mask + 1 - (ring.tail - ring.head)


cdef inline void ring_push(Ring* ring, int32_t item) noexcept nogil:
    ring.slots[ring.tail & ring.mask] = item  # needs ring_room(ring) > 0
    ring.tail += 1


cdef inline int32_t ring_pop(Ring* ring) noexcept nogil:
    cdef int32_t item = ring.slots[ring.head & ring.mask]  # needs head != tail
    ring.head += 1
    return item


cdef inline Ring unwrapped_ring(int32_t* slots) noexcept nogil:
    """For a buffer with a slot for all that is ever pushed: it keeps them, in order."""
    return Ring(slots=slots, mask=SIZE_MAX >> 1, head=0, tail=0)
