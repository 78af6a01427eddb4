# Memory that one search after another reuses, since fresh pages cost more than a small search.
# Its contents mean nothing between searches: each one initialises what it reads.

from libc.stdint cimport SIZE_MAX, uint64_t
from libc.stdlib cimport free, malloc, realloc


cdef extern from *:
    """
    #ifndef FASTMAZE_CHECKED
    #define FASTMAZE_CHECKED 0
    #endif
    """
    # In a build for the sanitizers, spare room in a block would hide an overrun.
    const bint EXACT_SIZES "FASTMAZE_CHECKED"

cdef enum Slot:
    STATES
    MARKS
    PARENTS
    DISTANCES
    ORDER
    QUEUE
    SECOND_QUEUE
    HEAP
    STEPS
    OFFERS
    TURNS
    BITS
    STRIP
    SEARCH_STATE
    ROUTE
    BATCH_ROUTES
    WINDOW_COSTS
    WINDOW_EXITS
    WINDOW_CELLS
    SLOT_COUNT

cdef enum:
    KEPT_BYTES = 64 * 1024 * 1024  # more spares larger maps their page faults, but is held idle

cdef struct Scratch:  # all zeros is a valid, empty Scratch
    void* blocks[<int>SLOT_COUNT]
    size_t sizes[<int>SLOT_COUNT]
    size_t total
    bint avx2
    unsigned kernels_run  # a bit for each, so that tests can see the choice at work
    size_t work  # cells handled since `should_stop` was last asked
    bint (*should_stop)(void* owner) noexcept nogil  # NULL: never
    void* owner


cdef inline void* reserve(Scratch* scratch, Slot slot, uint64_t size) noexcept nogil:
    """At least `size` uninitialised bytes, or NULL. Invalidates the slot's earlier block."""
    if size > scratch.sizes[<int>slot] or scratch.blocks[<int>slot] == NULL or EXACT_SIZES:
        release(scratch, slot)
        if size <= SIZE_MAX:
            adopt(scratch, slot, malloc(<size_t>size if size else 1), <size_t>size)
    return scratch.blocks[<int>slot]


cdef inline void* extend(Scratch* scratch, Slot slot, uint64_t size) noexcept nogil:
    """Like `reserve`, but keeps the contents, and leaves room to grow again."""
    if size <= scratch.sizes[<int>slot]:
        return scratch.blocks[<int>slot]
    if size > 4096 or not EXACT_SIZES:
        size += size // 2
    if size > SIZE_MAX:
        return NULL
    return adopt(scratch, slot, realloc(scratch.blocks[<int>slot], <size_t>size), <size_t>size)


cdef inline void* adopt(Scratch* scratch, Slot slot, void* block, size_t size) noexcept nogil:
    if block != NULL:
        scratch.total += size - scratch.sizes[<int>slot]
        scratch.blocks[<int>slot] = block
        scratch.sizes[<int>slot] = size
    return block


cdef inline void release(Scratch* scratch, Slot slot) noexcept nogil:
    free(scratch.blocks[<int>slot])
    scratch.total -= scratch.sizes[<int>slot]
    scratch.blocks[<int>slot] = NULL
    scratch.sizes[<int>slot] = 0


cdef inline void release_all(Scratch* scratch) noexcept nogil:
    cdef int slot
    for slot in range(<int>SLOT_COUNT):
        release(scratch, <Slot>slot)


cdef inline void release_if_large(Scratch* scratch) noexcept nogil:
    if scratch.total > KEPT_BYTES or EXACT_SIZES:
        release_all(scratch)
