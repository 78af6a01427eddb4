# Working memory: a stack of blocks, with mark and release.
#
# A released block is kept for the next search, since fresh pages cost more than a small search.
# Each block is an allocation of its own, so that a queue can grow while later blocks are in use.
#
#   blocks:  [ in use | in use | in use | kept | kept |  empty ... ]
#                     ^ a mark          ^ used        ^ count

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

cdef enum:
    MOST_BLOCKS = 48  # in use at once; a loop must release what each of its rounds takes
    KEPT_BYTES = 64 * 1024 * 1024  # more spares larger maps their page faults, but is held idle

cdef struct Block:
    void* data
    size_t size

cdef struct Arena:  # all zeros is an empty one
    size_t used, count
    Block blocks[MOST_BLOCKS]


cdef inline void* allocate(Arena* arena, uint64_t size) noexcept nogil:
    """At least `size` uninitialised bytes, or NULL."""
    cdef Block* block = new_block(arena, size)
    if block == NULL:
        return NULL
    if size > block.size or block.data == NULL:
        free(block.data)
        block.data = malloc(<size_t>size if size else 1) if size <= SIZE_MAX else NULL
        block.size = <size_t>size if block.data != NULL else 0
    return block.data


cdef inline Block* new_block(Arena* arena, uint64_t size) noexcept nogil:
    """The kept block that suits `size` best, for use with `grow`; or NULL."""
    if arena.used == MOST_BLOCKS:
        return NULL
    cdef Block* block = &arena.blocks[arena.used]
    cdef size_t kept, best = arena.used
    for kept in range(best + 1, arena.count):  # the difference wraps round if a block is too small
        if arena.blocks[kept].size - size < arena.blocks[best].size - size:
            best = kept
    block[0], arena.blocks[best] = arena.blocks[best], block[0]
    arena.used += 1
    arena.count = max(arena.count, arena.used)
    return block


cdef inline void* grow(Block* block, uint64_t size) noexcept nogil:
    """Make room for `size` bytes, and keep the contents. NULL if `block` is, or memory ran out."""
    if block == NULL:
        return NULL
    if size <= block.size:
        return block.data
    if size > 4096 or not EXACT_SIZES:
        size += size // 2
    cdef void* data = realloc(block.data, <size_t>size) if size <= SIZE_MAX else NULL
    if data != NULL:
        block[0] = Block(data, <size_t>size)
    return data


cdef inline char* aligned(char* memory, size_t alignment) noexcept nogil:
    """The first such address from `memory` on."""
    return memory + -<size_t>memory % alignment


cdef inline size_t mark(const Arena* arena) noexcept nogil:
    return arena.used


cdef inline void release(Arena* arena, size_t to_mark) noexcept nogil:
    """Give back all that was taken since the mark."""
    arena.used = to_mark
    if EXACT_SIZES:
        free_kept_blocks(arena)


cdef inline void reset(Arena* arena) noexcept nogil:
    """At the end of a call."""
    cdef size_t i, total = 0
    for i in range(arena.count):
        total += arena.blocks[i].size
    release(arena, 0)
    if total > KEPT_BYTES:
        free_kept_blocks(arena)


cdef inline void free_kept_blocks(Arena* arena) noexcept nogil:
    while arena.count > arena.used:
        arena.count -= 1
        free(arena.blocks[arena.count].data)
        arena.blocks[arena.count] = Block(NULL, 0)
