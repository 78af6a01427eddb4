# What tells an agent its way: the table of one goal, or a flow that the caller has made. PIBT asks
# a guide three things: whether a cell is a goal, which moves lead closer, and which of two moves
# is the better. A flow may have been made under other rules, so its next step is only advice.

from libc.float cimport FLT_MAX
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t

from fastmaze._kernels.domain.grid cimport COL, ROW, Vector, in_first_layer
from fastmaze._kernels.domain.query cimport gaps_between
from fastmaze._kernels.mapf.graph cimport neighbour, point_of
from fastmaze._kernels.mapf.table cimport count_steps, forget_steps
from fastmaze._kernels.support.context cimport INTERRUPTED, should_stop
from fastmaze._kernels.trees.predecessors cimport NOWHERE, follow


cdef inline cell_t in_window(const Flow* flow, const Graph* graph, cell_t cell) noexcept nogil:
    if flow.tree.count == graph.size:
        return cell
    cdef Point point = point_of(graph, cell)
    cdef int32_t row = point.row - flow.origin.row, col = point.col - flow.origin.col
    if 0 <= row < flow.tree.grid.shape[ROW] and 0 <= col < flow.tree.grid.shape[COL]:
        return row * flow.tree.grid.shape[COL] + col
    return NOWHERE


cdef inline double height(const Flow* flow, cell_t inside) noexcept nogil:
    """The distance of a cell of the window, or infinity."""
    if inside == NOWHERE:
        return INFINITY
    if flow.distances != NULL:
        return flow.distances[inside]
    return <double>flow.tree.depths[inside] if flow.tree.depths[inside] >= 0 else INFINITY


cdef inline cell_t next_step(const Flow* flow, cell_t inside) noexcept nogil:
    return follow(&flow.tree, inside) if inside != NOWHERE else NOWHERE


cdef bint is_goal_of_flow(const Flow* flow, const Graph* graph, cell_t cell) noexcept nogil:
    cdef cell_t inside = in_window(flow, graph, cell)
    if flow.distances == NULL:
        return height(flow, inside) == 0
    return height(flow, inside) < INFINITY and next_step(flow, inside) == inside


cdef moves_t downhill_moves(const Flow* flow, const Graph* graph, cell_t cell) noexcept nogil:
    cdef cell_t there, here = in_window(flow, graph, cell), advised = NOWHERE
    cdef double distance = height(flow, here)
    if flow.distances != NULL or distance == INFINITY:
        advised = next_step(flow, here)  # where cells cost 0, nothing else shows the way
        if advised == NOWHERE:
            # A closed cell is often blocked in the flow too, and its agent must be able to leave.
            if not graph.closed[cell]:
                return 0
        elif advised == here:  # a goal
            return 0
    cdef moves_t moves = 0
    cdef int move
    for move in range(graph.move_count):
        there = in_window(flow, graph, neighbour(graph, cell, move))
        moves |= <moves_t>(
            (height(flow, there) < distance) | (there == advised) & (advised != NOWHERE)) << move
    return moves


cdef inline cell_t on_graph(const Flow* flow, const Graph* graph, cell_t inside) noexcept nogil:
    cdef int32_t cols = flow.tree.grid.shape[COL]
    return (flow.origin.row + inside // cols) * graph.cols + flow.origin.col + inside % cols


cdef Status find_dead_ends(
    const Flow* flow, const Graph* graph, uint8_t* is_stuck, Context* context
) noexcept nogil:
    cdef const char* walls = graph.terrain.walls.data
    cdef cell_t inside, cell, onward
    for inside in range(<cell_t>flow.tree.count):
        cell, is_stuck[inside] = on_graph(flow, graph, inside), False
        if height(flow, inside) < INFINITY and not (
                walls[cell] or downhill_moves(flow, graph, cell)):
            onward = next_step(flow, inside)
            is_stuck[inside] = (
                onward not in (inside, NOWHERE) and not walls[on_graph(flow, graph, onward)])
        if should_stop(context, graph.move_count):
            return INTERRUPTED
    return DONE


cdef float slope(const Guide* guide, const Graph* graph, cell_t here, cell_t there) noexcept nogil:
    cdef const Flow* flow = guide.flow
    if flow == NULL:  # many routes have the fewest steps; the straight one looks best
        return <float>(squared_gap(graph, there, guide.table.goal)
                       - squared_gap(graph, here, guide.table.goal))
    here, there = in_window(flow, graph, here), in_window(flow, graph, there)
    if flow.distances != NULL and there != NOWHERE and there == next_step(flow, here):
        return -INFINITY  # a lower cell may cost more to enter
    cdef double rise = height(flow, there)
    if height(flow, here) < INFINITY:
        rise -= height(flow, here)
    return <float>max(rise, -FLT_MAX) if rise < FLT_MAX else FLT_MAX


cdef inline int64_t squared_gap(const Graph* graph, cell_t cell, cell_t other) noexcept nogil:
    cdef Point here = point_of(graph, cell), there = point_of(graph, other)
    cdef Vector gaps = gaps_between(
        graph.terrain, in_first_layer(here.row, here.col), in_first_layer(there.row, there.col))
    return <int64_t>gaps.on[ROW] * gaps.on[ROW] + <int64_t>gaps.on[COL] * gaps.on[COL]


cdef Status measure_distances(
    Guide** guides, const Graph* graph, Cells cells, Cells chosen, double* distances,
    Context* context,
) noexcept nogil:
    cdef Status status = DONE
    cdef size_t i, cached = 0  # the agents from this one on have left counts in `depths`
    cdef Guide* guide = NULL
    cdef bint is_new
    cdef cell_t cell
    for i in range(chosen.count):
        cell = cells.at[chosen.at[i]]
        is_new = guides[chosen.at[i]].table.closer == NULL
        if guides[chosen.at[i]] != guide or (  # a search needs `depths` too
                guide.flow == NULL and needs_search(&guide.table, graph, cell)):
            forget_counts(guide, graph, cells, Cells(chosen.at + cached, i - cached))
            guide, cached = guides[chosen.at[i]], i
        if not guided_moves(guide, graph, cell, &status, context):
            distances[i] = 0 if is_goal(guide, graph, cell) else -INFINITY
        elif guide.flow != NULL:
            distances[i] = height(guide.flow, in_window(guide.flow, graph, cell))
        elif is_new:
            distances[i] = guide.table.distance
        else:
            distances[i] = count_steps(&guide.table, graph, cell, INT32_MAX)
        if status == DONE and should_stop(context, 16):
            status = INTERRUPTED
        if status != DONE or i + 1 == chosen.count:
            forget_counts(guide, graph, cells, Cells(chosen.at + cached, i + 1 - cached))
            break
    return status


cdef inline void forget_counts(
    const Guide* guide, const Graph* graph, Cells cells, Cells agents
) noexcept nogil:
    cdef int32_t agent
    for agent in agents.at[:agents.count]:
        forget_steps(&guide.table, graph, cells.at[agent])
