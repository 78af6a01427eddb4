# Straight segments: waypoints, lines of sight and fields of view.

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from fastmaze._binding.arrays cimport BOOL, address, cells_in, empty
from fastmaze._binding.cells cimport read_cell, read_cells
from fastmaze._binding.paths cimport list_of_cells, whole_frame
from fastmaze._binding.query cimport BLOCKED_ALONE, Query, closed_end, read_query
from fastmaze._binding.terrain cimport Terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Route, empty_route
from fastmaze._kernels.domain.grid cimport ROW, Cells, cell_t, point_at
from fastmaze._kernels.domain.moves cimport COMPASS
from fastmaze._kernels.domain.walls cimport is_wall
from fastmaze._kernels.smoothing.shadows cimport Viewer, cast_shadows
from fastmaze._kernels.smoothing.sight cimport look_along, straight_move
from fastmaze._kernels.smoothing.waypoints cimport keep_waypoints
from fastmaze._kernels.support.context cimport Status

from numpy import zeros

from fastmaze._validation import sight as sight_checks
from fastmaze._validation.cells import refuse_set
from fastmaze._validation.ends import pair_up
from fastmaze._validation.grids import only_2d
from fastmaze._validation.scalars import as_number


cdef frozenset SIGHT_OPTIONS = BLOCKED_ALONE | {"open_ends"}


cdef Query read_line_query(grid, dict options, frozenset allowed):
    cdef Query query = read_query(grid, domain.PATH, options, allowed)
    cdef int side
    if query.terrain.ndim != 2:
        raise only_2d("grid", query.terrain.shape)
    if query.terrain.move_cost is not None:
        raise sight_checks.segments_with_move_cost()
    if query.terrain.exits is not None:
        for side in range(4):
            if straight_move(query.data.terrain.table, side) < 0:
                raise sight_checks.exits_without_move((COMPASS[side][0], COMPASS[side][1]))
    return query


def line_of_sight(grid, starts, ends, dict options, /):
    cdef Query query = read_line_query(grid, options, SIGHT_OPTIONS)
    firsts, lasts = pair_up(
        starts, read_cells(query.terrain, "starts", starts),
        ends, read_cells(query.terrain, "ends", ends), "ends")
    cdef Cells start_cells = cells_in(firsts), end_cells = cells_in(lasts)
    answers = empty(start_cells.count, BOOL)
    if start_cells.count == 0:
        return answers
    cdef uint8_t* flags = <uint8_t*>address(answers)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = look_along(&query.data, start_cells, end_cells, flags, &workspace.context)
    workspace.finish(status)
    return answers


def smooth(grid, path, dict options, /):
    cdef Query query = read_line_query(grid, options, BLOCKED_ALONE)
    if path is None:
        return None
    refuse_set("path", path)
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


def field_of_view(grid, cell, radius, blocked, /):
    cdef Query query = read_query(grid, domain.PATH, {"blocked": blocked}, BLOCKED_ALONE)
    cdef Terrain terrain = query.terrain
    if terrain.ndim != 2:
        raise only_2d("grid", terrain.shape)
    if terrain.exits is not None or domain.wraps(&terrain.data):
        raise sight_checks.view_with("wrap" if terrain.exits is None else "exits")
    cdef cell_t index = read_cell(terrain, "cell", cell)
    if is_wall(&terrain.data.walls, &terrain.grid, index):
        raise closed_end(query, "cell", index)
    cdef Viewer viewer
    viewer.cell, viewer.radius, viewer.sides = point_at(&terrain.grid, index), INFINITY, [1, 1]
    if radius is not None:
        viewer.radius = as_number("radius", radius, 0)
        spacing = terrain.rules.movement.arguments.spacing
        if spacing is not None:
            viewer.sides = spacing[ROW:]
    visible = zeros(terrain.shape, BOOL)
    cdef uint8_t* flags = <uint8_t*>address(visible)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = cast_shadows(&query.data, &viewer, flags, &workspace.context)
    workspace.finish(status)
    return visible
