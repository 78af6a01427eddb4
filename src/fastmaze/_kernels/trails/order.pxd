# Lists a tree's cells by rising distance, each after its parent. The buckets visit cells only
# roughly in that order, so it is worked out here, and only if someone asks.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.support.heap cimport Heap, heap_make_room, heap_pop, heap_push
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport MARKS, PARENTS, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef enum:
    LISTED = -2  # in place of a cell's first child; -1 is none

cdef struct Children:
    int32_t* first  # of each cell
    int32_t* next   # each cell's next sibling


cdef inline Status list_by_distance(
    Tree* tree, size_t count, Cells sources, Scratch* scratch
) noexcept nogil:
    """Fill in `tree.order` and `tree.visited`. Sources at distance 0 come first, as given."""
    cdef Children children = Children(
        <int32_t*>reserve(scratch, PARENTS, 4 * <uint64_t>count),
        <int32_t*>reserve(scratch, MARKS, 4 * <uint64_t>count))
    if children.first == NULL or children.next == NULL:
        return NO_MEMORY
    cdef Status status = fill_bytes(children.first, 0xFF, 4 * count, scratch)
    cdef int32_t cell, parent
    for cell in range(<int32_t>count):
        if status != DONE or should_stop_at(scratch, cell):
            return INTERRUPTED
        parent = tree.parent[cell]
        if parent != cell and <size_t>parent < count:
            children.next[cell], children.first[parent] = children.first[parent], cell

    cdef Heap heap = Heap(NULL, 0, 0)
    cdef size_t place = 0
    tree.visited = 0
    while status == DONE and (place < sources.count or heap.count):
        if place == sources.count:
            status = visit(heap_pop(&heap), tree, children, &heap, scratch)
            continue
        cell = sources.at[place]
        place += 1
        if tree.totals[cell] == 0:
            status = visit(cell, tree, children, &heap, scratch)
        elif tree.parent[cell] == cell:
            if not heap_make_room(&heap, 1, scratch):
                return NO_MEMORY
            heap_push(&heap, tree.totals[cell], cell)
    return status


cdef inline Status visit(
    int32_t cell, Tree* tree, Children children, Heap* heap, Scratch* scratch
) noexcept nogil:
    cdef int32_t child = children.first[cell]
    if child == LISTED:
        return DONE
    children.first[cell] = LISTED
    tree.order[tree.visited] = cell
    tree.visited += 1
    while child >= 0:
        if not heap_make_room(heap, 1, scratch):
            return NO_MEMORY
        heap_push(heap, tree.totals[child], child)
        child = children.next[child]
    return INTERRUPTED if should_stop(scratch, 16) else DONE
