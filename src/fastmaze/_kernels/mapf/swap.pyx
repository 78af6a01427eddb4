# The swap rule, after Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
# Pathfinding" (2023). Pushing cannot change the order of two agents in a corridor. So where it
# would be in vain, the pusher backs out to a junction and draws the other after it; there, the
# other steps aside. Nothing is remembered: each step finds the pattern anew, by playing it out.

from fastmaze._kernels.mapf.graph cimport moves_from, neighbour, two_way_moves
from fastmaze._kernels.mapf.patches cimport MOVES, reverse
from fastmaze._kernels.mapf.step cimport NOBODY, UNDECIDED, closer_moves, goal_of, occupant
from fastmaze._kernels.support.bits cimport lowest_bit


cdef int32_t partner_to_draw_out(Step* step, int32_t agent, int move) noexcept nogil:
    cdef cell_t cell = step.cells.at[agent], ahead = neighbour(step.graph, cell, move)
    cdef int32_t other = occupant(step.graph, ahead)
    if other == NOBODY or step.next_cells[other] != UNDECIDED:
        return NOBODY
    if not two_way_moves(step.graph, cell) >> move & 1:
        return NOBODY  # it could not follow
    if is_push_in_vain(step, agent, other, cell, move) and can_back_out(step, cell, move):
        return other
    return NOBODY


cdef bint is_push_in_vain(
    Step* step, int32_t pusher, int32_t pushed, cell_t cell, int move
) noexcept nogil:
    cdef cell_t ahead = neighbour(step.graph, cell, move)
    cdef int onward
    if goal_of(step, pusher) == goal_of(step, pushed):
        return False  # neither order is better
    while closer_moves(step, pusher, cell) >> move & 1:
        onward = ways_on(step, ahead, moves_from(step.graph, ahead), move)
        if onward == 0:
            return True
        if is_junction(onward) or not may_look_on(step):
            return False
        move = lowest_bit(onward)
        cell, ahead = ahead, neighbour(step.graph, ahead, move)
    return cell == goal_of(step, pusher) and closer_moves(step, pushed, ahead) == 1 << reverse(move)


cdef inline bint can_back_out(Step* step, cell_t start, int forward) noexcept nogil:
    """Whether there is a junction at `start`, or behind it."""
    cdef cell_t cell = start
    cdef int onward, move = reverse(forward)
    while may_look_on(step):
        onward = ways_on(step, cell, two_way_moves(step.graph, cell), move)
        if onward == 0 or is_junction(onward):
            return onward != 0
        move = lowest_bit(onward)
        cell = neighbour(step.graph, cell, move)
        if cell == start:  # a ring
            break
    return False


cdef inline int ways_on(const Step* step, cell_t cell, int moves, int came_by) noexcept nogil:
    """Those of `moves` that lead neither back nor into a niche where someone has come to stay."""
    cdef cell_t niche
    cdef int32_t resident
    cdef int move, niches = 0
    moves &= ~(1 << reverse(came_by))
    for move in range(MOVES):
        niche = neighbour(step.graph, cell, move)
        niches |= (moves_from(step.graph, niche) & ~(1 << reverse(move)) == 0) << move
    niches &= moves
    while niches:
        move, niches = lowest_bit(niches), niches & (niches - 1)
        niche = neighbour(step.graph, cell, move)
        resident = occupant(step.graph, niche)
        if resident != NOBODY and goal_of(step, resident) == niche:
            moves ^= 1 << move
    return moves


cdef inline bint may_look_on(Step* step) noexcept nogil:
    step.sight -= 1
    return step.sight >= 0
