# The line down a distance field. It crosses each cell along that cell's heading, which points only
# to neighbours that were settled earlier. So it arrives, and meets no wall. One point is kept in
# each cell: two cells that share a side form a box, which holds the segment between their points.
# A diagonal move is made in one step, since its whole box is open. Then the line is pulled tight,
# with each point staying in its cell.
#
# With several sources, each cell first takes the source of a cell that it points to. A line then
# keeps to the cells of one source, so the two always agree.

from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.grid cimport (
    COL, Direction, cell_at, cell_count, contains, coordinates,
)
from fastmaze._kernels.geodesic.medium cimport FULL_HEADING
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop, should_stop_at,
)


cdef enum:
    PULLS = 3  # passes over a line; more shorten it very little

cdef enum:  # in place of a cell's source
    UNREACHED = -1
    UNKNOWN = -2
    WAITING = -3  # for the cells that it points to

cdef struct Pointers:  # the cells that a heading points to
    int count
    cell_t cells[AXES]
    float shares[AXES]  # of the lines that cross the cell, up to a common factor

cdef struct Foot:  # the mean place at which the lines through a cell would end
    float on[AXES]

cdef double BESIDE_BORDER = 0.45  # a line along a border stays plainly in the cell that it pays for


cdef Status descend(const Slope* slope, Spot spot, Line* line, Context* context) noexcept nogil:
    cdef Block* block = new_block(&context.arena, 0)
    cdef Spot* spots = NULL
    cdef Direction heading
    cdef bint goes_on = read_heading(slope, spot.cell, &heading), has_arrived = False
    cdef bint is_leap = False
    cdef size_t i, count = 0
    cdef int axis, pull
    while not has_arrived:
        spots = <Spot*>grow(block, sizeof(Spot) * (<uint64_t>count + 2))
        if spots == NULL:
            return NO_MEMORY
        spots[count], count = spot, count + 1
        if goes_on:
            is_leap = is_diagonal_move(slope, spot.cell)
            if is_leap:
                leap(slope, spots + count - 1, &spot, &heading, count > 1)
            else:
                leave_cell(&spot, &heading)
            if not is_reached(slope, spot.cell) or count > cell_count(&slope.grid):
                return NO_ROUTE
            goes_on = read_heading(slope, spot.cell, &heading)
        if goes_on and not is_leap:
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
    for pull in range(<int>PULLS):
        # In 3-D the distances pass nearer to the edges of walls, so the last pass may do so too.
        for i in range(1, count):
            pull_tight(slope, spots + i, slope.axes == 3 and pull == PULLS - 1)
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


cdef inline const int16_t* cosines_at(const Slope* slope, Vector cell) noexcept nogil:
    return slope.headings + slope.axes * <size_t>cell_at(&slope.grid, cell)


cdef inline bint is_diagonal_move(const Slope* slope, Vector cell) noexcept nogil:
    cdef int axis, count = 0
    for axis in range(slope.axes):
        count += abs(cosines_at(slope, cell)[axis]) == FULL_HEADING
    return count > 1


cdef inline bint read_heading(const Slope* slope, Vector cell, Direction* heading) noexcept nogil:
    """In cells, not in lengths, and with no part toward a cell of another source. False at a
    source."""
    cdef const int16_t* cosines = cosines_at(slope, cell)
    cdef int axis, first = AXES - slope.axes
    cdef Vector other
    for axis in range(AXES):
        heading.on[axis] = cosines[axis - first] / slope.sides[axis] if axis >= first else 0
    if slope.sources != NULL and not is_diagonal_move(slope, cell):
        for axis in range(AXES):
            other = cell
            other.on[axis] += sign_of(heading.on[axis])
            if contains(&slope.grid, other) and (slope.sources[cell_at(&slope.grid, other)]
                                                 != slope.sources[cell_at(&slope.grid, cell)]):
                heading.on[axis] = 0
    return heading.on[0] != 0 or heading.on[1] != 0 or heading.on[2] != 0


cdef inline int sign_of(double value) noexcept nogil:
    return (value > 0) - (value < 0)


cdef inline void leap(
    const Slope* slope, Spot* before, Spot* spot, const Direction* heading, bint may_move_before
) noexcept nogil:
    """Make a diagonal move. If it passes a cell that is farther away, as on a diagonal road, the
    line must keep to the centres."""
    cdef double distance = slope.distances[cell_at(&slope.grid, spot.cell)]
    cdef Vector other
    cdef int axis
    spot.is_pinned = False
    for axis in range(AXES):
        other = before.cell
        other.on[axis] += sign_of(heading.on[axis])
        spot.cell.on[axis], spot.offset[axis] = other.on[axis], 0
        spot.is_pinned |= not is_reached(slope, other) or (
            slope.distances[cell_at(&slope.grid, other)] > distance)
    if spot.is_pinned and may_move_before:
        before.offset[:] = [0, 0, 0]
        before.is_pinned = True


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
    spot.offset[axis], spot.is_pinned = -0.5 * step, False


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
                other.on[axis] += sign_of(spot.offset[axis])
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
    if spot.is_pinned or to_before + to_after == 0:
        return
    for axis in range(AXES - slope.axes, AXES):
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


cdef Status label_sources(const Slope* slope, cell_t* sources, Context* context) noexcept nogil:
    """A depth-first search, which labels a cell after the cells that it points to."""
    cdef size_t i, depth, count = cell_count(&slope.grid)
    cdef Foot* feet = <Foot*>allocate(&context.arena, sizeof(Foot) * <uint64_t>count)
    cdef Block* block = new_block(&context.arena, 0)
    cdef cell_t* stack
    cdef cell_t unknown, other, cell
    cdef Pointers pointers
    if feet == NULL:
        return NO_MEMORY
    for i in range(count):
        sources[i] = UNKNOWN if slope.distances[i] < INFINITY else UNREACHED
        if should_stop_at(context, i):
            return INTERRUPTED
    for i in range(count):
        cell, depth = <cell_t>i, 0
        while sources[cell] < UNREACHED:
            if not read_pointers(slope, cell, &pointers):
                return NO_ROUTE
            sources[cell], unknown = WAITING, -1
            for other in pointers.cells[:pointers.count]:
                if sources[other] == UNKNOWN:
                    unknown = other
                elif sources[other] < 0:
                    return NO_ROUTE
            if unknown >= 0:
                stack = <cell_t*>grow(block, sizeof(cell_t) * (<uint64_t>depth + 1))
                if stack == NULL:
                    return NO_MEMORY
                stack[depth], depth, cell = cell, depth + 1, unknown
            else:
                sources[cell] = choose_source(slope, cell, &pointers, sources, feet)
                if depth:
                    depth -= 1
                    cell = (<cell_t*>block.data)[depth]
            if should_stop(context, 1):
                return INTERRUPTED
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline bint read_pointers(const Slope* slope, cell_t cell, Pointers* pointers) noexcept nogil:
    """False if one points out of the grid."""
    cdef Vector position = coordinates(&slope.grid, cell), other = position
    cdef bint is_one_move = is_diagonal_move(slope, position)
    cdef int axis, cosine
    pointers.count = 0
    for axis in range(AXES - slope.axes, AXES):
        cosine = cosines_at(slope, position)[axis - (AXES - slope.axes)]
        if cosine != 0:
            if is_one_move:
                pointers.count = 0
            else:
                other = position
            other.on[axis] += 1 if cosine > 0 else -1
            if not 0 <= other.on[axis] < slope.grid.shape[axis]:
                return False
            pointers.cells[pointers.count] = cell_at(&slope.grid, other)
            pointers.shares[pointers.count] = <float>max(abs(cosine) / slope.sides[axis], 1e-20)
            pointers.count += 1
    return True


cdef inline cell_t choose_source(
    const Slope* slope, cell_t cell, const Pointers* pointers, const cell_t* sources, Foot* feet
) noexcept nogil:
    """Of the sources of the cells pointed to, take the one that fits best. Following the main axis
    of each heading would be simpler, but would drift by up to 45 degrees."""
    cdef Foot foot = Foot([0, 0, 0])
    cdef float total = 0
    cdef int i, axis
    if pointers.count == 0:
        for axis in range(AXES):
            feet[cell].on[axis] = coordinates(&slope.grid, cell).on[axis]
        return cell
    for i in range(pointers.count):
        total += pointers.shares[i]
        for axis in range(AXES):
            foot.on[axis] += pointers.shares[i] * feet[pointers.cells[i]].on[axis]
    for axis in range(AXES):
        feet[cell].on[axis] = foot.on[axis] / total
    cdef cell_t other, best = sources[pointers.cells[0]]
    for i in range(1, pointers.count):
        other = sources[pointers.cells[i]]
        if other != best and (
                misfit(slope, other, cell, feet + cell) < misfit(slope, best, cell, feet + cell)):
            best = other
    return best


cdef inline double misfit(
    const Slope* slope, cell_t source, cell_t cell, const Foot* foot
) noexcept nogil:
    """How far the source is from the foot, plus how far by a straight line from the cell. The
    second part decides between sources that fit the foot about equally."""
    cdef Vector position = coordinates(&slope.grid, source), here = coordinates(&slope.grid, cell)
    cdef double part, to_foot = 0, to_cell = 0
    cdef int axis
    for axis in range(AXES):
        part = (position.on[axis] - foot.on[axis]) * slope.sides[axis]
        to_foot += part * part
        part = (position.on[axis] - here.on[axis]) * slope.sides[axis]
        to_cell += part * part
    return sqrt(to_foot) + sqrt(to_cell)
