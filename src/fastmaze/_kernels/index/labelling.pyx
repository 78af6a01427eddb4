# Makes the labels: one search from each hub, over the vertices that come after it in its piece.
# The map first becomes a plain graph, so the rest of the index knows no rule.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push, new_heap,
)
from fastmaze._kernels.domain.board cimport (
    Board, lay_board, links_from, move_cost, reversed_board, steps_from,
)
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Links
from fastmaze._kernels.index.labels cimport (
    ARRIVING, LEAVING, MOST_SHORT_STEPS, Arcs, Piece, hub_count,
)
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, should_stop


cdef struct HubSearch:
    double* distances  # infinite between searches
    vertex_t* reached
    size_t count
    Heap heap


cdef Status list_arcs(const Query* query, Index* index, int side, Context* context) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    if status != DONE:
        return status
    if side == ARRIVING:
        board = reversed_board(&board)
    cdef Arcs arcs = index.arcs[side]
    cdef const int32_t* steps
    cdef Links links
    cdef cell_t cell, other
    cdef size_t vertex, move, move_count = board.table.count
    cdef int64_t count = 0
    for vertex in range(index.vertex_count):
        cell, arcs.firsts[vertex] = index.cell_of[vertex], count
        steps, links = steps_from(&board, cell), links_from(&board, cell)
        for move in range(move_count + links.count):
            other = cell + steps[move] if move < move_count else links.at[move - move_count].other
            if other == cell or index.vertex_of[other] < 0:
                continue
            arcs.heads[count] = index.vertex_of[other]
            if arcs.costs != NULL:
                arcs.costs[count] = (move_cost(&board, cell, move, other) if move < move_count
                                     else links.at[move - move_count].cost)
            count += 1
        if should_stop(context, move_count + links.count):
            return INTERRUPTED
    arcs.firsts[index.vertex_count] = count
    return DONE


cdef bint lay_labels(Index* index, Range* ranges) noexcept nogil:
    cdef Range here
    cdef const Piece* piece
    cdef vertex_t vertex
    cdef size_t i, known = 1
    ranges[0] = Range(0, <vertex_t>index.vertex_count, 0)
    for i in range(index.piece_count):
        if i == known:
            return False
        piece, here = index.pieces + i, ranges[i]
        if not (here.first <= piece.left <= piece.right <= here.end
                and piece.hubs == here.hubs_above + (piece.left - here.first)):
            return False
        for vertex in range(here.first, piece.left):  # their lengths, which are summed below
            index.label_starts[vertex + 1] = here.hubs_above + (vertex - here.first) + 1
        if piece.left < here.end:
            if <size_t>piece.children != known or known + 2 > index.piece_count:
                return False
            ranges[known] = Range(piece.left, piece.right, piece.hubs)
            ranges[known + 1] = Range(piece.right, here.end, piece.hubs)
            known += 2
    index.label_starts[0] = 0
    for i in range(index.vertex_count):
        index.label_starts[i + 1] += index.label_starts[i]
    return known == index.piece_count


cdef Status label_from_hubs(
    const Index* index, vertex_t first, vertex_t end, Context* context
) noexcept nogil:
    cdef HubSearch search
    cdef size_t i
    cdef uint64_t count = index.vertex_count
    search.distances = <double*>allocate(&context.arena, count * sizeof(double))
    search.reached = <vertex_t*>allocate(&context.arena, count * sizeof(vertex_t))
    search.heap = new_heap(&context.arena)
    if search.distances == NULL or search.reached == NULL:
        return NO_MEMORY
    for i in range(<size_t>first, index.vertex_count):
        search.distances[i] = INFINITY
    cdef Status status = DONE
    cdef vertex_t hub
    cdef int side, sides = 1 if index.labels[LEAVING] == index.labels[ARRIVING] else 2
    for hub in range(first, end):
        for side in range(sides):
            search.distances[hub], search.reached[0], search.count = 0, hub, 1
            if index.arcs[LEAVING].costs == NULL:
                status = spread_by_bfs(&search, index.arcs[side], hub, context)
            else:
                status = spread_by_dijkstra(&search, index.arcs[side], hub, context)
            if status == DONE:  # what leaves the hub arrives at the other vertices
                status = write_distances(&search, index, index.labels[1 - side], hub)
            if status != DONE:
                return status
    return DONE


cdef inline Status spread_by_bfs(
    HubSearch* search, Arcs arcs, vertex_t hub, Context* context
) noexcept nogil:
    cdef double* distances = search.distances
    cdef vertex_t vertex, other
    cdef size_t head = 0, tail = 1
    while head != tail:
        vertex, head = search.reached[head], head + 1
        for other in arcs.heads[arcs.firsts[vertex]:arcs.firsts[vertex + 1]]:
            if other > hub and distances[other] == INFINITY:
                distances[other] = distances[vertex] + 1
                search.reached[tail], tail = other, tail + 1
        if should_stop(context, 8):
            return INTERRUPTED
    search.count = tail
    return DONE


cdef inline Status spread_by_dijkstra(
    HubSearch* search, Arcs arcs, vertex_t hub, Context* context
) noexcept nogil:
    cdef double* distances = search.distances
    cdef Heap* heap = &search.heap
    cdef vertex_t other, vertex = hub
    cdef int64_t arc
    cdef double distance, so_far = 0
    while True:
        if so_far == distances[vertex]:  # and not lowered since it was queued
            if not heap_make_room(heap, <size_t>(arcs.firsts[vertex + 1] - arcs.firsts[vertex])):
                return NO_MEMORY
            for arc in range(arcs.firsts[vertex], arcs.firsts[vertex + 1]):
                other, distance = arcs.heads[arc], so_far + arcs.costs[arc]
                if other > hub and distance < distances[other]:
                    if distances[other] == INFINITY:
                        search.reached[search.count] = other
                        search.count += 1
                    distances[other] = distance
                    heap_push(heap, distance, other)
        if should_stop(context, 32):
            return INTERRUPTED
        if heap.count == 0:
            return DONE
        so_far = heap_least_key(heap)
        vertex = heap_pop(heap)


cdef inline Status write_distances(
    HubSearch* search, const Index* index, void* labels, vertex_t hub
) noexcept nogil:
    cdef int64_t slot = hub_count(index, hub) - 1
    cdef vertex_t vertex
    if index.is_short and search.distances[search.reached[search.count - 1]] > MOST_SHORT_STEPS:
        return GAVE_UP
    for vertex in search.reached[:search.count]:
        if index.is_short:
            (<uint16_t*>labels)[index.label_starts[vertex] + slot] = (
                <uint16_t>search.distances[vertex])
        else:
            (<double*>labels)[index.label_starts[vertex] + slot] = search.distances[vertex]
        search.distances[vertex] = INFINITY
    return DONE
