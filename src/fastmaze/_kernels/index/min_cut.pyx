# A minimum vertex cut, by augmenting paths (Ford and Fulkerson, 1956).
#
# The vertices of a band around the separator each carry one path at most. The rest of the left
# side is the source, and the rest of the right side the sink. A search visits nodes: `2 * vertex`
# is the way into a vertex, and `2 * vertex + 1` the way out.

from libc.stdint cimport INT32_MAX, uint64_t

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, should_stop


cdef enum:
    IN_BAND = 4  # in `sides`, in place of SEPARATOR, LEFT_PIECE or RIGHT_PIECE
    NONE = -1
    SOURCE = -2
    # Only a wide cut needs more, as on open ground, where it takes long and gains nothing.
    MOST_SEARCHES = 32

cdef struct Network:
    const Subgraph* piece
    uint8_t* sides
    vertex_t* band
    int32_t band_size
    vertex_t* previous  # on the path through each vertex: NONE, SOURCE or a vertex
    int32_t* parent     # of each node in this search: NONE, SOURCE or a node
    int32_t* root       # of each node: the first one on the way to it
    int32_t* queue


cdef Status shrink_separator(
    const Subgraph* piece, uint8_t* sides, int32_t left_room, int32_t right_room, Context* context
) noexcept nogil:
    cdef size_t before = mark(&context.arena), size = piece.size
    cdef int32_t* numbers = <int32_t*>allocate(&context.arena, 8 * <uint64_t>size * sizeof(int32_t))
    if numbers == NULL or size > INT32_MAX // 2:
        return NO_MEMORY
    cdef Network network = Network(
        piece=piece, sides=sides, band=numbers, band_size=0, previous=numbers + size,
        parent=numbers + 2 * size, root=numbers + 4 * size, queue=numbers + 6 * size)
    cdef vertex_t vertex
    grow_band(&network, left_room, right_room)
    cdef Status status = GAVE_UP
    for _ in range(MOST_SEARCHES):
        if not augment(&network):
            status = DONE
            break
        if should_stop(context, 16 * <size_t>network.band_size):
            return INTERRUPTED
    for vertex in network.band[:network.band_size]:  # by how far the last search came
        if network.parent[2 * vertex + 1] != NONE:
            sides[vertex] = LEFT_PIECE
        else:
            sides[vertex] = SEPARATOR if network.parent[2 * vertex] != NONE else RIGHT_PIECE
    release(&context.arena, before)
    return status


cdef inline void grow_band(Network* network, int32_t left_room, int32_t right_room) noexcept nogil:
    cdef const Subgraph* piece = network.piece
    cdef uint8_t* sides = network.sides
    cdef int32_t[3] room = [0, left_room, right_room]
    cdef vertex_t vertex, other
    cdef int32_t head = 0, tail = 0
    for vertex in range(piece.size):
        if sides[vertex] == SEPARATOR:
            network.band[tail], sides[vertex], tail = vertex, IN_BAND, tail + 1
    while head != tail:
        vertex, head = network.band[head], head + 1
        network.previous[vertex] = NONE
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            if sides[other] != IN_BAND and room[sides[other]] > 0:
                room[sides[other]] -= 1
                network.band[tail], sides[other], tail = other, IN_BAND, tail + 1
    network.band_size = tail


cdef inline bint augment(Network* network) noexcept nogil:
    """One BFS from the source. It adds a path from each of its trees that reaches the sink."""
    cdef const Subgraph* piece = network.piece
    cdef const uint8_t* sides = network.sides
    cdef vertex_t vertex, other
    cdef int32_t node, head = 0, tail = 0
    cdef bint has_added = False
    for vertex in network.band[:network.band_size]:
        network.parent[2 * vertex] = network.parent[2 * vertex + 1] = NONE
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            if sides[other] == LEFT_PIECE and network.parent[2 * vertex] == NONE:
                network.parent[2 * vertex], network.root[2 * vertex] = SOURCE, 2 * vertex
                network.queue[tail], tail = 2 * vertex, tail + 1
    while head != tail:
        node, head = network.queue[head], head + 1
        vertex = node // 2
        if network.root[node] == NONE or network.root[network.root[node]] == NONE:
            continue  # `add_path` has already taken a path from its tree
        if node % 2 == 0:  # on through a free vertex, or back along the path that enters it
            other = vertex if network.previous[vertex] == NONE else network.previous[vertex]
            if other != SOURCE:
                tail = reach(network, 2 * other + 1, node, tail)
            continue
        if network.previous[vertex] != NONE:
            tail = reach(network, node - 1, node, tail)
        for other in piece.heads[piece.firsts[vertex]:piece.firsts[vertex + 1]]:
            if sides[other] == RIGHT_PIECE:
                add_path(network, node)
                has_added = True
                break
            if sides[other] == IN_BAND:
                tail = reach(network, 2 * other, node, tail)
    return has_added


cdef inline int32_t reach(
    Network* network, int32_t node, int32_t parent, int32_t tail
) noexcept nogil:
    if network.parent[node] != NONE:
        return tail
    network.parent[node], network.root[node] = parent, network.root[parent]
    network.queue[tail] = node
    return tail + 1


cdef inline void add_path(Network* network, int32_t node) noexcept nogil:
    cdef int32_t parent
    network.root[network.root[node]] = NONE  # marks the whole tree as used
    while node != SOURCE:
        parent = network.parent[node]
        if node % 2 == 0:
            if parent == SOURCE:
                network.previous[node // 2] = SOURCE
            elif parent == node + 1:  # backwards through the vertex, which frees it
                network.previous[node // 2] = NONE
            else:
                network.previous[node // 2] = parent // 2
        node = parent
