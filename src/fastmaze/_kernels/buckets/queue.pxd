# A circle of buckets, each for a range of distances and first in, first out. A bucket is a chain
# of blocks from one pool. Distances too far ahead for the circle wait in a heap.

from libc.math cimport frexp, ldexp
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.support.bits cimport bits_of, lowest_bit
from fastmaze._kernels.support.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push,
)
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch, extend


cdef enum:
    BUCKETS = 8192     # more would spare the heap on wilder costs, and take longer to clear
    BLOCK_SLOTS = 128  # the last one links to the next block; larger ones waste more of the cache
    NO_BLOCK = 0       # the pool's first block is never used

cdef struct Ticket:  # in a block's last slot, `cell` is the next block
    int32_t cell
    uint32_t fingerprint  # of the distance, to tell whether it is still the cell's

cdef struct Chain:  # places in the pool
    uint32_t first, end

cdef struct BucketQueue:
    double width, per_width
    double floor  # the least distance of the current bucket
    uint32_t current
    Ticket* pool
    uint32_t pool_end, free_block
    Heap far
    Scratch* scratch
    uint64_t filled[BUCKETS >> 6]  # a bit for each bucket
    uint32_t firsts[BUCKETS]        # only of the filled ones
    uint32_t ends[BUCKETS]          # where the next cell goes; at a link if there is no room


cdef inline void open_queue(BucketQueue* queue, double width, Scratch* scratch) noexcept nogil:
    cdef int exponent = 0
    frexp(min(max(width, 1e-300), 1e300), &exponent)
    queue.width = ldexp(1, exponent - 1)  # a power of two, so that the floor rises exactly
    queue.per_width, queue.floor, queue.current = 1 / queue.width, 0, 0
    queue.pool, queue.pool_end, queue.free_block = NULL, BLOCK_SLOTS, NO_BLOCK
    queue.far, queue.scratch = Heap(NULL, 0, 0), scratch
    memset(queue.filled, 0, sizeof(queue.filled))
    memset(queue.ends, 0xFF, sizeof(queue.ends))


cdef inline uint32_t fingerprint(uint64_t bits) noexcept nogil:
    return <uint32_t>(bits ^ bits >> 32)


cdef inline bint is_link(uint32_t place) noexcept nogil:
    return place % BLOCK_SLOTS == BLOCK_SLOTS - 1


cdef inline bint push(BucketQueue* queue, int32_t cell, double distance) noexcept nogil:
    """False if memory ran out."""
    cdef double ahead = (distance - queue.floor) * queue.per_width
    if not -1 < ahead < BUCKETS:
        return push_far(queue, cell, distance)
    cdef uint32_t bucket = (queue.current + <int32_t>ahead) % BUCKETS
    if is_link(queue.ends[bucket]) and not add_block(queue, bucket):
        return False
    queue.pool[queue.ends[bucket]] = Ticket(cell, fingerprint(bits_of(distance)))
    queue.ends[bucket] += 1
    return True


cdef inline bint push_far(BucketQueue* queue, int32_t cell, double distance) noexcept nogil:
    if not heap_make_room(&queue.far, 1, queue.scratch):
        return False
    heap_push(&queue.far, distance, cell)
    return True


cdef inline bint add_block(BucketQueue* queue, uint32_t bucket) noexcept nogil:
    cdef uint32_t block = queue.free_block
    if block != NO_BLOCK:
        queue.free_block = queue.pool[block].cell
    else:
        block = queue.pool_end
        queue.pool_end += BLOCK_SLOTS
        queue.pool = <Ticket*>extend(queue.scratch, QUEUE, 8 * (<uint64_t>block + BLOCK_SLOTS))
        if queue.pool == NULL or queue.pool_end < block:
            return False
    if queue.filled[bucket // 64] >> bucket % 64 & 1:
        queue.pool[queue.ends[bucket]].cell = block
    else:
        queue.filled[bucket // 64] |= <uint64_t>1 << bucket % 64
        queue.firsts[bucket] = block
    queue.ends[bucket] = block
    return True


cdef inline bint take_bucket(BucketQueue* queue, Chain* chain) noexcept nogil:
    """Move on to the first filled bucket, and empty it into `chain`, which is NO_BLOCK if there
    is none. False if memory ran out."""
    cdef uint32_t skipped = buckets_to_skip(queue)
    cdef double distance
    chain[0] = Chain(NO_BLOCK, NO_BLOCK)
    if skipped < BUCKETS:
        queue.current = (queue.current + skipped) % BUCKETS
        queue.floor += skipped * queue.width
    elif queue.far.count:
        queue.floor = heap_least_key(&queue.far)
    else:
        return True
    while queue.far.count:
        distance = heap_least_key(&queue.far)
        queue.floor = min(queue.floor, distance)  # if rounding has put it behind
        if not (distance - queue.floor) * queue.per_width < BUCKETS:
            break
        if not push(queue, heap_pop(&queue.far), distance):
            return False
    chain[0] = Chain(queue.firsts[queue.current], queue.ends[queue.current])
    queue.filled[queue.current // 64] &= ~(<uint64_t>1 << queue.current % 64)
    queue.ends[queue.current] = BLOCK_SLOTS - 1
    return True


cdef inline uint32_t buckets_to_skip(const BucketQueue* queue) noexcept nogil:
    """BUCKETS or more if all are empty."""
    cdef uint32_t bucket, skipped = 0
    cdef uint64_t filled
    while skipped < BUCKETS:
        bucket = (queue.current + skipped) % BUCKETS
        filled = queue.filled[bucket // 64] >> bucket % 64
        if filled:
            return skipped + lowest_bit(filled)
        skipped += 64 - bucket % 64
    return skipped


cdef inline uint32_t first_block_size(Chain chain) noexcept nogil:
    return min(chain.end - chain.first, <uint32_t>(BLOCK_SLOTS - 1))


cdef inline void drop_first_block(BucketQueue* queue, Chain* chain) noexcept nogil:
    cdef uint32_t block = chain.first
    cdef bint is_last = chain.end - block < BLOCK_SLOTS
    chain.first = NO_BLOCK if is_last else queue.pool[block + BLOCK_SLOTS - 1].cell
    queue.pool[block].cell, queue.free_block = queue.free_block, block
