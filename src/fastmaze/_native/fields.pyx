"""Searches that return arrays: of a window of the grid, of its regions, or of a graph."""

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.graph_bfs cimport graph_bfs
from fastmaze._kernels.query cimport Query, has_default_rules, has_unit_steps
from fastmaze._kernels.regions cimport label_regions
from fastmaze._kernels.runs cimport Regions
from fastmaze._kernels.tree cimport Tree, empty_tree
from fastmaze._kernels.types cimport Status
from fastmaze._kernels.window cimport Window, open_window
from fastmaze._native.arrays cimport address, read_cells, read_query
from fastmaze._native.workspace cimport Workspace, borrow_workspace

import numpy as np


cdef int prepare(const Query* query, Window* window, Workspace workspace) except -1:
    cdef Status status
    with nogil:
        status = open_window(query, window, &workspace.scratch)
    return workspace.check(status)


cdef Tree tree_in(distance, parent, order) except *:
    cdef Tree tree = empty_tree()
    tree.parent = <int32_t*>address(parent)
    tree.order = <int32_t*>address(order)
    if distance.itemsize == 4:
        tree.steps = <int32_t*>address(distance)
    else:
        tree.totals = <double*>address(distance)
    return tree


cdef tuple field(const Query* query, bint wants_parent, bint wants_order):
    cdef Window window
    cdef Tree tree
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        prepare(query, &window, workspace)
        shape = window.box.rows, window.box.cols
        distance = np.empty(shape, np.int32 if has_unit_steps(&query.terrain) else np.float64)
        parent = np.empty(shape, np.int32) if wants_parent else None
        order = np.empty(distance.size, np.int32) if wants_order else None
        tree = tree_in(distance, parent, order)
        with nogil:
            status = fill_field(&window.query, &tree, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    if wants_order:
        order.resize(tree.visited, refcheck=False)
    return (window.box.origin.row, window.box.origin.col), distance, parent, order


def explore(checked, sources, until, /):
    """The window's origin, then its distances, parents and visit order, in its own indices."""
    cdef Query query
    read_query(checked, &query)
    query.sources = read_cells(sources)
    query.goals = read_cells(until)
    return field(&query, True, True)


def flow(checked, goals, /):
    """The window's origin, its distances and its next steps.

    Under the default rules the steps are None, since they are quickly read off the distances.
    """
    cdef Query query
    read_query(checked, &query)
    query.sources = read_cells(goals)
    query.backward = True
    return field(&query, not has_default_rules(&query.terrain), False)[:3]


def components(checked, /):
    """Each cell's label, and each label's size."""
    cdef Query query
    read_query(checked, &query)
    cdef Window window
    cdef Regions regions
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        prepare(&query, &window, workspace)
        labels = np.empty((window.box.rows, window.box.cols), np.int32)
        regions = Regions(<int32_t*>address(labels), NULL, 0)
        with nogil:
            status = label_regions(&window.query.terrain, &regions, &workspace.scratch)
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
