# Dial's circular bucket queue: one bucket for each whole distance, modulo a power of two that is
# greater than any weight. Each bucket is a stack in one pool. A full one moves to the end of the
# pool, with twice the room.
#
#   pool:  [ bucket 3: a b . . | (left behind) | bucket 0: c . . . | bucket 1: d e f g h . . . ]
#                      ^   ^   ^
#                 bottom  top  end

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block
from fastmaze._kernels.containers.frontier cimport Entry
from fastmaze._kernels.support.bits cimport highest_bit, load_word


cdef enum:
    MOST_DIAL_BUCKETS = 256
    FIRST_ROOM = 64

cdef struct Bucket:  # indices in the pool
    size_t bottom, top, end

cdef struct DialQueue:
    int64_t distance  # of the current bucket
    size_t mask  # one less than a power of two; with few buckets, they stay in the cache
    Entry* pool
    size_t pool_end
    Block* block
    Bucket buckets[MOST_DIAL_BUCKETS]
    uint8_t filled[MOST_DIAL_BUCKETS]


cdef inline void open_dial_queue(
    DialQueue* queue, uint8_t most_weight, Arena* arena
) noexcept nogil:
    queue.distance, queue.mask = 0, (2 << highest_bit(most_weight | 7)) - 1
    queue.pool, queue.pool_end, queue.block = NULL, 0, new_block(arena, 0)
    memset(queue.buckets, 0, (queue.mask + 1) * sizeof(Bucket))
    memset(queue.filled, False, queue.mask + 1)


cdef inline bint dial_push(DialQueue* queue, size_t number, Entry entry) noexcept nogil:
    """False if memory ran out."""
    cdef Bucket* bucket = &queue.buckets[number]
    if bucket.top == bucket.end and not enlarge(queue, bucket):
        return False
    cdef size_t top = bucket.top
    bucket.top, queue.pool[top], queue.filled[number] = top + 1, entry, True
    return True


cdef inline bint enlarge(DialQueue* queue, Bucket* bucket) noexcept nogil:
    cdef size_t bottom = queue.pool_end, count = bucket.top - bucket.bottom
    queue.pool_end += max(2 * count, <size_t>FIRST_ROOM)
    queue.pool = <Entry*>grow(queue.block, <uint64_t>queue.pool_end * sizeof(Entry))
    if queue.pool == NULL:
        return False
    memcpy(queue.pool + bottom, queue.pool + bucket.bottom, count * sizeof(Entry))
    bucket[0] = Bucket(bottom, bottom + count, queue.pool_end)
    return True


cdef inline void skip_empty_buckets(DialQueue* queue) noexcept nogil:
    """If all are empty, the distance goes once round the circle."""
    cdef uint64_t now = queue.distance, end = now + queue.mask + 1
    while not queue.filled[now & queue.mask] and now < end:
        now += 8 if now % 8 == 0 and not load_word(queue.filled + (now & queue.mask)) else 1
    queue.distance = now
