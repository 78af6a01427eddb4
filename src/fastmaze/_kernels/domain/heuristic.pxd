# A*'s estimate of the cost to the goal. It is consistent: one move lowers it by no more than that
# move costs, so a cell's distance is final when it leaves the queue.
#
# It is a sum over each set of axes: the least gap on those axes, times the table's `norm` for the
# set. That one form gives the Manhattan and octile distances and their kin in 3-D. A link may be a
# short cut from anywhere, so there is no estimate on a map that has one.

from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport COL, LAYER, ROW, Vector, cell_t, coordinates
from fastmaze._kernels.domain.moves cimport MoveTable
from fastmaze._kernels.domain.query cimport Query, Terrain, gaps_between


cdef struct Heuristic:
    const Terrain* terrain
    Vector goal
    double least_cost  # 0 makes the search Dijkstra's


cdef inline Heuristic heuristic_for(const Query* query, bint wanted) noexcept nogil:
    cdef Heuristic heuristic
    wanted = (wanted and query.goals.count == 1 and not query.window.hides_goals
              and query.terrain.table.shortest > 0 and not query.terrain.has_links)
    heuristic.terrain = &query.terrain
    heuristic.goal = coordinates(&query.terrain.grid, query.goals.at[0] if wanted else 0)
    heuristic.least_cost = query.least_cost if wanted else 0
    return heuristic


cdef inline double estimate(const Heuristic* heuristic, cell_t cell) noexcept nogil:
    if heuristic.least_cost == 0:
        return 0
    return heuristic.least_cost * least_length(heuristic.terrain.table, gaps_between(
        heuristic.terrain, coordinates(&heuristic.terrain.grid, cell), heuristic.goal))


cdef inline double least_length(const MoveTable* table, Vector gaps) noexcept nogil:
    cdef const double* norm = <const double*>table.norm
    cdef int32_t layers = gaps.on[LAYER], rows = gaps.on[ROW], cols = gaps.on[COL]
    cdef double length = norm[0b001] * cols + norm[0b010] * rows + norm[0b011] * min(rows, cols)
    if layers:
        length += (norm[0b100] * layers + norm[0b101] * min(layers, cols)
                   + norm[0b110] * min(layers, rows) + norm[0b111] * min(layers, rows, cols))
    return length
