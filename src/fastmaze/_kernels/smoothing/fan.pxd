# Many lines of sight at once. The segments from one cell, the eye, to several others form a fan.
# It is read a row at a time, from the far end. A row is crossed only by the segments that end in it
# or beyond it, and only the cells between the two outermost of those are read.
#
#   eye \ \                  A convex hull would be simpler, but its edge between two ends can touch
#        \  \ \              a wall that no segment touches.
#         \   \ end
#          end end

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from fastmaze._kernels.domain.costs cimport stored_cost
from fastmaze._kernels.domain.grid cimport Point, cell_t
from fastmaze._kernels.smoothing.sight cimport (
    DOWN, LEFT, RIGHT, UP, Ground, exits_from, floor_divide, may_go_on, walls_from,
)


cdef struct Span:  # of columns, counted from the eye's, with both ends included
    int32_t low, high

cdef struct Fan:
    const Point* eye
    const Point* ends
    size_t count
    Span* spans  # room for one for each row of the ground

cdef struct Cover:  # of a row, or of the border between two
    Span touched  # if only at a corner
    Span entered


cdef inline bint is_clear(Ground* ground, const Fan* fan, double most_cost) noexcept nogil:
    """True only if no segment touches a wall, crosses a closed side, or enters a cell that costs
    more than `most_cost`."""
    return is_clear_half(ground, fan, 1, most_cost) and is_clear_half(ground, fan, -1, most_cost)


cdef inline bint is_clear_half(
    Ground* ground, const Fan* fan, int32_t down, double most_cost
) noexcept nogil:
    """The rows from the eye's on, in one direction. A depth is a count of such rows."""
    cdef Point left = Point(0, 1), right = Point(0, -1)  # the outermost ends, from the eye
    cdef Cover cover, near, far
    cdef Span ends
    cdef int32_t depth, row
    far.touched = far.entered = no_span()
    for depth in range(sort_into_rows(fan, down), -1, -1):
        ends, row = fan.spans[depth], fan.eye.row + down * depth
        if depth == 0:
            near.touched = near.entered = Span(0, 0)
        else:
            if ends.low <= ends.high:
                if <int64_t>ends.low * left.row < <int64_t>left.col * depth:
                    left = Point(depth, ends.low)
                if <int64_t>ends.high * right.row > <int64_t>right.col * depth:
                    right = Point(depth, ends.high)
            near = cover_of_border(left, right, depth)
        cover.touched = joined(joined(near.touched, far.touched), ends)
        cover.entered = joined(joined(near.entered, far.entered), ends)
        if not may_go_on(ground, 1 + cover.touched.high - cover.touched.low):
            return False
        if has_wall(ground, Point(row, fan.eye.col), cover.touched):
            return False
        if most_cost < ground.costs.most and costs_more(
                ground, Point(row, fan.eye.col), cover.entered, most_cost):
            return False
        if ground.exits.data != NULL and has_closed_side(
                ground, Point(row, fan.eye.col), cover.touched, far.touched, down):
            return False
        far = near
    return True


cdef inline int32_t sort_into_rows(const Fan* fan, int32_t down) noexcept nogil:
    """Give each depth the span of its ends. Returns the greatest depth, or -1 if none has any."""
    cdef int32_t depth, col, deepest = -1
    cdef size_t i
    for i in range(fan.count):
        depth, col = down * (fan.ends[i].row - fan.eye.row), fan.ends[i].col - fan.eye.col
        while deepest < depth:
            deepest += 1
            fan.spans[deepest] = no_span()
        if depth >= 0:
            fan.spans[depth] = joined(fan.spans[depth], Span(col, col))
    return deepest


cdef inline Cover cover_of_border(Point left, Point right, int32_t depth) noexcept nogil:
    """Where the segments pass from the row before `depth` into that row."""
    cdef Cover cover
    cdef bint at_corner
    cover.touched.high = last_col(right, depth, &at_corner)
    cover.entered.high = cover.touched.high - at_corner
    cover.touched.low = -last_col(Point(left.row, -left.col), depth, &at_corner)
    cover.entered.low = cover.touched.low + at_corner
    return cover


cdef inline int32_t last_col(Point end, int32_t depth, bint* at_corner) noexcept nogil:
    """The crossing of the segment to `end`, rounded to a column, with a half rounded up."""
    cdef int64_t above = end.col * (2 * <int64_t>depth - 1) + end.row, below = 2 * <int64_t>end.row
    at_corner[0] = above % below == 0
    return <int32_t>floor_divide(above, below)


cdef inline bint has_wall(const Ground* ground, Point middle, Span span) noexcept nogil:
    cdef const uint8_t* walls = walls_from(ground, Point(middle.row, middle.col + span.low))
    cdef uint8_t any_wall = 0
    cdef int32_t i
    for i in range(span.high - span.low + 1):
        any_wall |= walls[i]
    return any_wall != 0


cdef inline bint costs_more(
    const Ground* ground, Point middle, Span span, double most_cost
) noexcept nogil:
    cdef cell_t cell = middle.row * ground.width + middle.col
    cdef int32_t col
    for col in range(span.low, span.high + 1):
        if stored_cost(ground.costs.data, ground.costs.type, cell + col) > most_cost:
            return True
    return False


cdef inline bint has_closed_side(
    const Ground* ground, Point middle, Span span, Span leaving, int32_t down
) noexcept nogil:
    """Segments cross the sides inside `span` away from the eye, and go on from `leaving`."""
    cdef const uint8_t* exits
    cdef int32_t col
    for col in range(span.low, span.high + 1):
        exits = exits_from(ground, Point(middle.row, middle.col + col))
        if (0 <= col < span.high and not exits[ground.straight_moves[RIGHT]]
                or span.low < col <= 0 and not exits[ground.straight_moves[LEFT]]
                or leaving.low <= col <= leaving.high
                and not exits[ground.straight_moves[DOWN if down > 0 else UP]]):
            return True
    return False


cdef inline Span no_span() noexcept nogil:
    return Span(INT32_MAX, -INT32_MAX)


cdef inline Span joined(Span first, Span second) noexcept nogil:
    return Span(min(first.low, second.low), max(first.high, second.high))
