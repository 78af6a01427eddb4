# The line down a distance field. It crosses each cell along that cell's heading, which points only
# to neighbours that were settled earlier. So it arrives, and meets no wall. One point is kept in
# each cell: two cells that share a side form a box, which holds the segment between their points.
# Then the line is pulled tight, with each point staying in its cell.

from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.grid cimport COL, Direction, cell_at, cell_count, contains
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop


cdef enum:
    PULLS = 3  # passes over a line; more shorten it very little

cdef double BESIDE_BORDER = 0.45  # a line along a border stays plainly in the cell that it pays for


cdef Status descend(const Slope* slope, Spot spot, Line* line, Context* context) noexcept nogil:
    cdef Block* block = new_block(&context.arena, 0)
    cdef Spot* spots = NULL
    cdef Direction heading
    cdef bint goes_on = read_heading(slope, spot.cell, &heading), has_arrived = False
    cdef size_t i, count = 0
    cdef int axis
    while not has_arrived:
        spots = <Spot*>grow(block, sizeof(Spot) * (<uint64_t>count + 2))
        if spots == NULL:
            return NO_MEMORY
        spots[count], count = spot, count + 1
        if goes_on:
            leave_cell(&spot, &heading)
            if not is_reached(slope, spot.cell) or count > cell_count(&slope.grid):
                return NO_ROUTE
            goes_on = read_heading(slope, spot.cell, &heading)
        if goes_on:
            move(&spot, &heading, time_to_side(&spot, &heading, first_side(&spot, &heading)) / 2)
            for axis in range(AXES):
                if heading.on[axis] == 0:
                    spot.offset[axis] = min(max(spot.offset[axis], -BESIDE_BORDER), BESIDE_BORDER)
            keep_clear(slope, &spot)
        has_arrived = not goes_on
        if should_stop(context, 1):
            return INTERRUPTED
    spot.offset[:] = [0, 0, 0]
    spots[count] = spot
    for i in range(PULLS * (count - 1)):
        # In 3-D the distances pass nearer to the edges of walls, so the last pass may do so too.
        pull_tight(slope, spots + 1 + i % (count - 1),
                   slope.axes == 3 and i >= (PULLS - 1) * (count - 1))
        if should_stop(context, 1):
            return INTERRUPTED
    line.count, line.points = count, <double*>allocate(&context.arena, 8 * slope.axes * count)
    if line.points == NULL:
        return NO_MEMORY
    for i in range(count):
        for axis in range(AXES - slope.axes, AXES):
            line.points[slope.axes * (i + 1) - AXES + axis] = (
                spots[i + 1].cell.on[axis] + spots[i + 1].offset[axis])
    return DONE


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


cdef inline bint keep_clear(const Slope* slope, Spot* spot) noexcept nogil:
    """Whether all the centres round the point are reached. If not, draw it back to where they are,
    since the distances were measured between those."""
    cdef Vector other
    cdef int axis, corner
    cdef bint is_clear = True
    for corner in range(1, 1 << slope.axes):  # a bit for each axis on which it is off the cell
        other = spot.cell
        for axis in range(AXES):
            if corner >> COL - axis & 1:
                other.on[axis] += (spot.offset[axis] > 0) - (spot.offset[axis] < 0)
        if not is_reached(slope, other):
            is_clear = False
            for axis in range(AXES):
                if corner >> COL - axis & 1:
                    spot.offset[axis] = 0
    return is_clear


cdef inline void pull_tight(const Slope* slope, Spot* spot, bint cuts_corners) noexcept nogil:
    """Move a point within its cell toward the segment between its neighbours, one axis at a time.
    This is a step of Weiszfeld's method, so the line gets no longer."""
    cdef double before[AXES]
    cdef double after[AXES]
    cdef double bound, shift, to_before = 0, to_after = 0
    cdef Spot moved
    cdef int axis
    for axis in range(AXES):
        before[axis], after[axis] = gap_to(spot, spot - 1, axis), gap_to(spot, spot + 1, axis)
        to_before += before[axis] * before[axis] * slope.sides[axis] * slope.sides[axis]
        to_after += after[axis] * after[axis] * slope.sides[axis] * slope.sides[axis]
    to_before, to_after = sqrt(to_before), sqrt(to_after)
    for axis in range(AXES - slope.axes, AXES if to_before + to_after > 0 else 0):
        moved, bound = spot[0], max(fabs(spot.offset[axis]), BESIDE_BORDER)
        shift = (before[axis] * to_after + after[axis] * to_before) / (to_before + to_after)
        moved.offset[axis] = min(max(spot.offset[axis] + shift, -bound), bound)
        if keep_clear(slope, &moved) and (cuts_corners or (
                is_clear_halfway(slope, moved, spot - 1)
                and is_clear_halfway(slope, moved, spot + 1))):
            spot[0] = moved


cdef inline bint is_clear_halfway(const Slope* slope, Spot spot, const Spot* other) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        spot.offset[axis] += gap_to(&spot, other, axis) / 2
    return keep_clear(slope, &spot)


cdef inline double gap_to(const Spot* spot, const Spot* other, int axis) noexcept nogil:
    return other.cell.on[axis] - spot.cell.on[axis] + other.offset[axis] - spot.offset[axis]
