# A binary min-heap of cells that grows in the arena. A cell may be in it more than once.

from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.support.bits cimport bits_of, value_of


cdef struct HeapEntry:
    int64_t key  # a double as an integer of the same order, which is quicker to compare
    cell_t cell

cdef struct Heap:
    HeapEntry* entries
    size_t count, capacity
    Block* block


cdef inline Heap new_heap(Arena* arena) noexcept nogil:
    return Heap(entries=NULL, count=0, capacity=0, block=new_block(arena, 0))


cdef inline bint heap_make_room(Heap* heap, size_t more) noexcept nogil:
    """False if memory ran out."""
    if heap.count + more >= heap.capacity:
        heap.entries = <HeapEntry*>grow(
            heap.block, (<uint64_t>heap.count + more + 1) * sizeof(HeapEntry))
        heap.capacity = heap.block.size // sizeof(HeapEntry) if heap.entries != NULL else 0
    return heap.entries != NULL


cdef inline int64_t in_order(int64_t bits) noexcept nogil:
    """Reverses the order of negative doubles. It is its own inverse."""
    return bits ^ (bits >> 63 & INT64_MAX)


cdef inline void heap_push(Heap* heap, double key, cell_t cell) noexcept nogil:
    sift_up(heap.entries, heap.count, HeapEntry(in_order(bits_of(key)), cell))  # needs room
    heap.count += 1


cdef inline double heap_least_key(const Heap* heap) noexcept nogil:
    return value_of(in_order(heap.entries[0].key))  # needs count > 0


cdef inline cell_t heap_pop(Heap* heap) noexcept nogil:
    """Needs count > 0. The hole sinks all the way, which takes no unpredictable branch."""
    cdef HeapEntry* entries = heap.entries
    cdef cell_t cell = entries[0].cell
    cdef size_t hole = 0, child = 1, last = heap.count - 1
    while child < last:
        child += entries[child + 1].key < entries[child].key
        entries[hole] = entries[child]
        hole, child = child, 2 * child + 1
    if hole != last:
        sift_up(entries, hole, entries[last])
    heap.count = last
    return cell


cdef inline void sift_up(HeapEntry* entries, size_t hole, HeapEntry entry) noexcept nogil:
    # The newest of equal keys goes first, so that A* runs on toward the goal across open ground.
    while hole > 0 and entry.key <= entries[(hole - 1) // 2].key:
        entries[hole] = entries[(hole - 1) // 2]
        hole = (hole - 1) // 2
    entries[hole] = entry
