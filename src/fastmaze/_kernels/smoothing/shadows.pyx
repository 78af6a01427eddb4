# Field of view, by symmetric shadowcasting (Ford, 2020), with exact fractions.
#
# Each of four quadrants is scanned a line at a time, away from the viewer. A sector is the light
# between two slopes. A wall casts the shadow of its middle line, and splits the sector.
#
#   depth 3   . . . . . ? ?     A wall is seen if the sector reaches its middle line.
#   depth 2     . . . . ?       An open cell is seen if the sector holds its centre,
#   depth 1       . . #         which makes sight between open cells mutual.
#                   @

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport Block, grow, new_block
from fastmaze._kernels.domain.grid cimport COL, ROW
from fastmaze._kernels.smoothing.sight cimport Ground, floor_divide, read_ground, walls_from
from fastmaze._kernels.support.bits cimport load_word
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop


cdef struct Slope:  # `offset` to the side for each `depth`, which is above 0
    int64_t offset, depth

cdef struct Sector:
    Slope start, end
    int32_t depth  # of its next line

cdef struct Plane:  # an array, as a quadrant sees it from the viewer's cell
    uint8_t* viewer
    Py_ssize_t forward, sideways

cdef struct Quadrant:
    Plane walls, visible
    int32_t last_depth, first_offset, last_offset  # of the grid, within range
    double radius, forward_side, sideways_side


cdef Status cast_shadows(
    const Query* query, const Viewer* viewer, uint8_t* visible, Context* context
) noexcept nogil:
    cdef int32_t[2] shape = [query.terrain.grid.shape[ROW], query.terrain.grid.shape[COL]]
    cdef int32_t[2] at = [viewer.cell.row, viewer.cell.col]
    cdef int32_t[2] before, after  # how many cells are in range on each axis
    cdef Quadrant quadrant
    cdef int axis, other, sign
    quadrant.radius = viewer.radius * (1 + 1e-14)  # so that sqrt(13) holds the offset (2, 3)
    for axis in range(2):
        before[axis] = <int32_t>min(quadrant.radius / viewer.sides[axis], at[axis])
        after[axis] = <int32_t>min(quadrant.radius / viewer.sides[axis], shape[axis] - 1 - at[axis])
    cdef Point corners[2]
    corners[0] = Point(at[0] - before[0], at[1] - before[1])
    corners[1] = Point(at[0] + after[0], at[1] + after[1])
    cdef Ground ground
    cdef Status status = read_ground(query, corners, 2, &ground, context)
    if status != DONE:
        return status

    cdef Py_ssize_t[2] wall_strides = [ground.walls.stride, 1]
    cdef Py_ssize_t[2] strides = [shape[1], 1]
    cdef Block* stack = new_block(&context.arena, 0)
    visible += at[0] * strides[0] + at[1]
    visible[0] = 1
    for axis in range(2):
        other = 1 - axis
        quadrant.first_offset, quadrant.last_offset = -before[other], after[other]
        quadrant.forward_side, quadrant.sideways_side = viewer.sides[axis], viewer.sides[other]
        for sign in range(-1, 2, 2):
            quadrant.last_depth = after[axis] if sign > 0 else before[axis]
            quadrant.visible = Plane(visible, sign * strides[axis], strides[other])
            quadrant.walls = Plane(<uint8_t*>walls_from(&ground, viewer.cell),
                                   sign * wall_strides[axis], wall_strides[other])
            status = scan_quadrant(quadrant, stack, context)
            if status != DONE:
                return status
    return DONE


cdef Status scan_quadrant(Quadrant quadrant, Block* stack, Context* context) noexcept nogil:
    cdef Sector sector
    sector.start, sector.end, sector.depth = Slope(-1, 1), Slope(1, 1), 1
    cdef Sector* waiting
    cdef size_t count = 0
    cdef int32_t first, last, reach
    while True:
        if sector.depth <= quadrant.last_depth:
            reach = reach_at(&quadrant, sector.depth)
            first = max(rounded_up(sector.start, sector.depth), quadrant.first_offset, -reach)
            last = min(-rounded_up(Slope(-sector.end.offset, sector.end.depth), sector.depth),
                       quadrant.last_offset, reach)
            if first <= last:
                waiting = <Sector*>grow(
                    stack, sizeof(Sector) * (<uint64_t>count + (last - first) // 2 + 1))
                if waiting == NULL:
                    return NO_MEMORY
                reveal(&quadrant, sector, first, last)
                count += split(&quadrant, sector, first, last, waiting + count)
                if should_stop(context, 1 + last - first):
                    return INTERRUPTED
        if count == 0:
            return DONE
        count -= 1
        sector = (<Sector*>stack.data)[count]


cdef inline int32_t reach_at(const Quadrant* quadrant, int32_t depth) noexcept nogil:
    """The greatest offset that is in range. Needs `depth` to be in range."""
    cdef int32_t widest = max(quadrant.last_offset, -quadrant.first_offset)
    if quadrant.radius == INFINITY:
        return widest
    cdef double share = min(depth * quadrant.forward_side / quadrant.radius, 1.0)
    return <int32_t>min(
        sqrt((1 - share) * (1 + share)) * quadrant.radius / quadrant.sideways_side, widest)


cdef inline int32_t rounded_up(Slope slope, int32_t depth) noexcept nogil:
    """The offset that is nearest to the slope at that depth; on a tie, the greater."""
    return <int32_t>floor_divide(2 * slope.offset * depth + slope.depth, 2 * slope.depth)


cdef inline void reveal(
    const Quadrant* quadrant, Sector sector, int32_t first, int32_t last
) noexcept nogil:
    """Only the two outer cells can have their centres outside the sector."""
    cdef const uint8_t* walls = quadrant.walls.viewer + sector.depth * quadrant.walls.forward
    cdef uint8_t* visible = quadrant.visible.viewer + sector.depth * quadrant.visible.forward
    cdef Py_ssize_t offset, stride = quadrant.visible.sideways
    cdef bint skips_first = (walls[first * quadrant.walls.sideways] == 0) & (
        first * sector.start.depth < sector.depth * sector.start.offset)
    cdef bint skips_last = (walls[last * quadrant.walls.sideways] == 0) & (
        last * sector.end.depth > sector.depth * sector.end.offset)
    first, last = first + skips_first, last - skips_last
    if stride == 1 and last - first >= 8:
        memset(visible + first, 1, last - first + 1)
    else:
        for offset in range(first, last + 1):
            visible[offset * stride] = 1


cdef inline size_t split(
    const Quadrant* quadrant, Sector sector, int32_t first, int32_t last, Sector* parts
) noexcept nogil:
    """Write a sector for each run of open cells, and count them."""
    cdef const uint8_t* walls = quadrant.walls.viewer + sector.depth * quadrant.walls.forward
    cdef Py_ssize_t start, offset = first, stride = quadrant.walls.sideways
    cdef size_t count = 0
    while True:
        while offset <= last and walls[offset * stride]:
            offset += 1
        if offset > last:
            return count
        start, offset = offset, offset + 1
        while stride == 1 and offset + 7 <= last and load_word(walls + offset) == 0:
            offset += 8
        while offset <= last and not walls[offset * stride]:
            offset += 1
        parts[count].start = edge_before(start, sector.depth) if start > first else sector.start
        parts[count].end = edge_before(offset, sector.depth) if offset <= last else sector.end
        parts[count].depth = sector.depth + 1
        count, offset = count + 1, offset + 1


cdef inline Slope edge_before(int64_t offset, int64_t depth) noexcept nogil:
    return Slope(2 * offset - 1, 2 * depth)
