# Nested dissection (George, 1973): cut each piece in two by a small separator.
#
# A piece is swept in several orders: by each coordinate, and by distance between two vertices
# that are far apart. The order with the sparsest cut names the two sides of a minimum cut.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.grid cimport AXES, cell_t, coordinates
from fastmaze._kernels.index.labels cimport ARRIVING, LEAVING, Arcs, Piece, Range, vertex_t
from fastmaze._kernels.index.min_cut cimport (
    LEFT_PIECE, RIGHT_PIECE, SEPARATOR, Subgraph, shrink_separator,
)
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, copy_bytes, should_stop,
)


cdef enum:
    LEAF_SIZE = 4  # a piece this small is all separator
    # The minimum cut leaves at least 1 / KEPT_PARTS of each side of the sweep's cut on that side.
    KEPT_PARTS = 2

cdef struct Dissection:
    const Index* index
    const Grid* grid
    Subgraph piece
    vertex_t* order     # the index's vertices, piece by piece
    vertex_t* position  # of each in that order
    vertex_t* queue
    int32_t* key        # for each vertex of the piece
    int32_t* other_key
    int32_t* best_key
    int32_t* counts     # two for each value of a key
    uint8_t* sides
    double best_sparsity
    int32_t threshold, before, after  # of the best cut, and the vertices on each side of it


cdef Status dissect(
    Index* index, const Grid* grid, uint64_t most_entries, Context* context
) noexcept nogil:
    cdef Dissection work
    cdef size_t i, count = index.vertex_count
    cdef Range* ranges = <Range*>allocate(&context.arena, (2 * <uint64_t>count + 1) * sizeof(Range))
    if ranges == NULL or not set_up(&work, index, grid, &context.arena):
        return NO_MEMORY
    cdef Range here
    cdef Piece* piece
    cdef Status status
    cdef uint64_t size, cut, entries = 0
    ranges[0] = Range(0, <vertex_t>count, 0)
    index.piece_count, i = 1, 0
    while i < index.piece_count:  # the largest first, so that it gives up early
        here, piece, i = ranges[i], index.pieces + i, i + 1
        size = here.end - here.first
        piece[0] = Piece(left=here.end, right=here.end, hubs=0, children=0)
        if size > LEAF_SIZE:
            status = split(&work, here, piece, context)
            if status != DONE:
                return status
        cut = piece.left - here.first
        piece.hubs = here.hubs_above + <int32_t>cut
        entries += cut * (size - cut) + cut * (cut + 1) // 2
        if entries > most_entries:
            return GAVE_UP
        if piece.left < here.end:
            piece.children = <int32_t>index.piece_count
            ranges[piece.children] = Range(piece.left, piece.right, piece.hubs)
            ranges[piece.children + 1] = Range(piece.right, here.end, piece.hubs)
            index.piece_count += 2
    for i in range(count):
        work.order[i] = index.cell_of[work.order[i]]
    return copy_bytes(index.cell_of, work.order, count * sizeof(cell_t), context)


cdef inline bint set_up(
    Dissection* work, const Index* index, const Grid* grid, Arena* arena
) noexcept nogil:
    cdef uint64_t count = index.vertex_count + 1
    cdef uint64_t arcs = index.arcs[LEAVING].firsts[index.vertex_count]
    cdef int32_t* numbers = <int32_t*>allocate(arena, 8 * count * sizeof(int32_t))
    cdef vertex_t vertex
    work.index, work.grid = index, grid
    work.sides = <uint8_t*>allocate(arena, count)
    work.piece.firsts = <int64_t*>allocate(arena, count * sizeof(int64_t))
    work.piece.heads = <vertex_t*>allocate(arena, 2 * arcs * sizeof(vertex_t))
    if not (numbers and work.sides and work.piece.firsts and work.piece.heads):
        return False
    work.order, work.position, work.queue = numbers, numbers + count, numbers + 2 * count
    work.key, work.other_key = numbers + 3 * count, numbers + 4 * count
    work.best_key, work.counts = numbers + 5 * count, numbers + 6 * count
    for vertex in range(<vertex_t>index.vertex_count):
        work.order[vertex] = work.position[vertex] = vertex
    return True


cdef inline Status split(
    Dissection* work, Range here, Piece* piece, Context* context
) noexcept nogil:
    cdef int32_t size = here.end - here.first
    cdef Status status = take_subgraph(work, here, context)
    if status == DONE and not split_components(work):
        status = find_sparsest_sweep(work, here, context)
        if status == DONE:
            status = cut_near_sweep(work, context)
    if status != DONE:
        return status
    cdef vertex_t[3] sizes = [0, 0, 0]
    cdef vertex_t[3] ends  # a counting sort by side: where the next vertex of each goes
    cdef vertex_t vertex
    for vertex in range(size):
        sizes[work.sides[vertex]] += 1
    piece.left = here.first + sizes[SEPARATOR]
    piece.right = piece.left + sizes[LEFT_PIECE]
    ends[SEPARATOR], ends[LEFT_PIECE], ends[RIGHT_PIECE] = here.first, piece.left, piece.right
    memcpy(work.queue, work.order + here.first, size * sizeof(vertex_t))
    for vertex in range(size):
        work.order[ends[work.sides[vertex]]] = work.queue[vertex]
        work.position[work.queue[vertex]] = ends[work.sides[vertex]]
        ends[work.sides[vertex]] += 1
    return DONE


cdef inline Status take_subgraph(Dissection* work, Range here, Context* context) noexcept nogil:
    cdef const Index* index = work.index
    cdef Subgraph* piece = &work.piece
    cdef vertex_t vertex, head, in_index
    cdef int64_t count = 0
    cdef int direction
    cdef int directions = 1 if index.arcs[LEAVING].heads == index.arcs[ARRIVING].heads else 2
    cdef Arcs arcs
    piece.size = here.end - here.first
    # To list no arc twice, `key` holds the last vertex that had each one as a head, or -1.
    memset(work.key, 0xFF, piece.size * sizeof(int32_t))
    for vertex in range(piece.size):
        in_index, piece.firsts[vertex] = work.order[here.first + vertex], count
        for direction in range(directions):
            arcs = index.arcs[direction]
            for head in arcs.heads[arcs.firsts[in_index]:arcs.firsts[in_index + 1]]:
                head = work.position[head] - here.first
                if 0 <= head < piece.size and work.key[head] != vertex:
                    work.key[head], piece.heads[count] = vertex, head
                    count += 1
        if should_stop(context, 8):
            return INTERRUPTED
    piece.firsts[piece.size] = count
    return DONE


cdef inline int32_t spread(
    const Subgraph* piece, vertex_t source, int32_t* depths, vertex_t* queue
) noexcept nogil:
    """BFS over the vertices whose depth is -1. Returns how many it has put in `queue`."""
    cdef int32_t head = 0, tail = 1
    cdef vertex_t vertex, other
    queue[0], depths[source] = source, 0
    while head != tail:
        vertex, head = queue[head], head + 1
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            if depths[other] < 0:
                depths[other], queue[tail], tail = depths[vertex] + 1, other, tail + 1
    return tail


cdef inline vertex_t measure_from(
    Dissection* work, vertex_t source, int32_t* depths
) noexcept nogil:
    """Returns a farthest vertex."""
    memset(depths, 0xFF, work.piece.size * sizeof(int32_t))
    return work.queue[spread(&work.piece, source, depths, work.queue) - 1]


cdef inline bint split_components(Dissection* work) noexcept nogil:
    """If the piece is not connected, put whole components on each side, as evenly as their order
    allows. Otherwise `work.queue` ends with a vertex at its edge."""
    cdef int32_t reached = 0, left = 0, size = work.piece.size
    cdef vertex_t vertex
    memset(work.key, 0xFF, size * sizeof(int32_t))
    for vertex in range(size):
        if work.key[vertex] < 0:
            reached += spread(&work.piece, vertex, work.key, work.queue + reached)
            if reached < size and (left == 0 or abs(reached - size // 2) < abs(left - size // 2)):
                left = reached
    if left == 0:
        return False
    for vertex in range(size):
        work.sides[work.queue[vertex]] = LEFT_PIECE if vertex < left else RIGHT_PIECE
    return True


cdef inline Status find_sparsest_sweep(
    Dissection* work, Range here, Context* context
) noexcept nogil:
    cdef int32_t size = work.piece.size
    cdef vertex_t vertex, far = measure_from(work, work.queue[size - 1], work.other_key)
    cdef int axis
    work.best_sparsity = INFINITY
    measure_from(work, far, work.key)
    for vertex in range(size):  # in a tree, this is the place along the route between the two
        work.key[vertex] = (work.key[vertex] - work.other_key[vertex] + work.other_key[far]) // 2
    sweep(work, work.key)
    sweep(work, work.other_key)
    for axis in range(AXES):
        if should_stop(context, 16 * <size_t>size):
            return INTERRUPTED
        if work.grid.shape[axis] > 1:
            for vertex in range(size):
                work.key[vertex] = coordinates(
                    work.grid, work.index.cell_of[work.order[here.first + vertex]]).on[axis]
            sweep(work, work.key)
    return DONE


cdef inline void sweep(Dissection* work, const int32_t* key) noexcept nogil:
    """Try each threshold. Its separator is the vertices up to it that have a neighbour past it."""
    cdef const Subgraph* piece = &work.piece
    cdef int32_t highest, value, low = key[0], high = key[0], size = piece.size
    cdef vertex_t vertex, other
    for value in key[:size]:
        low, high = min(low, value), max(high, value)
    if high - low >= size:  # long moves or links leave gaps, and another order will do better
        return
    cdef int32_t* changes = work.counts  # to the size of the separator
    cdef int32_t* counts = work.counts + size
    memset(changes, 0, (high - low + 1) * sizeof(int32_t))
    memset(counts, 0, (high - low + 1) * sizeof(int32_t))
    for vertex in range(size):
        highest = key[vertex]
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            highest = max(highest, key[other])
        counts[key[vertex] - low] += 1
        changes[key[vertex] - low] += 1
        changes[highest - low] -= 1
    cdef int32_t cut = 0, passed = 0
    cdef double sparsity, best = work.best_sparsity
    for value in range(high - low):
        cut, passed = cut + changes[value], passed + counts[value]
        if passed > cut:
            sparsity = cut / (<double>(passed - cut) * (size - passed))
            if sparsity < work.best_sparsity:
                work.best_sparsity, work.threshold = sparsity, low + value
                work.before, work.after = passed - cut, size - passed
    if work.best_sparsity < best:
        memcpy(work.best_key, key, size * sizeof(int32_t))


cdef inline Status cut_near_sweep(Dissection* work, Context* context) noexcept nogil:
    cdef const Subgraph* piece = &work.piece
    cdef vertex_t vertex
    if work.best_sparsity == INFINITY:  # nearly every vertex is next to every other
        memset(work.sides, SEPARATOR, piece.size)
        return DONE
    take_sweep(work)
    if piece.size - work.before - work.after == 1:  # no separator is smaller
        return DONE
    cdef Status status = shrink_separator(
        piece, work.sides, work.before - work.before // KEPT_PARTS - 1,
        work.after - work.after // KEPT_PARTS - 1, context)
    cdef double[3] sizes = [0, 0, 0]
    if status == DONE:
        for vertex in range(piece.size):
            sizes[work.sides[vertex]] += 1
    if sizes[SEPARATOR] >= work.best_sparsity * sizes[LEFT_PIECE] * sizes[RIGHT_PIECE]:
        take_sweep(work)  # there is no minimum cut, or it gains less than it loses in balance
    return DONE if status == GAVE_UP else status


cdef inline void take_sweep(Dissection* work) noexcept nogil:
    cdef const Subgraph* piece = &work.piece
    cdef const int32_t* key = work.best_key
    cdef vertex_t vertex, other
    for vertex in range(piece.size):
        work.sides[vertex] = LEFT_PIECE if key[vertex] <= work.threshold else RIGHT_PIECE
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            if key[vertex] <= work.threshold < key[other]:
                work.sides[vertex] = SEPARATOR
