# The line down a distance field. It crosses each cell along that cell's heading, which points only
# to neighbours that were settled earlier. So it arrives, and meets no wall. One point is kept in
# each cell: two cells that share a side form a box, which holds the segment between their points.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.arena cimport Block, grow, new_block
from fastmaze._kernels.domain.grid cimport Direction, cell_at, cell_count, contains
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop


cdef double PAST_CORNER = 0.3     # with less, lines in 3-D zigzag and are longer than the distance
cdef double BESIDE_BORDER = 0.45  # a line along a border stays plainly in the cell that it pays for


cdef Status descend(const Slope* slope, Spot spot, Line* line, Context* context) noexcept nogil:
    cdef Block* block = new_block(&context.arena, 0)
    cdef Direction heading
    cdef bint goes_on = read_heading(slope, spot.cell, &heading)
    cdef int axis
    line.count = 0
    while True:
        if goes_on:
            leave_cell(&spot, &heading)
            if not is_reached(slope, spot.cell) or line.count == cell_count(&slope.grid):
                return NO_ROUTE
            goes_on = read_heading(slope, spot.cell, &heading)
        if goes_on:
            move(&spot, &heading, time_to_side(&spot, &heading, first_side(&spot, &heading)) / 2)
            keep_clear(slope, &spot, &heading)
        line.points = <double*>grow(block, 8 * slope.axes * (<uint64_t>line.count + 1))
        if line.points == NULL:
            return NO_MEMORY
        for axis in range(AXES - slope.axes, AXES):
            line.points[slope.axes * (line.count + 1) - AXES + axis] = (
                spot.cell.on[axis] + (spot.offset[axis] if goes_on else 0))
        line.count += 1
        if not goes_on:
            return DONE
        if should_stop(context, 1):
            return INTERRUPTED


cdef inline bint is_reached(const Slope* slope, Vector cell) noexcept nogil:
    return contains(&slope.grid, cell) and slope.distances[cell_at(&slope.grid, cell)] < INFINITY


cdef inline bint read_heading(const Slope* slope, Vector cell, Direction* heading) noexcept nogil:
    """In cells, not in lengths. False at a source."""
    cdef const int16_t* cosines = slope.headings + slope.axes * <size_t>cell_at(&slope.grid, cell)
    cdef int axis, first = AXES - slope.axes
    for axis in range(AXES):
        heading.on[axis] = cosines[axis - first] / slope.sides[axis] if axis >= first else 0
    return heading.on[0] != 0 or heading.on[1] != 0 or heading.on[2] != 0


cdef inline double time_to_side(
    const Spot* spot, const Direction* heading, int axis
) noexcept nogil:
    cdef double speed = heading.on[axis]
    return ((0.5 if speed > 0 else -0.5) - spot.offset[axis]) / speed if speed != 0 else INFINITY


cdef inline int first_side(const Spot* spot, const Direction* heading) noexcept nogil:
    """The axis on which the line leaves the cell."""
    cdef int axis, first = 0
    for axis in range(1, AXES):
        if time_to_side(spot, heading, axis) < time_to_side(spot, heading, first):
            first = axis
    return first


cdef inline void move(Spot* spot, const Direction* heading, double time) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        spot.offset[axis] = min(max(spot.offset[axis] + time * heading.on[axis], -0.5), 0.5)


cdef inline void leave_cell(Spot* spot, const Direction* heading) noexcept nogil:
    cdef int axis = first_side(spot, heading), step = 1 if heading.on[axis] > 0 else -1
    move(spot, heading, time_to_side(spot, heading, axis))
    spot.cell.on[axis] += step
    spot.offset[axis] = -0.5 * step


cdef inline void keep_clear(
    const Slope* slope, Spot* spot, const Direction* heading
) noexcept nogil:
    """Draw the point back to where all the centres round it are reached, since the distances were
    measured between those. In 2-D that leaves half a cell between it and any wall."""
    cdef Vector other
    cdef int axis, corner
    for axis in range(AXES):
        if heading.on[axis] == 0:
            spot.offset[axis] = min(max(spot.offset[axis], -BESIDE_BORDER), BESIDE_BORDER)
    for corner in range(1, 1 << AXES):  # a bit for each axis on which it differs from the cell
        other = spot.cell
        for axis in range(AXES):
            if corner >> axis & 1:
                other.on[axis] += (spot.offset[axis] > 0) - (spot.offset[axis] < 0)
        if is_reached(slope, other):
            continue
        for axis in range(AXES):  # in 3-D the distances cut past corners, so the line does too
            if corner >> axis & 1:
                spot.offset[axis] = 0 if slope.axes == 2 or corner == 1 << axis else min(
                    max(spot.offset[axis], -PAST_CORNER), PAST_CORNER)
