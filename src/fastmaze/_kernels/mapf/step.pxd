# One step in the making: the agents' configuration, their preferences, and what is settled.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.table cimport Table, grow_table, known_moves
from fastmaze._kernels.support.context cimport DONE, Context, Status


cdef enum:
    NOBODY = -1
    UNDECIDED = -1  # in number of a cell
    CLAIMED = 1     # in a spot: someone will stand here next. The other bits are the occupant + 1

cdef struct Step:
    const Graph* graph
    Cells cells          # of each agent
    Table** tables       # of each agent's goal
    cell_t* next_cells
    uint8_t* preferences  # each agent's moves that lead closer; none at its goal or with no route
    uint64_t random
    int64_t sight        # how many more cells of corridor the swap rule may look along
    Status status        # once not DONE, the step is worthless
    Context* context


cdef inline int32_t occupant(const Graph* graph, cell_t cell) noexcept nogil:
    return <int32_t>(graph.occupancy[cell] >> 1) - 1


cdef inline size_t occupy(const Graph* graph, Cells cells) noexcept nogil:
    """Put the agents on their occupancy, up to the first whose spot is taken; returns how many."""
    cdef size_t agent
    for agent in range(cells.count):
        if graph.occupancy[cells.at[agent]]:
            return agent
        graph.occupancy[cells.at[agent]] = <uint32_t>(agent + 1) << 1
    return cells.count


cdef inline void vacate(const Graph* graph, Cells cells) noexcept nogil:
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        if cell != UNDECIDED:
            graph.occupancy[cell] = 0


cdef inline bint is_claimed(const Step* step, cell_t cell) noexcept nogil:
    return step.graph.occupancy[cell] & CLAIMED


cdef inline void claim(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    step.next_cells[agent] = cell
    step.graph.occupancy[cell] |= CLAIMED


cdef inline cell_t goal_of(const Step* step, int32_t agent) noexcept nogil:
    return step.tables[agent].goal


cdef inline int closer_moves(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    """What the agent would prefer for if it stood on `cell`."""
    cdef Table* table = step.tables[agent]
    cdef int moves = known_moves(table, cell)
    if moves or cell == table.goal or table.is_whole or step.status != DONE:
        return moves
    step.status = grow_table(table, step.graph, cell, step.context)
    return known_moves(table, cell)


cdef inline bint has_route(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    return cell == goal_of(step, agent) or closer_moves(step, agent, cell) != 0


cdef inline uint32_t draw(Step* step) noexcept nogil:
    """The high half of a linear congruential generator, with Knuth's constants."""
    step.random = step.random * 6364136223846793005ULL + 1442695040888963407ULL
    return step.random >> 32
