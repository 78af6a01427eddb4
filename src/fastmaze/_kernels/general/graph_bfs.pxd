# Breadth-first search on a directed graph in compressed sparse row form.

from libc.stdint cimport int32_t, int64_t

from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.ring cimport Ring, ring_pop, ring_push, unwrapped_ring
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef inline Status graph_bfs(
    const int64_t* first_edge, const int32_t* heads, int32_t source, Tree* tree, Scratch* scratch
) noexcept nogil:
    """`tree.parent` and `tree.steps` must hold -1 throughout."""
    cdef Ring ring = unwrapped_ring(tree.order)
    cdef int32_t vertex, neighbour
    cdef int64_t edge
    tree.parent[source] = source
    tree.steps[source] = 0
    ring_push(&ring, source)
    while ring.head != ring.tail:
        vertex = ring_pop(&ring)
        for edge in range(first_edge[vertex], first_edge[vertex + 1]):
            neighbour = heads[edge]
            if tree.parent[neighbour] < 0:
                tree.parent[neighbour] = vertex
                tree.steps[neighbour] = tree.steps[vertex] + 1
                ring_push(&ring, neighbour)
        if should_stop(scratch, 1 + <size_t>(first_edge[vertex + 1] - first_edge[vertex])):
            return INTERRUPTED
    tree.visited = ring.head
    return DONE
