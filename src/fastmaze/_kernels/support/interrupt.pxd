# Long loops ask here, now and then, whether to give up: that is how Ctrl-C gets through.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef enum:
    CHUNK = 1 << 18  # this many cells take a fraction of a millisecond to copy, or 30 to search


cdef inline bint should_stop(Scratch* scratch, size_t work) noexcept nogil:
    """Note that `work` more cells were handled."""
    scratch.work += work
    if scratch.work < CHUNK or scratch.should_stop == NULL:
        return False
    scratch.work = 0
    return scratch.should_stop(scratch.owner)


cdef inline bint should_stop_at(Scratch* scratch, size_t count) noexcept nogil:
    """For a hot loop that counts up by one."""
    return count & 1023 == 1023 and should_stop(scratch, 1024)


cdef inline Status fill_bytes(
    void* block, uint8_t value, size_t size, Scratch* scratch
) noexcept nogil:
    cdef size_t part, first = 0
    while first < size:
        part = min(size - first, <size_t>CHUNK)
        memset(<char*>block + first, value, part)
        first += part
        if should_stop(scratch, part):
            return INTERRUPTED
    return DONE


cdef inline Status copy_bytes(
    void* target, const void* source, size_t size, Scratch* scratch
) noexcept nogil:
    cdef size_t part, first = 0
    while first < size:
        part = min(size - first, <size_t>CHUNK)
        memcpy(<char*>target + first, <const char*>source + first, part)
        first += part
        if should_stop(scratch, part):
            return INTERRUPTED
    return DONE
