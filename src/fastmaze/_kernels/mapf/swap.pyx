# The swap rule, after Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
# Pathfinding" (2023). Pushing cannot change the order of two agents in a corridor. So where it
# would be in vain, the pusher backs out to a junction and draws the other after it; there, the
# other steps aside. Nothing is remembered: each step finds the pattern anew, by playing it out.

from fastmaze._kernels.mapf.graph cimport can_return, moves_from, neighbour, only, two_way_moves
from fastmaze._kernels.mapf.step cimport NOBODY, UNDECIDED, closer_moves, is_goal_of, occupant
from fastmaze._kernels.support.bits cimport lowest_bit


cdef int32_t partner_to_draw_out(Step* step, int32_t agent, int move) noexcept nogil:
    cdef cell_t cell = step.cells.at[agent], ahead = neighbour(step.graph, cell, move)
    cdef int32_t other = occupant(step.graph, ahead)
    if other == NOBODY or step.next_cells[other] != UNDECIDED:
        return NOBODY
    if not can_return(step.graph, ahead, move):
        return NOBODY  # it could not follow
    if is_push_in_vain(step, agent, other, cell, move) and can_back_out(step, cell, move):
        return other
    return NOBODY


cdef bint is_push_in_vain(
    Step* step, int32_t pusher, int32_t pushed, cell_t cell, int move
) noexcept nogil:
    cdef cell_t ahead = neighbour(step.graph, cell, move)
    cdef moves_t onward
    if step.guides[pusher] == step.guides[pushed]:
        return False  # neither order is better
    while closer_moves(step, pusher, cell) >> move & 1:
        onward = ways_on(step, ahead, moves_from(step.graph, ahead) & ~step.graph.back[move])
        if onward == 0:
            return True
        if is_junction(onward) or not may_look_on(step):
            return False
        move = lowest_bit(onward)
        cell, ahead = ahead, neighbour(step.graph, ahead, move)
    return (is_goal_of(step, pusher, cell) and step.graph.back[move] != 0
            and closer_moves(step, pushed, ahead) == step.graph.back[move])


cdef inline bint can_back_out(Step* step, cell_t start, int forward) noexcept nogil:
    """Whether there is a junction at `start`, or behind it."""
    cdef cell_t cell = start
    cdef moves_t onward, came_from = only(forward)
    cdef int move
    while may_look_on(step):
        onward = ways_on(step, cell, two_way_moves(step.graph, cell) & ~came_from)
        if onward == 0 or is_junction(onward):
            return onward != 0
        move = lowest_bit(onward)
        cell, came_from = neighbour(step.graph, cell, move), step.graph.back[move]
        if cell == start:  # a ring
            break
    return False


cdef inline moves_t ways_on(const Step* step, cell_t cell, moves_t moves) noexcept nogil:
    """Those of `moves` that do not lead into a niche where someone has come to stay."""
    cdef cell_t niche
    cdef int32_t resident
    cdef moves_t niches = 0
    cdef int move
    for move in range(step.graph.move_count):
        niche = neighbour(step.graph, cell, move)
        niches |= <moves_t>(moves_from(step.graph, niche) & ~step.graph.back[move] == 0) << move
    niches &= moves
    while niches:
        move, niches = lowest_bit(niches), niches & (niches - 1)
        niche = neighbour(step.graph, cell, move)
        resident = occupant(step.graph, niche)
        if resident != NOBODY and is_goal_of(step, resident, niche):
            moves ^= only(move)
    return moves


cdef inline bint may_look_on(Step* step) noexcept nogil:
    step.sight -= 1
    return step.sight >= 0
