# Waypoints.

from fastmaze._binding.arrays cimport cells_in
from fastmaze._binding.cells cimport read_cells
from fastmaze._binding.paths cimport list_of_cells, whole_frame
from fastmaze._binding.query cimport BLOCKED_ALONE, Query, read_query
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Route, empty_route
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.smoothing.waypoints cimport keep_waypoints
from fastmaze._kernels.support.context cimport Status

from fastmaze._validation.grids import only_2d


def smooth(grid, path, blocked, cost, /):
    options = {"blocked": blocked} if cost is None else {"blocked": blocked, "cost": cost}
    cdef Query query = read_query(grid, domain.PATH, options, BLOCKED_ALONE)
    if query.terrain.ndim != 2:
        raise only_2d("grid", query.terrain.shape)
    if path is None:
        return None
    cdef bytes given = read_cells(query.terrain, "path", path)
    cdef Cells cells = cells_in(given)
    if cells.count == 0:
        return []
    cdef Route route = empty_route()
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = keep_waypoints(&query.data, cells, &route, &workspace.context)
        workspace.check(status)
        return list_of_cells(Cells(route.cells, route.length), whole_frame(query.terrain))
    finally:
        workspace.release()
