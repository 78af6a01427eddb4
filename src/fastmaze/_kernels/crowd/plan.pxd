# One step in the making: where the agents stand, where they want to go, and what is settled.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.crowd.floor cimport Floor
from fastmaze._kernels.crowd.table cimport Table, grow_table, known_moves
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, Status


cdef enum:
    NOBODY = -1
    UNDECIDED = -1  # in place of a cell
    CLAIMED = 1     # in a spot: someone will stand here next. The other bits are the occupant + 1

cdef struct Plan:
    const Floor* floor
    Cells cells          # of each agent
    Table** tables       # of each agent's goal
    int32_t* next_cells
    uint8_t* wishes      # each agent's moves that lead closer; none at its goal, or with no route
    uint64_t random
    int64_t sight        # how many more cells of corridor the swap rule may look along
    Status status        # once not DONE, the plan is worthless
    Scratch* scratch


cdef inline int32_t occupant(const Floor* floor, int32_t cell) noexcept nogil:
    return <int32_t>(floor.spots[cell] >> 1) - 1


cdef inline size_t occupy(const Floor* floor, Cells cells) noexcept nogil:
    """Put the agents on their spots, up to the first whose spot is taken; returns how many."""
    cdef size_t agent
    for agent in range(cells.count):
        if floor.spots[cells.at[agent]]:
            return agent
        floor.spots[cells.at[agent]] = <uint32_t>(agent + 1) << 1
    return cells.count


cdef inline void vacate(const Floor* floor, Cells cells) noexcept nogil:
    cdef int32_t cell
    for cell in cells.at[:cells.count]:
        if cell != UNDECIDED:
            floor.spots[cell] = 0


cdef inline bint is_claimed(const Plan* plan, int32_t cell) noexcept nogil:
    return plan.floor.spots[cell] & CLAIMED


cdef inline void claim(Plan* plan, int32_t agent, int32_t cell) noexcept nogil:
    plan.next_cells[agent] = cell
    plan.floor.spots[cell] |= CLAIMED


cdef inline int32_t goal_of(const Plan* plan, int32_t agent) noexcept nogil:
    return plan.tables[agent].goal


cdef inline int closer_moves(Plan* plan, int32_t agent, int32_t cell) noexcept nogil:
    """What the agent would wish for if it stood on `cell`."""
    cdef Table* table = plan.tables[agent]
    cdef int moves = known_moves(table, cell)
    if moves or cell == table.goal or table.is_whole or plan.status != DONE:
        return moves
    plan.status = grow_table(table, plan.floor, cell, plan.scratch)
    return known_moves(table, cell)


cdef inline bint has_route(Plan* plan, int32_t agent, int32_t cell) noexcept nogil:
    return cell == goal_of(plan, agent) or closer_moves(plan, agent, cell) != 0


cdef inline uint32_t draw(Plan* plan) noexcept nogil:
    """The high half of a linear congruential generator, with Knuth's constants."""
    plan.random = plan.random * 6364136223846793005ULL + 1442695040888963407ULL
    return plan.random >> 32
