# A cone holds the arcs of one sweep: all that advance along its axis in its direction. A diagonal
# is in several cones, so that one sweep can follow any route that keeps to its general direction.

from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW
from fastmaze._kernels.domain.stencil cimport TRANSPOSED, UPRIGHT, Arc, Stencil


cdef enum:
    MOST_MOVES = 64
    SWEEPS = 2 * AXES  # along each axis: rising, then falling

cdef struct Cone:
    int32_t count
    int32_t reach         # the most slices that one of its arcs advances
    int32_t reach_across  # the most layers that one crosses; or along LAYER, the most rows
    Arc arcs[2 * MOST_MOVES]


cdef inline int view_for(int axis) noexcept nogil:
    """The one in which the strips lie across that axis."""
    return TRANSPOSED if axis == COL else UPRIGHT


cdef inline void sort_into_cones(Cone* cones, const Stencil* stencil) noexcept nogil:
    cdef const Arc* arc
    cdef Cone* cone
    cdef int32_t along, across
    cdef int axis, i
    for i in range(SWEEPS):
        cones[i].count = cones[i].reach = cones[i].reach_across = 0
    for axis in range(AXES):
        for i in range(stencil.arc_count):
            arc = &stencil.arcs[view_for(axis)][i]
            along, across = arc.offset.on[axis], arc.offset.on[ROW if axis == LAYER else LAYER]
            if along:
                cone = &cones[2 * axis + (along < 0)]
                cone.arcs[cone.count] = arc[0]
                cone.count += 1
                cone.reach = max(cone.reach, along, -along)
                cone.reach_across = max(cone.reach_across, across, -across)
