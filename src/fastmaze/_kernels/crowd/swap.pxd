# The swap rule, after Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
# Pathfinding" (2023). Pushing cannot change the order of two agents in a corridor. So where it
# would be in vain, the pusher backs out to a junction and draws the other after it; there, the
# other steps aside. Nothing is remembered: each step finds the pattern anew, by playing it out.

from libc.stdint cimport int32_t

from fastmaze._kernels.crowd.floor cimport moves_from, neighbour, two_way_moves
from fastmaze._kernels.crowd.patches cimport MOVES, reverse
from fastmaze._kernels.crowd.plan cimport (
    NOBODY, UNDECIDED, Plan, closer_moves, goal_of, occupant,
)
from fastmaze._kernels.support.bits cimport lowest_bit


cdef inline int32_t partner_to_draw_out(Plan* plan, int32_t agent, int move) noexcept nogil:
    """Who blocks the agent's best move, if the two must change places and can; or NOBODY."""
    cdef int32_t cell = plan.cells.at[agent], ahead = neighbour(plan.floor, cell, move)
    cdef int32_t other = occupant(plan.floor, ahead)
    if other == NOBODY or plan.next_cells[other] != UNDECIDED:
        return NOBODY
    if not two_way_moves(plan.floor, cell) >> move & 1:
        return NOBODY  # it could not follow
    if is_push_in_vain(plan, agent, other, cell, move) and can_back_out(plan, cell, move):
        return other
    return NOBODY


cdef inline bint is_push_in_vain(
    Plan* plan, int32_t pusher, int32_t pushed, int32_t cell, int move
) noexcept nogil:
    """With the pusher on `cell`, and the pushed one a move ahead: whether that one ends up in a
    dead end, or shut in behind the pusher's goal, before it can step aside."""
    cdef int32_t ahead = neighbour(plan.floor, cell, move)
    cdef int onward
    if goal_of(plan, pusher) == goal_of(plan, pushed):
        return False  # neither order is better
    while closer_moves(plan, pusher, cell) >> move & 1:
        onward = ways_on(plan, ahead, moves_from(plan.floor, ahead), move)
        if onward == 0:
            return True
        if is_junction(onward) or not may_look_on(plan):
            return False
        move = lowest_bit(onward)
        cell, ahead = ahead, neighbour(plan.floor, ahead, move)
    return cell == goal_of(plan, pusher) and closer_moves(plan, pushed, ahead) == 1 << reverse(move)


cdef inline bint can_back_out(Plan* plan, int32_t start, int forward) noexcept nogil:
    """Whether there is a junction at `start`, or behind it."""
    cdef int32_t cell = start
    cdef int onward, move = reverse(forward)
    while may_look_on(plan):
        onward = ways_on(plan, cell, two_way_moves(plan.floor, cell), move)
        if onward == 0 or is_junction(onward):
            return onward != 0
        move = lowest_bit(onward)
        cell = neighbour(plan.floor, cell, move)
        if cell == start:  # a ring
            break
    return False


cdef inline int ways_on(const Plan* plan, int32_t cell, int moves, int came_by) noexcept nogil:
    """Those of `moves` that lead neither back nor into a niche where someone has come to stay."""
    cdef int32_t niche, resident
    cdef int move, niches = 0
    moves &= ~(1 << reverse(came_by))
    for move in range(MOVES):
        niche = neighbour(plan.floor, cell, move)
        niches |= (moves_from(plan.floor, niche) & ~(1 << reverse(move)) == 0) << move
    niches &= moves
    while niches:
        move, niches = lowest_bit(niches), niches & (niches - 1)
        niche = neighbour(plan.floor, cell, move)
        resident = occupant(plan.floor, niche)
        if resident != NOBODY and goal_of(plan, resident) == niche:
            moves ^= 1 << move
    return moves


cdef inline bint is_junction(int onward) noexcept nogil:
    return onward & (onward - 1) != 0


cdef inline bint may_look_on(Plan* plan) noexcept nogil:
    plan.sight -= 1
    return plan.sight >= 0
