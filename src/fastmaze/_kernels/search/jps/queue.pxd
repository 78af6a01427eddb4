# A circular bucket queue of jump points. Each bucket is a linked list, newest first.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.containers.ring cimport ring_length_for
from fastmaze._kernels.support.context cimport NO_MEMORY, Context, Status, fill_bytes


cdef struct JumpPoint:
    int32_t id      # a cell, or a node of the search
    uint32_t moves  # those to try from it
    uint32_t next   # in its bucket, or among the free ones; 0 at the end

cdef struct JumpQueue:
    uint32_t* buckets  # the first point of each
    size_t mask        # one less than their number, which is a power of two
    uint64_t current   # the lowest bucket that may have a point, before the mask
    size_t count       # of the points that wait
    JumpPoint* pool
    uint32_t free, pool_end
    Block* block


cdef inline Status open_jump_queue(JumpQueue* queue, size_t span, Context* context) noexcept nogil:
    """A push may be up to `span` buckets past the current one."""
    queue.mask = ring_length_for(span + 1) - 1
    queue.current, queue.count, queue.free, queue.pool_end = 0, 0, 0, 1
    queue.buckets = <uint32_t*>allocate(&context.arena, 4 * (<uint64_t>queue.mask + 1))
    queue.block = new_block(&context.arena, 0)
    if queue.buckets == NULL:
        return NO_MEMORY
    return fill_bytes(queue.buckets, 0, 4 * (queue.mask + 1), context)


cdef inline bint jump_push(
    JumpQueue* queue, uint64_t bucket, int32_t id, uint32_t moves
) noexcept nogil:
    """False if memory ran out."""
    cdef uint32_t slot = queue.free
    if slot:
        queue.free = queue.pool[slot].next
    else:
        slot = queue.pool_end
        queue.pool_end += 1
        queue.pool = <JumpPoint*>grow(queue.block, <uint64_t>queue.pool_end * sizeof(JumpPoint))
        if queue.pool == NULL:
            return False
    queue.pool[slot] = JumpPoint(id, moves, queue.buckets[bucket & queue.mask])
    queue.buckets[bucket & queue.mask] = slot
    queue.count += 1
    return True


cdef inline JumpPoint jump_pop(JumpQueue* queue) noexcept nogil:
    """Needs count > 0."""
    while not queue.buckets[queue.current & queue.mask]:
        queue.current += 1
    cdef uint32_t slot = queue.buckets[queue.current & queue.mask]
    cdef JumpPoint point = queue.pool[slot]
    queue.buckets[queue.current & queue.mask] = point.next
    queue.pool[slot].next, queue.free = queue.free, slot
    queue.count -= 1
    return point
