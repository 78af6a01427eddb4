# One step of all agents: their configuration, their preferences, and their claims.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport Graph, moves_t
from fastmaze._kernels.mapf.guide cimport Guide, guided_moves, is_goal
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    NOBODY = -1
    UNDECIDED = -1  # in place of a cell
    WAIT = -1       # in place of a move
    CLAIMED = 1     # in `occupancy`: someone will stand here next. The rest is the occupant + 1

cdef struct Constraint:  # settled before anyone chooses
    int32_t agent, move

cdef struct Step:
    const Graph* graph
    Cells cells            # of each agent
    Guide** guides         # likewise
    const Constraint* constraints
    size_t constraint_count
    size_t constraints_met  # how many of them fit together
    cell_t* next_cells
    moves_t* preferences   # each agent's moves that lead closer; none at its goal or with no route
    uint64_t random
    int64_t sight          # how many more cells of corridor the swap rule may look along
    Status status          # once not DONE, the step is worthless
    Context* context


cdef inline int32_t occupant(const Graph* graph, cell_t cell) noexcept nogil:
    return <int32_t>(graph.vertices[cell].occupancy >> 1) - 1


cdef inline size_t occupy(const Graph* graph, Cells cells) noexcept nogil:
    """Put the agents on their cells, up to the first whose cell is taken; returns how many."""
    cdef size_t agent
    for agent in range(cells.count):
        if graph.vertices[cells.at[agent]].occupancy:
            return agent
        graph.vertices[cells.at[agent]].occupancy = <uint32_t>(agent + 1) << 1
    return cells.count


cdef inline void vacate(const Graph* graph, Cells cells) noexcept nogil:
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        graph.vertices[cell].occupancy = 0


cdef inline bint is_claimed(const Step* step, cell_t cell) noexcept nogil:
    return step.graph.vertices[cell].occupancy & CLAIMED


cdef inline void claim(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    step.next_cells[agent] = cell
    step.graph.vertices[cell].occupancy |= CLAIMED


cdef inline bint is_goal_of(const Step* step, int32_t agent, cell_t cell) noexcept nogil:
    return is_goal(step.guides[agent], step.graph, cell)


cdef inline moves_t closer_moves(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    """What the agent would prefer if it stood on `cell`."""
    return guided_moves(step.guides[agent], step.graph, cell, &step.status, step.context)


cdef inline bint has_route(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    return is_goal_of(step, agent, cell) or closer_moves(step, agent, cell) != 0


cdef inline uint32_t draw(uint64_t* random) noexcept nogil:
    """The high half of a linear congruential generator, with Knuth's constants."""
    random[0] = random[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return random[0] >> 32


cdef inline uint32_t draw_below(uint64_t* random, uint32_t limit) noexcept nogil:
    return <uint64_t>draw(random) * limit >> 32
