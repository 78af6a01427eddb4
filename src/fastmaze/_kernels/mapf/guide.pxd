from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.grid cimport Cells, Point, cell_t
from fastmaze._kernels.mapf.graph cimport Graph, moves_t
from fastmaze._kernels.mapf.table cimport Table, grow_table, known_moves, needs_search
from fastmaze._kernels.support.context cimport DONE, Context, Status
from fastmaze._kernels.trees.predecessors cimport Predecessors


cdef enum:
    ANY_GOAL = -1  # the goal of a guide that is a flow

cdef struct Flow:  # the arrays of a `fastmaze.Flow`, over its window
    Predecessors tree
    Point origin
    const double* distances  # NULL if they are whole numbers, which are in `tree.depths`

cdef struct Guide:
    const Flow* flow  # or NULL
    Table table       # empty if there is a flow

cdef moves_t downhill_moves(const Flow* flow, const Graph* graph, cell_t cell) noexcept nogil
cdef bint is_goal_of_flow(const Flow* flow, const Graph* graph, cell_t cell) noexcept nogil

# For each cell of the flow's window: whether the flow leads on to an open cell, but no move of the
# graph goes downhill.
cdef Status find_dead_ends(
    const Flow* flow, const Graph* graph, uint8_t* is_stuck, Context* context
) noexcept nogil

# How the guide rates a move between two cells. Lower is better.
cdef float slope(const Guide* guide, const Graph* graph, cell_t here, cell_t there) noexcept nogil

# For the agents in `chosen`, in that order; -inf with no route. It is quickest when those that
# share a guide are together.
cdef Status measure_distances(
    Guide** guides, const Graph* graph, Cells cells, Cells chosen, double* distances,
    Context* context,
) noexcept nogil


cdef inline bint is_goal(const Guide* guide, const Graph* graph, cell_t cell) noexcept nogil:
    if guide.flow != NULL:
        return is_goal_of_flow(guide.flow, graph, cell)
    return cell == guide.table.goal


cdef inline moves_t guided_moves(
    Guide* guide, const Graph* graph, cell_t cell, Status* status, Context* context
) noexcept nogil:
    """Those that lead closer: none at a goal, with no route, or once `status` is not DONE."""
    if guide.flow != NULL:
        return downhill_moves(guide.flow, graph, cell)
    cdef moves_t moves = known_moves(&guide.table, graph, cell)
    if moves or status[0] != DONE or not needs_search(&guide.table, graph, cell):
        return moves
    status[0] = grow_table(&guide.table, graph, cell, context)
    return known_moves(&guide.table, graph, cell)
