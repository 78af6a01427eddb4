# Distance by travel in any direction, and the lines that lead down it.

cimport cython
from libc.stdint cimport int16_t
from libc.string cimport memcpy

from fastmaze._binding.arrays cimport FLOAT64, INT32, Layout, address, empty, read_layout
from fastmaze._binding.fields cimport FieldArrays
from fastmaze._binding.query cimport FIELD_OPTIONS, Query, read_query, read_sources
from fastmaze._binding.terrain cimport Terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Tree, empty_tree
from fastmaze._kernels.domain.grid cimport AXES, cell_t, set_shape
from fastmaze._kernels.geodesic.descent cimport Line, Slope, Spot, descend, label_sources
from fastmaze._kernels.geodesic.marching cimport bordered_count
from fastmaze._kernels.support.context cimport DONE, Status

import math

import numpy as np

from fastmaze._validation import geodesic as checks


def geodesic(grid, sources, initial, dict options, /):
    """The grid's shape and a window's origin; its distances and headings; a cell's sides; and
    whether there are several sources."""
    cdef Query query = read_query(grid, domain.EIKONAL, options, FIELD_OPTIONS)
    cdef Terrain terrain = query.terrain
    if terrain.data.costs.least == 0:
        checks.check_no_free_cell(terrain.cost, terrain.walls)
    checks.check_sides(terrain.data.table.shortest, terrain.data.table.longest)
    read_sources(query, "sources", sources, initial)
    cdef MarchingArrays arrays = MarchingArrays.__new__(MarchingArrays)
    arrays.search(query)
    cdef int axes = terrain.ndim
    count = math.prod(arrays.shape)
    return (
        terrain.shape, arrays.origin, arrays.distance[:count].reshape(arrays.shape),
        arrays.heading[:count * axes].reshape(*arrays.shape, axes),
        tuple([terrain.data.table.spacing[axis] for axis in range(AXES - axes, AXES)]),
        query.data.sources.count > 1,
    )


@cython.final
cdef class MarchingArrays(FieldArrays):
    cdef object distance, heading

    cdef int make(self, const domain.Query* window, unsigned arrays, Tree* tree) except -1:
        cdef size_t count = bordered_count(&window.terrain.grid, self.space.ndim)
        self.distance = empty(count, FLOAT64)
        self.heading = np.zeros(count * self.space.ndim, np.int16)
        tree[0] = empty_tree()
        tree.distances = <double*>address(self.distance)
        tree.headings = <int16_t*>address(self.heading)
        return 0


cdef Slope read_slope(distance, heading, tuple sides) except *:
    cdef Layout layout
    cdef Slope slope
    read_layout(distance, &layout)
    set_shape(&slope.grid, layout.shape, layout.ndim)
    slope.axes, slope.sides = layout.ndim, (1,) * (AXES - layout.ndim) + sides
    slope.distances = <const double*>address(distance)
    slope.headings, slope.sources = <const int16_t*>address(heading), NULL
    return slope


def sources_of(distance, heading, tuple sides, /):
    """For each cell, the source at which its line ends; or None if some lead to no source."""
    cdef Slope slope = read_slope(distance, heading, sides)
    sources = empty(distance.shape, INT32)
    cdef cell_t* cells = <cell_t*>address(sources)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = label_sources(&slope, cells, &workspace.context)
    workspace.finish(status)
    return sources if status == DONE else None


def line_down(distance, heading, tuple sides, sources, cell, offset, /):
    """The points after `offset` in `cell`, a reached one; or None if they lead to no source."""
    cdef Slope slope = read_slope(distance, heading, sides)
    cdef Spot spot
    slope.sources, spot.is_pinned = <const cell_t*>address(sources), False
    layer = (0,) * (AXES - slope.axes)
    spot.cell.on, spot.offset = (*layer, *cell), (*layer, *offset)
    cdef Line line
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = descend(&slope, spot, &line, &workspace.context)
        workspace.check(status)
        if status != DONE:
            return None
        points = empty((line.count, slope.axes), FLOAT64)
        memcpy(address(points), line.points, 8 * line.count * slope.axes)
        return points
    finally:
        workspace.release()
