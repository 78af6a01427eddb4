"""Searches that return arrays: of a window of the grid, of its regions, or of a graph."""

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.graph_bfs cimport graph_bfs
from fastmaze._kernels.query cimport Query
from fastmaze._kernels.runs cimport Regions, label_runs
from fastmaze._kernels.tree cimport Tree
from fastmaze._kernels.types cimport Status
from fastmaze._kernels.window cimport Window, open_window
from fastmaze._native.arrays cimport address, read_cells, read_query
from fastmaze._native.workspace cimport Workspace, borrow_workspace

import numpy as np


cdef int prepare(checked, sources, goals, Window* window, Workspace workspace) except -1:
    cdef Query query
    cdef Status status
    read_query(checked, &query)
    query.sources = read_cells(sources)
    query.goals = read_cells(goals)
    with nogil:
        status = open_window(&query, window, &workspace.scratch)
    return workspace.check(status)


cdef Tree tree_in(distance, parent, order) except *:
    return Tree(<int32_t*>address(parent), <int32_t*>address(distance), <int32_t*>address(order),
                0, -1, 0)


def explore(checked, sources, until, /):
    """The window's origin, then its distances, parents and visit order, in its own indices."""
    cdef Window window
    cdef Tree tree
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        prepare(checked, sources, until, &window, workspace)
        shape = window.box.rows, window.box.cols
        distance, parent = np.empty(shape, np.int32), np.empty(shape, np.int32)
        order = np.empty(parent.size, np.int32)
        tree = tree_in(distance, parent, order)
        with nogil:
            status = fill_field(&window.query, &tree, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    order.resize(tree.visited, refcheck=False)
    return (window.box.origin.row, window.box.origin.col), distance, parent, order


def flow(checked, goals, /):
    """The window's origin and its distances to the nearest goal."""
    cdef Window window
    cdef Tree tree
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        prepare(checked, goals, None, &window, workspace)
        distance = np.empty((window.box.rows, window.box.cols), np.int32)
        tree = tree_in(distance, None, None)
        with nogil:
            status = fill_field(&window.query, &tree, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    return (window.box.origin.row, window.box.origin.col), distance


def components(checked, /):
    """Each cell's label, and each label's size."""
    cdef Window window
    cdef Regions regions
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        prepare(checked, None, None, &window, workspace)
        labels = np.empty((window.box.rows, window.box.cols), np.int32)
        regions = Regions(<int32_t*>address(labels), NULL, 0)
        with nogil:
            status = label_runs(&window.query.terrain.grid, False, &regions, &workspace.scratch)
        workspace.check(status)
        sizes = np.empty(regions.count + 1, np.int64)
        memcpy(address(sizes), regions.sizes, sizes.nbytes)
        return labels, sizes
    finally:
        workspace.release()


def explore_graph(first_edge, heads, int32_t source, /):
    """Distances, parents and visit order."""
    count = len(first_edge) - 1
    distance, parent = np.full(count, -1, np.int32), np.full(count, -1, np.int32)
    order = np.empty(count, np.int32)
    cdef const int64_t* edges = <const int64_t*>address(first_edge)
    cdef const int32_t* neighbours = <const int32_t*>address(heads)
    cdef Tree tree = tree_in(distance, parent, order)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = graph_bfs(edges, neighbours, source, &tree, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    order.resize(tree.visited, refcheck=False)
    return distance, parent, order
