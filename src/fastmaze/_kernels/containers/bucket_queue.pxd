# The bucket queue of delta-stepping: a circle of buckets, each for a range of distances and first
# in, first out. Distances too far ahead for the circle wait in a heap. A bucket is a chain of pages
# from one pool, and a page's last slot links to the next page.
#
#   firsts[b] -> [ t t t ... t | link ] -> [ t t t . . . | link ]
#                                                  ^ ends[b]

from libc.math cimport frexp, ldexp
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block
from fastmaze._kernels.containers.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push, new_heap,
)
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.support.bits cimport bits_of, lowest_bit


cdef enum:
    BUCKETS = 8192     # more would spare the heap on wilder costs, and take longer to clear
    PAGE_SLOTS = 128  # the last one links to the next page; larger ones waste more of the cache
    NO_PAGE = 0       # the pool's first page is never used

cdef struct Ticket:  # in a page's last slot, `cell` is the next page
    cell_t cell
    uint32_t fingerprint  # of the distance, to tell whether it is still the cell's

cdef struct Chain:  # slots in the pool
    uint32_t first, end

cdef struct BucketQueue:
    double width, per_width
    double least  # the least distance of the current bucket
    uint32_t current
    Ticket* pool
    uint32_t pool_end, free_page
    Heap far
    Block* block
    uint64_t filled[BUCKETS >> 6]  # a bit for each bucket
    uint32_t firsts[BUCKETS]        # only of the filled ones
    uint32_t ends[BUCKETS]          # where the next cell goes; at a link if there is no room


cdef inline void open_bucket_queue(BucketQueue* queue, double width, Arena* arena) noexcept nogil:
    cdef int exponent = 0
    frexp(min(max(width, 1e-300), 1e300), &exponent)
    queue.width = ldexp(1, exponent - 1)  # a power of two, so that `least` rises exactly
    queue.per_width, queue.least, queue.current = 1 / queue.width, 0, 0
    queue.pool, queue.pool_end, queue.free_page = NULL, PAGE_SLOTS, NO_PAGE
    queue.far, queue.block = new_heap(arena), new_block(arena, 0)
    memset(queue.filled, 0, sizeof(queue.filled))
    memset(queue.ends, 0xFF, sizeof(queue.ends))


cdef inline uint32_t fingerprint(uint64_t bits) noexcept nogil:
    return <uint32_t>(bits ^ bits >> 32)


cdef inline bint is_link(uint32_t slot) noexcept nogil:
    return slot % PAGE_SLOTS == PAGE_SLOTS - 1


cdef inline bint bucket_push(BucketQueue* queue, cell_t cell, double distance) noexcept nogil:
    """False if memory ran out."""
    cdef double ahead = (distance - queue.least) * queue.per_width
    if not -1 < ahead < BUCKETS:
        return push_far(queue, cell, distance)
    cdef uint32_t bucket = (queue.current + <int32_t>ahead) % BUCKETS
    if is_link(queue.ends[bucket]) and not add_page(queue, bucket):
        return False
    queue.pool[queue.ends[bucket]] = Ticket(cell, fingerprint(bits_of(distance)))
    queue.ends[bucket] += 1
    return True


cdef inline bint push_far(BucketQueue* queue, cell_t cell, double distance) noexcept nogil:
    if not heap_make_room(&queue.far, 1):
        return False
    heap_push(&queue.far, distance, cell)
    return True


cdef inline bint add_page(BucketQueue* queue, uint32_t bucket) noexcept nogil:
    cdef uint32_t page = queue.free_page
    if page != NO_PAGE:
        queue.free_page = queue.pool[page].cell
    else:
        page = queue.pool_end
        queue.pool_end += PAGE_SLOTS
        queue.pool = <Ticket*>grow(queue.block, 8 * (<uint64_t>page + PAGE_SLOTS))
        if queue.pool == NULL or queue.pool_end < page:
            return False
    if queue.filled[bucket // 64] >> bucket % 64 & 1:
        queue.pool[queue.ends[bucket]].cell = page
    else:
        queue.filled[bucket // 64] |= <uint64_t>1 << bucket % 64
        queue.firsts[bucket] = page
    queue.ends[bucket] = page
    return True


cdef inline bint take_bucket(BucketQueue* queue, Chain* chain) noexcept nogil:
    """Move on to the first filled bucket, and empty it into `chain`, which is NO_PAGE if there
    is none. False if memory ran out."""
    cdef uint32_t skipped = buckets_to_skip(queue)
    cdef double distance
    chain[0] = Chain(NO_PAGE, NO_PAGE)
    if skipped < BUCKETS:
        queue.current = (queue.current + skipped) % BUCKETS
        queue.least += skipped * queue.width
    elif queue.far.count:
        queue.least = heap_least_key(&queue.far)
    else:
        return True
    while queue.far.count:
        distance = heap_least_key(&queue.far)
        queue.least = min(queue.least, distance)  # if rounding has put it behind
        if not (distance - queue.least) * queue.per_width < BUCKETS:
            break
        if not bucket_push(queue, heap_pop(&queue.far), distance):
            return False
    chain[0] = Chain(queue.firsts[queue.current], queue.ends[queue.current])
    queue.filled[queue.current // 64] &= ~(<uint64_t>1 << queue.current % 64)
    queue.ends[queue.current] = PAGE_SLOTS - 1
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


cdef inline uint32_t first_page_size(Chain chain) noexcept nogil:
    return min(chain.end - chain.first, <uint32_t>(PAGE_SLOTS - 1))


cdef inline void drop_first_page(BucketQueue* queue, Chain* chain) noexcept nogil:
    cdef uint32_t page = chain.first
    cdef bint is_last = chain.end - page < PAGE_SLOTS
    chain.first = NO_PAGE if is_last else queue.pool[page + PAGE_SLOTS - 1].cell
    queue.pool[page].cell, queue.free_page = queue.free_page, page
