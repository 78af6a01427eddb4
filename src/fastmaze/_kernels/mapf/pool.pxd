# The memory of a plan: a budget that all its parts share, and a pool for many small records.
#
# A pool takes its records from a few large chunks, and frees them all at once. Millions of single
# allocations would be slow to free, and `free` would not give their pages back to the system.

from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc


cdef enum:
    FIRST_CHUNK = 1 << 20
    LATER_CHUNK = 1 << 25  # from this size on, glibc always maps and unmaps a block by itself

cdef struct Budget:
    int64_t spare  # bytes
    bint has_refused

cdef struct Chunk:  # followed in memory by its records
    Chunk* earlier
    size_t size, used

cdef struct Pool:
    Budget* budget
    Chunk* newest  # or NULL


cdef inline bint spend(Budget* budget, int64_t size) noexcept nogil:
    """False if fewer bytes are left. NULL is a budget with no limit."""
    if budget == NULL:
        return True
    if size > budget.spare:
        budget.has_refused = True
        return False
    budget.spare -= size
    return True


cdef inline void refund(Budget* budget, int64_t size) noexcept nogil:
    if budget != NULL:
        budget.spare += size


cdef inline void* take_record(Pool* pool, size_t size) noexcept nogil:
    """Uninitialised, or NULL. Only the record is charged: the rest of its chunk is untouched."""
    cdef Chunk* chunk = pool.newest
    cdef size_t room
    size = (size + 7) // 8 * 8  # keeps the next record aligned
    if chunk == NULL or size > chunk.size - chunk.used:
        room = max(size, <size_t>(FIRST_CHUNK if chunk == NULL else LATER_CHUNK))
        chunk = <Chunk*>malloc(sizeof(Chunk) + room)
        if chunk == NULL:
            return NULL
        chunk[0] = Chunk(pool.newest, room, 0)
        pool.newest = chunk
    if not spend(pool.budget, size):
        return NULL
    chunk.used += size
    return <char*>(chunk + 1) + chunk.used - size


cdef inline void free_pool(Pool* pool) noexcept nogil:
    cdef Chunk* chunk
    while pool.newest != NULL:
        chunk, pool.newest = pool.newest, pool.newest.earlier
        refund(pool.budget, chunk.used)
        free(chunk)
