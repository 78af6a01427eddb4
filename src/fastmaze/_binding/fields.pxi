# Searches that return arrays over a window of the grid: `explore` and `flow`.

from libc.stdint cimport int32_t

from fastmaze._kernels.choice cimport BUCKETS, Kernel, choose_kernel, needs_parents
from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.window cimport GROWTH, Window, first_margin, open_window
from fastmaze._kernels.support.status cimport LEFT_WINDOW, Status

from fastmaze._validation import options as option_checks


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
            parent = empty(shape, INT32) if needs_parents(kernel) else None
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
