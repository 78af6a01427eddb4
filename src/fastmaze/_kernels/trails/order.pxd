# Lists a tree's cells by rising distance, each after its parent. The buckets visit cells only
# roughly in that order, so it is worked out here, and only if someone asks: by sorting into bins,
# or where that will not do, by walking the tree with a heap.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.support.heap cimport Heap, heap_make_room, heap_pop, heap_push
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport MARKS, PARENTS, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Status


cdef enum:
    LISTED = -2  # in place of a cell's first child; -1 is none
    SHIFTS_PER_CELL = 16  # in sorting the bins; past this the distances are too bunched for them

cdef struct Children:
    int32_t* first  # of each cell
    int32_t* next   # each cell's next sibling


cdef inline Status list_by_distance(
    Tree* tree, size_t count, Cells sources, Scratch* scratch
) noexcept nogil:
    """Fill in `tree.order` and `tree.visited`. Sources at distance 0 come first, as given."""
    cdef Status status = fill_bins(tree, count, scratch)
    if status == DONE:
        status = sort_bins(tree, sources, scratch)
    return walk_tree(tree, count, sources, scratch) if status == GAVE_UP else status


cdef inline Status fill_bins(Tree* tree, size_t count, Scratch* scratch) noexcept nogil:
    """A counting sort into as many bins of distance as there are cells."""
    cdef const double* totals = tree.totals
    cdef uint32_t* ends = <uint32_t*>reserve(scratch, MARKS, 4 * (<uint64_t>count + 2))
    cdef double scale, farthest = 1e-280  # so that the scale is finite
    cdef size_t cell, bin
    if ends == NULL:
        return NO_MEMORY
    if fill_bytes(ends, 0, 4 * (count + 2), scratch) != DONE:
        return INTERRUPTED
    for cell in range(count):
        if 0 <= totals[cell] < INFINITY:
            farthest = max(farthest, totals[cell])
            if <size_t>tree.parent[cell] != cell and totals[tree.parent[cell]] == totals[cell]:
                return GAVE_UP  # a move of cost 0, so distance does not say which comes first
        if should_stop_at(scratch, cell):
            return INTERRUPTED
    scale = count / farthest
    for cell in range(count):
        if 0 <= totals[cell] < INFINITY:
            ends[1 + <size_t>(totals[cell] * scale)] += 1
        if should_stop_at(scratch, cell):
            return INTERRUPTED
    for bin in range(count + 1):
        ends[bin + 1] += ends[bin]
    tree.visited = ends[count + 1]
    for cell in range(count):
        if 0 <= totals[cell] < INFINITY:
            bin = <size_t>(totals[cell] * scale)
            tree.order[ends[bin]] = <int32_t>cell
            ends[bin] += 1
        if should_stop_at(scratch, cell):
            return INTERRUPTED
    return DONE


cdef inline Status sort_bins(Tree* tree, Cells sources, Scratch* scratch) noexcept nogil:
    """One insertion sort, in which each cell moves only within its bin."""
    cdef const double* totals = tree.totals
    cdef int32_t* order = tree.order
    cdef int32_t cell
    cdef size_t place, hole, zeros = 0
    cdef uint64_t shifts = 0
    for place in range(tree.visited):
        cell, hole = order[place], place
        while hole and totals[order[hole - 1]] > totals[cell]:
            order[hole] = order[hole - 1]
            hole -= 1
        order[hole], shifts, zeros = cell, shifts + place - hole, zeros + (totals[cell] == 0)
        if shifts > SHIFTS_PER_CELL * <uint64_t>(place + 1):
            return GAVE_UP
        if should_stop(scratch, 1 + place - hole):
            return INTERRUPTED
    place = 0
    for cell in sources.at[:sources.count]:
        if totals[cell] == 0:
            if place == zeros:
                return GAVE_UP  # a source is repeated
            order[place], place = cell, place + 1
    return DONE


cdef inline Status walk_tree(
    Tree* tree, size_t count, Cells sources, Scratch* scratch
) noexcept nogil:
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
