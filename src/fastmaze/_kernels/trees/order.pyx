# Lists a tree's cells by rising distance, each after its parent. Sweeps visit tiles and not cells,
# so the order is worked out here, and only if someone asks: by a bucket sort, or where that will
# not do, by walking the tree with a heap.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.containers.heap cimport Heap, heap_make_room, heap_pop, heap_push, new_heap
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop, should_stop_at,
)


cdef enum:
    LISTED = -2  # in place of a cell's first child; -1 is none
    SHIFTS_PER_CELL = 16  # in sorting the bins; past this the distances are too bunched for them

cdef struct Children:
    int32_t* first  # of each cell
    cell_t* next   # each cell's next sibling


cdef Status list_by_distance(
    Tree* tree, size_t count, Cells sources, Context* context
) noexcept nogil:
    cdef size_t before = mark(&context.arena)
    cdef double nearest = 0
    cdef cell_t cell
    for cell in sources.at[:sources.count]:
        nearest = min(nearest, tree.distances[cell])
    cdef Status status = fill_bins(tree, count, nearest, context)
    if status == DONE:
        status = sort_bins(tree, context)
    if status == DONE and nearest == 0:
        status = put_sources_first(tree, sources)
    release(&context.arena, before)
    return walk_tree(tree, count, sources, nearest, context) if status == GAVE_UP else status


cdef inline Status fill_bins(
    Tree* tree, size_t count, double nearest, Context* context
) noexcept nogil:
    """A counting sort into as many bins of distance as there are cells."""
    cdef const double* distances = tree.distances
    cdef uint32_t* ends = <uint32_t*>allocate(&context.arena, 4 * (<uint64_t>count + 2))
    cdef double scale, farthest = 1e-280  # so that the scale is finite
    cdef size_t cell, parent, bin
    if ends == NULL:
        return NO_MEMORY
    if fill_bytes(ends, 0, 4 * (count + 2), context) != DONE:
        return INTERRUPTED
    for cell in range(count):
        if nearest <= distances[cell] < INFINITY:
            farthest = max(farthest, distances[cell])
            parent = tree.parent[cell]
            if parent != cell and distances[parent] == distances[cell]:
                return GAVE_UP  # a move of cost 0, so distance does not say which comes first
        if should_stop_at(context, cell):
            return INTERRUPTED
    scale = count / (farthest - nearest)
    for cell in range(count):
        if nearest <= distances[cell] < INFINITY:
            ends[1 + <size_t>((distances[cell] - nearest) * scale)] += 1
        if should_stop_at(context, cell):
            return INTERRUPTED
    for bin in range(count + 1):
        ends[bin + 1] += ends[bin]
    tree.visited = ends[count + 1]
    for cell in range(count):
        if nearest <= distances[cell] < INFINITY:
            bin = <size_t>((distances[cell] - nearest) * scale)
            tree.order[ends[bin]] = <int32_t>cell
            ends[bin] += 1
        if should_stop_at(context, cell):
            return INTERRUPTED
    return DONE


cdef inline Status sort_bins(Tree* tree, Context* context) noexcept nogil:
    """One insertion sort, in which each cell moves only within its bin."""
    cdef const double* distances = tree.distances
    cdef cell_t* order = tree.order
    cdef cell_t cell
    cdef size_t i, hole
    cdef uint64_t shifts = 0
    for i in range(tree.visited):
        cell, hole = order[i], i
        while hole and distances[order[hole - 1]] > distances[cell]:
            order[hole] = order[hole - 1]
            hole -= 1
        order[hole], shifts = cell, shifts + i - hole
        if shifts > SHIFTS_PER_CELL * <uint64_t>(i + 1):
            return GAVE_UP
        if should_stop(context, 1 + i - hole):
            return INTERRUPTED
    return DONE


cdef inline Status put_sources_first(Tree* tree, Cells sources) noexcept nogil:
    """Needs no cell to be nearer than 0, and none but sources to be at 0."""
    cdef size_t i = 0
    cdef cell_t cell
    for cell in sources.at[:sources.count]:
        if tree.distances[cell] == 0:
            if i == tree.visited or tree.distances[tree.order[i]] != 0:
                return GAVE_UP  # a source is repeated
            tree.order[i], i = cell, i + 1
    return DONE


cdef inline Status walk_tree(
    Tree* tree, size_t count, Cells sources, double nearest, Context* context
) noexcept nogil:
    cdef Children children = Children(
        <int32_t*>allocate(&context.arena, 4 * <uint64_t>count),
        <int32_t*>allocate(&context.arena, 4 * <uint64_t>count))
    if children.first == NULL or children.next == NULL:
        return NO_MEMORY
    cdef Status status = fill_bytes(children.first, 0xFF, 4 * count, context)
    cdef cell_t cell, parent
    for cell in range(<cell_t>count):
        if status != DONE or should_stop_at(context, cell):
            return INTERRUPTED
        parent = tree.parent[cell]
        if parent != cell and <size_t>parent < count:
            children.next[cell], children.first[parent] = children.first[parent], cell

    cdef Heap heap = new_heap(&context.arena)
    cdef size_t i = 0
    tree.visited = 0
    while status == DONE and (i < sources.count or heap.count):
        if i == sources.count:
            status = visit(heap_pop(&heap), tree, children, &heap, context)
            continue
        cell = sources.at[i]
        i += 1
        if tree.distances[cell] == nearest == 0:
            status = visit(cell, tree, children, &heap, context)
        elif tree.parent[cell] == cell:
            if not heap_make_room(&heap, 1):
                return NO_MEMORY
            heap_push(&heap, tree.distances[cell], cell)
    return status


cdef inline Status visit(
    cell_t cell, Tree* tree, Children children, Heap* heap, Context* context
) noexcept nogil:
    cdef cell_t child = children.first[cell]
    if child == LISTED:
        return DONE
    children.first[cell] = LISTED
    tree.order[tree.visited] = cell
    tree.visited += 1
    while child >= 0:
        if not heap_make_room(heap, 1):
            return NO_MEMORY
        heap_push(heap, tree.distances[child], child)
        child = children.next[child]
    return INTERRUPTED if should_stop(context, 16) else DONE
