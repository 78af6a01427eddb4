# A*'s estimate of the cost to the goal. It is never too high, and one move lowers it by no more
# than that move costs, so a cell's distance is final when it leaves the queue.

from libc.stdint cimport int32_t
from libc.stdlib cimport abs

from fastmaze._kernels.query cimport Query, least_cost
from fastmaze._kernels.rules cimport EIGHT, FOUR, Rules, gap, reach
from fastmaze._kernels.types cimport Point, point_at


cdef struct Guide:
    double scale  # the least cost of a move; 0 makes the search Dijkstra's
    Point goal, size
    Rules rules
    Point reach
    int32_t stride  # the most rows plus columns that one move covers


cdef inline void aim(Guide* guide, const Query* query, bint guided) noexcept nogil:
    cdef const Rules* rules = &query.terrain.rules
    cdef size_t move
    cdef Point offset
    guided = guided and query.goals.count == 1
    guide.scale = least_cost(query) if guided else 0
    guide.goal = point_at(&query.terrain.grid, query.goals.at[0] if guided else 0)
    guide.size = Point(query.terrain.grid.rows, query.terrain.grid.cols)
    guide.rules = rules[0]
    guide.reach = reach(rules)
    guide.stride = 1
    for move in range(rules.offset_count):
        offset = rules.offsets[move]
        guide.stride = max(guide.stride, abs(offset.row) + abs(offset.col))


cdef inline double estimate(const Guide* guide, int32_t row, int32_t col) noexcept nogil:
    if guide.scale == 0:
        return 0
    cdef int32_t rows = gap(row, guide.goal.row, guide.size.row, guide.rules.wrap_rows)
    cdef int32_t cols = gap(col, guide.goal.col, guide.size.col, guide.rules.wrap_cols)
    if guide.rules.kind == FOUR:
        return guide.scale * (rows + cols)
    if guide.rules.kind == EIGHT:
        return guide.scale * octile(rows, cols, guide.rules.diagonal)
    return guide.scale * max(
        moves_to_cover(rows, guide.reach.row), moves_to_cover(cols, guide.reach.col),
        moves_to_cover(rows + cols, guide.stride))


cdef inline double octile(int32_t rows, int32_t cols, double diagonal) noexcept nogil:
    return abs(rows - cols) + diagonal * min(rows, cols)


cdef inline int32_t moves_to_cover(int32_t length, int32_t stride) noexcept nogil:
    return (length + stride - 1) // stride
