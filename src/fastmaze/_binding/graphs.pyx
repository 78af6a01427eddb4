# Searching a directed graph, and reading a path out of its tree.

from libc.stdint cimport int32_t, int64_t

from fastmaze._binding.arrays cimport INT32, address, empty, tree_in
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.answer cimport Route, Tree, empty_route
from fastmaze._kernels.search.graph_bfs cimport graph_bfs
from fastmaze._kernels.support.context cimport NO_ROUTE, Status
from fastmaze._kernels.trees.predecessors cimport Predecessors, backtrace, parents_of

import numpy as np


def explore_graph(first_edge, heads, int32_t source, /):
    """Distances, parents and visit order."""
    count = len(first_edge) - 1
    steps, parent = np.full(count, -1, INT32), np.full(count, -1, INT32)
    order = empty(count, INT32)
    cdef const int64_t* edges = <const int64_t*>address(first_edge)
    cdef const int32_t* neighbours = <const int32_t*>address(heads)
    cdef Tree tree = tree_in(steps, parent, order)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = graph_bfs(edges, neighbours, source, &tree, &workspace.context)
    workspace.finish(status)
    order.resize(tree.visited, refcheck=False)
    return steps, parent, order


def vertices_to(parent, int32_t vertex, /):
    """The path through a graph's tree, or None."""
    cdef Predecessors parents = parents_of(<const int32_t*>address(parent), len(parent))
    cdef Route route = empty_route()
    cdef Workspace workspace = borrow_workspace()
    cdef Status status = backtrace(&parents, vertex, &workspace.context, &route)
    try:
        workspace.check(status)
        return None if status == NO_ROUTE else [vertex for vertex in route.cells[:route.length]]
    finally:
        workspace.release()
