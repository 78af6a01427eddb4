# What a kernel runs in: its memory, the way that Ctrl-C reaches it, and how it reports back.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport Arena


cdef enum Status:  # a kernel cannot raise
    DONE
    NO_ROUTE
    OUT_OF_RANGE  # the answer may lie outside the window, or past the limit; see domain/window.pyx
    GAVE_UP       # another kernel will be faster on this map
    NO_MEMORY
    INTERRUPTED

cdef struct Context:  # all zeros is a valid one
    Arena arena
    bint avx2
    unsigned kernels_run  # a bit for each name in dispatch.pyx, so that tests can see the choice
    size_t work           # cells handled since `should_stop` was last asked
    bint (*should_stop)(void* owner) noexcept nogil  # NULL: never
    void* owner

cdef enum:
    CHUNK = 1 << 18  # this many cells take a fraction of a millisecond to copy, or 30 to search


cdef inline bint should_stop(Context* context, size_t work) noexcept nogil:
    """Long loops ask this now and then, with the number of cells that they have handled."""
    context.work += work
    if context.work < CHUNK or context.should_stop == NULL:
        return False
    context.work = 0
    return context.should_stop(context.owner)


cdef inline bint should_stop_at(Context* context, size_t count) noexcept nogil:
    """For a hot loop that counts up by one."""
    return count & 1023 == 1023 and should_stop(context, 1024)


cdef inline Status fill_bytes(
    void* block, uint8_t value, size_t size, Context* context
) noexcept nogil:
    cdef size_t part, first = 0
    while first < size:
        part = min(size - first, <size_t>CHUNK)
        memset(<char*>block + first, value, part)
        first += part
        if should_stop(context, part):
            return INTERRUPTED
    return DONE


cdef inline Status copy_bytes(
    void* target, const void* source, size_t size, Context* context
) noexcept nogil:
    cdef size_t part, first = 0
    while first < size:
        part = min(size - first, <size_t>CHUNK)
        memcpy(<char*>target + first, <const char*>source + first, part)
        first += part
        if should_stop(context, part):
            return INTERRUPTED
    return DONE
