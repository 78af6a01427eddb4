# Searches that return one path or its distance.

from fastmaze._binding.paths cimport array_of_cells, list_of_cells, whole_frame
from fastmaze._binding.query cimport (
    ROUTE_OPTIONS, Query, check_opened_ends, read_end, read_goals, read_method, read_query,
)
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Answer, Route
from fastmaze._kernels.domain.grid cimport Cells, cell_count
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport NO_ROUTE, Status


cdef enum:
    BRIEF_CELLS = 4096  # a search this small ends sooner than another thread could wake


def solve(grid, start, goal, method, partial, dict options, bint as_array, /):
    cdef Query query = read_query(grid, domain.PATH, options, ROUTE_OPTIONS)
    read_method(query, method, partial)
    query.data.sources = read_end(query, "start", start, &query.start)
    query.data.goals = read_end(query, "goal", goal, &query.goal, query.data.partial)
    return answer(query, as_array)


def distance(grid, start, goal, dict options, /):
    cdef Query query = read_query(grid, domain.DISTANCE, options, ROUTE_OPTIONS)
    query.data.sources = read_end(query, "start", start, &query.start)
    query.data.goals = read_end(query, "goal", goal, &query.goal)
    return answer(query, False)


def nearest(grid, start, goals, dict options, /):
    cdef Query query = read_query(grid, domain.PATH, options, ROUTE_OPTIONS)
    query.data.sources = read_end(query, "start", start, &query.start)
    read_goals(query, goals)
    return answer(query, False)


cdef answer(Query query, bint as_array):
    cdef Answer found
    cdef const Route* route = &found.route
    cdef Status status
    if query.data.open_ends:
        check_opened_ends(query, query.data.sources, query.data.goals)
    cdef Workspace workspace = borrow_workspace()
    try:
        if cell_count(&query.data.terrain.grid) <= BRIEF_CELLS:
            status = run_query(&query.data, &found, &workspace.context)
        else:
            with nogil:
                status = run_query(&query.data, &found, &workspace.context)
        workspace.check(status)
        if status == NO_ROUTE:
            return None
        if query.data.job == domain.DISTANCE:
            if domain.has_unit_steps(&query.data):
                return <long long>route.distance
            return route.distance
        if as_array:
            return array_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
        return list_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
    finally:
        workspace.release()
