# A binary min-heap of cells that grows in scratch memory. A cell may be in it more than once.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.support.bits cimport bits_of, value_of
from fastmaze._kernels.support.scratch cimport HEAP, Scratch, extend


cdef struct HeapEntry:
    uint64_t key  # the bits of a non-negative double: the same order, and quicker to compare
    int32_t cell

cdef struct Heap:  # all zeros is an empty one
    HeapEntry* entries
    size_t count, capacity


cdef inline bint heap_make_room(Heap* heap, size_t more, Scratch* scratch) noexcept nogil:
    """False if memory ran out."""
    if heap.count + more >= heap.capacity:
        heap.entries = <HeapEntry*>extend(
            scratch, HEAP, (<uint64_t>heap.count + more + 1) * sizeof(HeapEntry))
        heap.capacity = scratch.sizes[<int>HEAP] // sizeof(HeapEntry)
    return heap.entries != NULL


cdef inline void heap_push(Heap* heap, double key, int32_t cell) noexcept nogil:
    sift_up(heap.entries, heap.count, HeapEntry(bits_of(key), cell))  # needs room
    heap.count += 1


cdef inline double heap_least_key(const Heap* heap) noexcept nogil:
    return value_of(heap.entries[0].key)  # needs count > 0


cdef inline int32_t heap_pop(Heap* heap) noexcept nogil:
    """Needs count > 0. The hole sinks all the way, which takes no unpredictable branch."""
    cdef HeapEntry* entries = heap.entries
    cdef int32_t cell = entries[0].cell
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
