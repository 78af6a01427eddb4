# A queue that takes pushes without a branch: every neighbour is written at the tail, and the tail
# moves on only if the neighbour was new. So it is given room for many pushes ahead of time.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block


cdef enum:
    CELLS_AT_A_TIME = 512  # that are given room at once; more would outgrow the fastest cache

# A padded index in the low half, and another number in the high half: one addition moves both.
ctypedef int64_t Entry

cdef struct Frontier:
    Entry* head
    Entry* tail
    Entry* base
    Block* block


cdef inline Entry entry_of(int64_t index, int64_t other) noexcept nogil:
    return index + other * 0x100000000LL


cdef inline int32_t high_half(Entry entry) noexcept nogil:
    return <int32_t>(entry >> 32)


cdef inline Frontier new_frontier(Arena* arena) noexcept nogil:
    return Frontier(head=NULL, tail=NULL, base=NULL, block=new_block(arena, 0))


cdef inline bint frontier_make_room(Frontier* frontier, size_t pushes) noexcept nogil:
    """False if memory ran out."""
    cdef size_t waiting = frontier.tail - frontier.head, done = frontier.head - frontier.base
    if done > 4 * waiting:  # back to the lines that are in the cache
        memmove(frontier.base, frontier.head, waiting * sizeof(Entry))
        done = 0
    frontier.base = <Entry*>grow(
        frontier.block, (<uint64_t>done + waiting + pushes + 1) * sizeof(Entry))
    if frontier.base == NULL:
        return False
    frontier.head, frontier.tail = frontier.base + done, frontier.base + done + waiting
    return True
