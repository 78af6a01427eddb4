# Many lines of sight at once. The segments from one cell to several others, a fan, all lie in the
# convex hull of their ends. That is found by gift wrapping, and read a row at a time.

from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmaze._kernels.domain.costs cimport stored_cost
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.smoothing.sight cimport exits_from, may_go_on, walls_from


cdef enum Side:
    LEFT = -1
    RIGHT = 1

cdef struct Edge:  # of the hull, on the way down one side
    int32_t row, col  # where it ends
    double slope      # columns for each row


cdef bint is_clear(Ground* ground, const Fan* fan, double most_cost) noexcept nogil:
    cdef Edge left = top_edge(fan, LEFT), right = top_edge(fan, RIGHT)
    cdef int32_t first, count, row = left.row
    while row <= left.row:
        first = outermost_col(ground, fan, &left, LEFT, row)
        count = outermost_col(ground, fan, &right, RIGHT, row) - first + 1
        if not is_clear_run(ground, Point(row, first), count, most_cost):
            return False
        row += 1
    return True


cdef inline bint is_clear_run(
    Ground* ground, Point first, int32_t count, double most_cost
) noexcept nogil:
    cdef const uint8_t* walls = walls_from(ground, first)
    cdef int32_t i, side
    cdef cell_t cell = first.row * ground.width + first.col
    cdef uint8_t any_wall = 0
    for i in range(count):
        any_wall |= walls[i]
    for i in range(count if ground.exits.data != NULL else 0):
        for side in range(4):
            any_wall |= not exits_from(ground, Point(first.row, first.col + i))[
                ground.straight_moves[side]]
    if most_cost < ground.costs.most:
        for i in range(count):
            if stored_cost(ground.costs.data, ground.costs.type, cell + i) > most_cost:
                return False
    return may_go_on(ground, count) and not any_wall


cdef inline int32_t outermost_col(
    Ground* ground, const Fan* fan, Edge* edge, Side side, int32_t row
) noexcept nogil:
    """Of the cells in `row` that the hull touches. Moves `edge` on, so ask for each row in turn."""
    cdef double col = edge.col - edge.slope * (edge.row - row), above = -side * edge.slope
    if row == edge.row:
        edge[0] = edge_below(fan, Point(edge.row, edge.col), side)
        may_go_on(ground, fan.count)
    cdef double bulge = max(0.0, above, side * edge.slope) / 2  # within half a row
    return <int32_t>(col + 0.5 + side * (bulge + 1e-5))  # so that a bare touch survives rounding


cdef inline Edge top_edge(const Fan* fan, Side side) noexcept nogil:
    """One of no length, at the hull's top corner."""
    cdef Point point, top = fan.eye[0]
    cdef size_t i
    for i in range(fan.count):
        point = fan.ends[i]
        if point.row < top.row or (point.row == top.row and side * (point.col - top.col) > 0):
            top = point
    return Edge(top.row, top.col, 0)


cdef inline Edge edge_below(const Fan* fan, Point corner, Side side) noexcept nogil:
    """One step of gift wrapping. At the bottom, the edge ends where it starts."""
    cdef Point point, end = fan.eye[0] if fan.eye.row > corner.row else corner
    cdef int64_t outward
    cdef size_t i
    for i in range(fan.count):
        point = fan.ends[i]
        outward = side * (<int64_t>(point.col - corner.col) * (end.row - corner.row)
                          - <int64_t>(end.col - corner.col) * (point.row - corner.row))
        if point.row > corner.row and (outward > 0 or (outward == 0 and point.row > end.row)):
            end = point
    return Edge(end.row, end.col, <double>(end.col - corner.col) / max(end.row - corner.row, 1))
