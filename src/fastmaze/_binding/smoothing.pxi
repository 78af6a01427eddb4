# Waypoints.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.model.grid cimport Cells, Route
from fastmaze._kernels.support.status cimport Status
from fastmaze._kernels.trails.sight cimport keep_waypoints

from fastmaze._validation.grids import only_2d


def smooth(grid, path, /):
    cdef Terrain terrain = read_terrain(grid, None)
    if terrain.ndim != 2:
        raise only_2d("grid", terrain.shape)
    if path is None:
        return None
    if not terrain.is_flat:
        flatten(terrain)
    cdef bytes given = read_cells(terrain, "path", path), kept = new_block(len(given))
    cdef Cells cells = cells_in(given)
    if cells.count < 2:
        return list_of_cells(cells, whole_frame(terrain))
    cdef Route route = Route(<int32_t*>PyBytes_AS_STRING(kept), 0, 0)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = keep_waypoints(<const uint8_t*>terrain.data.walls.data, &terrain.grid, cells,
                                    &route, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    return list_of_cells(Cells(route.cells, route.length), whole_frame(terrain))
