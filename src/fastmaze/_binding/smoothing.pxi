# Waypoints.

from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.grid cimport Cells, Route
from fastmaze._kernels.support.status cimport Status
from fastmaze._kernels.trails.waypoints cimport keep_waypoints

from fastmaze._validation.grids import only_2d


def smooth(grid, path, blocked, cost, /):
    options = {"blocked": blocked} if cost is None else {"blocked": blocked, "cost": cost}
    cdef Query query = read_query(grid, model.PATH, options, BLOCKED_ALONE)
    if query.terrain.ndim != 2:
        raise only_2d("grid", query.terrain.shape)
    if path is None:
        return None
    cdef bytes given = read_cells(query.terrain, "path", path)
    cdef Cells cells = cells_in(given)
    if cells.count == 0:
        return []
    cdef Route route = Route(NULL, 0, 0)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = keep_waypoints(&query.data, cells, &route, &workspace.scratch)
        workspace.check(status)
        return list_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
    finally:
        workspace.release()
