# Searches that return arrays over a window of the grid: `explore` and `flow`.

cimport cython

from fastmaze._binding.arrays cimport FLOAT64, INT32, empty, ndarray, tree_in
from fastmaze._binding.query cimport (
    FIELD_OPTIONS, check_opened_ends, read_end, read_query, read_sources,
)
from fastmaze._binding.workspace cimport borrow_workspace
from fastmaze._kernels.domain.answer cimport WITH_ORDER, WITH_PARENTS, Answer
from fastmaze._kernels.domain.grid cimport cell_count
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, Status

from fastmaze._validation import options as option_checks
from fastmaze._validation.flow_rules import rules_in_window


cdef enum:
    MOST_WORKERS = 256


def explore(grid, sources, until, initial, workers, dict options, /):
    """The grid's shape and a window's origin; then its distances, parents and visit order, in its
    own cells. In place of an order that has yet to be worked out, the sources as bytes."""
    cdef Query query = read_field_query(grid, domain.EXPLORE, sources, initial, workers, options)
    if until is not None:
        query.data.goals = read_end(query, "until", until, &query.goal)
    check_opened_ends(query, query.data.sources, query.data.goals)
    return search_field(query)


def flow(grid, goals, initial, workers, dict options, /):
    """As `explore`, but with next steps; then the longest route that may begin on a wall,
    and the rules.

    With four moves the steps are None, since they are quickly read off the distances.
    """
    cdef Query query = read_field_query(grid, domain.FLOW, goals, initial, workers, options)
    check_opened_ends(query, query.data.goals, query.data.sources)
    shape, origin, distances, following, _ = search_field(query)
    wall_limit = domain.max_steps(&query.data) if query.data.open_ends else 0
    terrain, rules = query.terrain, None
    if terrain.ndim == 2:
        rules = terrain.rules.movement, None, None, None
        if not (terrain.exits is None and terrain.move_cost is None and terrain.links is None):
            rules = rules_in_window(terrain, origin, distances.shape)
    return shape, origin, distances, following, wall_limit, rules


cdef Query read_field_query(grid, domain.Job job, sources, initial, workers, dict options):
    cdef Query query = read_query(grid, job, options, FIELD_OPTIONS)
    if type(workers) is not int or workers != 1:
        query.data.workers = min(option_checks.as_thread_count(workers), MOST_WORKERS)
    read_sources(query, "goals" if job == domain.FLOW else "sources", sources, initial)
    return query


cdef class FieldArrays:
    """Made anew for each window that the driver tries."""

    cdef int make(self, const domain.Query* window, unsigned arrays, Tree* tree) except -1:
        raise NotImplementedError

    cdef Py_ssize_t search(self, Query query) except -1:
        cdef Answer answer
        cdef Status status
        answer.provide, answer.owner, self.space = provide, <void*>self, query.terrain
        cdef Workspace workspace = borrow_workspace()
        self.workspace = workspace
        with nogil:
            status = run_query(&query.data, &answer, &workspace.context)
        workspace.finish(status)
        return answer.tree.visited if query.data.job == domain.EXPLORE else 0


cdef Status provide(
    void* owner, const domain.Query* window, unsigned arrays, Tree* tree
) noexcept with gil:
    cdef FieldArrays made = <FieldArrays>owner
    try:
        made.shape = made.space.as_tuple(window.terrain.grid.shape)
        made.origin = made.space.as_tuple(window.window.origin.on)
        made.make(window, arrays, tree)
    except BaseException as error:
        made.workspace.interruption = error
        return INTERRUPTED
    return DONE


@cython.final
cdef class TreeArrays(FieldArrays):
    cdef object distances, parent, order

    cdef int make(self, const domain.Query* window, unsigned arrays, Tree* tree) except -1:
        self.distances = self.parent = self.order = None  # so that two sets are never held
        self.distances = empty(self.shape, INT32 if domain.has_unit_steps(window) else FLOAT64)
        if arrays & WITH_PARENTS:
            self.parent = empty(self.shape, INT32)
        if arrays & WITH_ORDER and window.job == domain.EXPLORE:
            self.order = empty(cell_count(&window.terrain.grid), INT32)
        tree[0] = tree_in(self.distances, self.parent, self.order)
        if self.order is None and window.job == domain.EXPLORE:
            self.order = (<const char*>window.sources.at)[:4 * window.sources.count]
        return 0


cdef tuple search_field(Query query):
    cdef TreeArrays arrays = TreeArrays.__new__(TreeArrays)
    cdef Py_ssize_t visited = arrays.search(query)
    if type(arrays.order) is ndarray:
        arrays.order.resize(visited, refcheck=False)
    return query.terrain.shape, arrays.origin, arrays.distances, arrays.parent, arrays.order
