# Searches that return arrays: of a window of the grid, of its regions, or of a graph.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.choice cimport BUCKETS, WAVES, Kernel, choose_kernel, suits_jumps
from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.general.graph_bfs cimport graph_bfs
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.jumps.lines cimport lines_size, pack_lines
from fastmaze._kernels.labels cimport label_regions
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.window cimport GROWTH, Window, first_margin, open_window
from fastmaze._kernels.regions.flood cimport Passage, find_one_way
from fastmaze._kernels.regions.runs cimport Regions
from fastmaze._kernels.support.status cimport LEFT_WINDOW, Status

import numpy as np

from fastmaze._validation import exits as exit_checks, options as option_checks
from fastmaze._validation.rules import check_two_way, with_reverse_moves


def explore(grid, sources, until, initial, dict options, /):
    """The grid's shape and a window's origin; then its distances, parents and visit order, in its
    own cells. In place of an order that has yet to be worked out, the sources as bytes."""
    cdef Query query = read_field_query(grid, model.EXPLORE, "sources", sources, initial, options)
    if until is not None:
        query.data.goals = read_end(query, "until", until, &query.goal)
    return search_field(query)


def flow(grid, goals, initial, dict options, /):
    """As `explore`, but with next steps, and then the longest route that may begin on a wall.

    With four moves the steps are None, since they are quickly read off the distances.
    """
    cdef Query query = read_field_query(grid, model.FLOW, "goals", goals, initial, options)
    return *search_field(query)[:4], model.max_steps(&query.data) if query.data.open_ends else 0


cdef Query read_field_query(grid, model.Job job, str name, sources, initial, dict options):
    cdef Query query = read_query(grid, job, options, FIELD_OPTIONS)
    query.sources = read_ends(query, name, sources)
    query.data.sources = cells_in(query.sources)
    if initial is not None:
        query.initial = option_checks.as_initial(initial, name, query.data.sources.count)
        query.data.initial = <const double*>address(query.initial)
    return query


cdef tuple search_field(Query query):
    cdef Window window
    cdef Kernel kernel
    cdef Tree tree
    cdef Status status = LEFT_WINDOW
    model.work_out_bounds(&query.data)
    cdef double margin = first_margin(&query.data)
    cdef Workspace workspace = borrow_workspace()
    try:
        while status == LEFT_WINDOW:
            workspace.check(open_window(&query.data, margin, &window, &workspace.scratch))
            kernel = choose_kernel(&window.query)
            shape = query.terrain.as_tuple(window.query.terrain.grid.shape)
            totals = empty(shape, INT32 if model.has_unit_steps(&query.data) else FLOAT64)
            parent = empty(shape, INT32) if kernel != WAVES else None
            order = None
            if query.data.job == model.EXPLORE and kernel != BUCKETS:
                order = empty(totals.size, INT32)
            tree = tree_in(totals, parent, order)
            with nogil:
                status = fill_field(&window.query, kernel, &tree, &workspace.scratch)
            workspace.check(status)
            margin *= GROWTH
        if order is None:
            order = (<const char*>window.query.sources.at)[:4 * window.query.sources.count]
        else:
            order.resize(tree.visited, refcheck=False)
    finally:
        workspace.release()
    return query.terrain.shape, query.terrain.as_tuple(window.origin.on), totals, parent, order


cdef Tree tree_in(distances, parent, order) except *:
    cdef Tree tree = empty_tree()
    tree.parent = <int32_t*>address(parent)
    tree.order = <int32_t*>address(order)
    if distances.itemsize == 4:
        tree.steps = <int32_t*>address(distances)
    else:
        tree.totals = <double*>address(distances)
    return tree


def components(grid, dict options, /):
    """Each cell's label, and each label's size."""
    cdef Query query = read_query(grid, model.REGIONS, options, BLOCKED_ALONE)
    check_two_way(query.terrain.rules.movement, query.terrain.ndim)
    return label(query)


cdef tuple label(Query query):
    labels = empty(query.terrain.shape, INT32)
    cdef Regions regions = Regions(<int32_t*>address(labels), NULL, 0)
    cdef Passage one_way = Passage(-1, -1)
    cdef Status status
    model.work_out_bounds(&query.data)
    cdef Workspace workspace = borrow_workspace()
    try:
        if query.data.terrain.exits != NULL:
            with nogil:
                status = find_one_way(&query.data, &one_way, &workspace.scratch)
            workspace.check(status)
        if one_way.source >= 0:
            raise exit_checks.one_way_exit(
                query.terrain.place_of(one_way.source), query.terrain.place_of(one_way.target))
        with nogil:
            status = label_regions(&query.data, &regions, &workspace.scratch)
        workspace.check(status)
        sizes = empty(regions.count + 1, INT64)
        memcpy(address(sizes), regions.sizes, sizes.nbytes)
        return labels, sizes
    finally:
        workspace.release()


def prepare(grid, dict rules, /):
    """A Maze's terrain: a snapshot, with what the kernels can work out ahead of any query."""
    cdef Terrain terrain = read_terrain(grid, rules, True)
    if rules:
        raise option_checks.not_a_rule(next(iter(rules)))

    # Regions as if every move went both ways: those that are apart then are surely apart.
    cdef Query query = read_query(terrain, model.REGIONS, None, None)
    cdef Rules both_ways = Rules(with_reverse_moves(terrain.rules.movement, terrain.shape))
    query.data.terrain.table, query.data.terrain.exits = &both_ways.table, NULL
    labels, sizes = label(query)
    if len(sizes) > 2:
        terrain.regions, terrain.data.regions = labels, <const int32_t*>address(labels)
    if suits_jumps(&terrain.data) and terrain.data.costs.least == terrain.data.costs.most:
        prepare_lines(terrain)
    return terrain


cdef int prepare_lines(Terrain terrain) except -1:
    terrain.lines = new_block(lines_size(&terrain.grid))
    cdef uint64_t* lines = <uint64_t*>PyBytes_AS_STRING(terrain.lines)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = pack_lines(&terrain.data, lines, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    terrain.data.lines = lines
    return 0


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
    try:
        with nogil:
            status = graph_bfs(edges, neighbours, source, &tree, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    order.resize(tree.visited, refcheck=False)
    return steps, parent, order
