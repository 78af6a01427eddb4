# Searches that return one path or its distance.

from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.grid cimport Cells, Route, cell_count
from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.support.status cimport NO_ROUTE, Status


cdef enum:
    BRIEF_CELLS = 4096  # a search this small ends sooner than another thread could wake


def solve(grid, start, goal, method, partial, dict options, bint as_array, /):
    cdef Query query = read_query(grid, model.PATH, options, ROUTE_OPTIONS)
    read_method(query, method, partial)
    query.data.sources = read_end(query, "start", start, &query.start)
    query.data.goals = read_end(query, "goal", goal, &query.goal, query.data.partial)
    return answer(query, as_array)


def distance(grid, start, goal, dict options, /):
    cdef Query query = read_query(grid, model.DISTANCE, options, ROUTE_OPTIONS)
    query.data.sources = read_end(query, "start", start, &query.start)
    query.data.goals = read_end(query, "goal", goal, &query.goal)
    return answer(query, False)


def nearest(grid, start, goals, dict options, /):
    cdef Query query = read_query(grid, model.PATH, options, ROUTE_OPTIONS)
    query.data.sources = read_end(query, "start", start, &query.start)
    query.goals = read_ends(query, "goals", goals)
    query.data.goals = cells_in(query.goals)
    return answer(query, False)


cdef answer(Query query, bint as_array):
    cdef Route route
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        if cell_count(&query.data.terrain.grid) <= BRIEF_CELLS:
            status = find_route(&query.data, &workspace.scratch, &route)
        else:
            with nogil:
                status = find_route(&query.data, &workspace.scratch, &route)
        workspace.check(status)
        if status == NO_ROUTE:
            return None
        if query.data.job == model.DISTANCE:
            if model.has_unit_steps(&query.data):
                return <long long>route.distance
            return route.distance
        if as_array:
            return array_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
        return list_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
    finally:
        workspace.release()
