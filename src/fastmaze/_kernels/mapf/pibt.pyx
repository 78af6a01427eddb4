# PIBT settles one step: Okumura, Machida, Défago and Tamura, "Priority Inheritance with
# Backtracking for Iterative Multi-agent Path Finding" (2022). In order of priority, each agent
# claims the best cell left to it. Whoever stands there must choose next, and if that one finds
# nowhere to go, it stays, and the pusher tries its next best.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport moves_from, neighbour, two_way_moves
from fastmaze._kernels.mapf.patches cimport MOVES, reverse
from fastmaze._kernels.mapf.step cimport (
    NOBODY, UNDECIDED, claim, closer_moves, draw, goal_of, has_route, is_claimed, occupant, occupy,
    vacate,
)
from fastmaze._kernels.mapf.swap cimport is_junction, is_push_in_vain, partner_to_draw_out
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop


cdef enum:  # a move's rank is a sum of these, and the lowest is tried first
    MOVE_BITS = 3             # the move itself; above it, a random byte
    OCCUPIED = 1 << 10
    IN_THE_WAY = 1 << 11      # of the pusher's next move
    ASIDE = 1 << 12           # not preferred for
    PREFERRED_IN_VAIN = 1 << 13  # see swap.pyx
    ONE_WAY = 1 << 14         # and not preferred for, so the way back may be long
    SPENT = 1 << 15           # it cannot be made, or has been tried

cdef enum:
    WAIT = -1  # in number of a move
    # The swap rule may look along the whole map twice, for the first in priority, and then this
    # far for each agent. Without a limit, a full corridor would take its length squared.
    SIGHT_PER_AGENT = 64

cdef struct Choice:  # one link in a chain of pushes
    int32_t agent
    uint32_t ranks[MOVES]


cdef Status settle_step(Step* step, const int32_t* order, int32_t* new_order) noexcept nogil:
    cdef size_t count = step.cells.count
    cdef Choice* chain = <Choice*>allocate(&step.context.arena, <uint64_t>count * sizeof(Choice))
    step.preferences = <uint8_t*>allocate(&step.context.arena, count)
    if chain == NULL or step.preferences == NULL:
        return NO_MEMORY
    step.status, step.sight = DONE, 2 * <int64_t>step.graph.size + SIGHT_PER_AGENT * <int64_t>count
    cdef int32_t agent
    for agent in range(<int32_t>count):
        step.preferences[agent] = closer_moves(step, agent, step.cells.at[agent])
        step.next_cells[agent] = UNDECIDED
    occupy(step.graph, step.cells)
    for agent in order[:count]:
        if step.preferences[agent] and step.next_cells[agent] == UNDECIDED and step.status == DONE:
            lead(step, agent, chain)
    vacate(step.graph, step.cells)
    vacate(step.graph, Cells(step.next_cells, count))
    for agent in range(<int32_t>count):
        if step.next_cells[agent] == UNDECIDED:
            step.next_cells[agent] = step.cells.at[agent]
    reorder(step, order, new_order)
    return step.status


cdef inline void reorder(const Step* step, const int32_t* order, int32_t* out) noexcept nogil:
    """Priority is the time spent on the way, so those who are not on their way go to the back."""
    cdef int32_t agent
    cdef int32_t* idle = out
    for agent in order[:step.cells.count]:
        idle += is_on_its_way(step, agent)
    for agent in order[:step.cells.count]:
        if is_on_its_way(step, agent):
            out[0], out = agent, out + 1
        else:
            idle[0], idle = agent, idle + 1


cdef inline bint is_on_its_way(const Step* step, int32_t agent) noexcept nogil:
    return step.preferences[agent] != 0 and step.next_cells[agent] != goal_of(step, agent)


cdef inline void lead(Step* step, int32_t agent, Choice* chain) noexcept nogil:
    """Settle an agent that nobody has pushed, and all that it pushes."""
    cdef int32_t partner = NOBODY
    cdef cell_t cell = step.cells.at[agent]
    cdef int move, preferences = step.preferences[agent]
    cdef uint32_t best = rank_moves(step, chain, agent, preferences, 0)
    if best < SPENT and not best & OCCUPIED:  # the usual case
        claim(step, agent, neighbour(step.graph, cell, best & MOVE_BITS))
        return
    if best < SPENT:
        partner = partner_to_draw_out(step, agent, best & MOVE_BITS)
    if partner != NOBODY:
        rank_moves(step, chain, agent, preferences | two_way_moves(step.graph, cell), 0)
        for move in range(MOVES):
            chain.ranks[move] |= PREFERRED_IN_VAIN * (preferences >> move & 1)
    push(step, chain)
    if partner != NOBODY and step.next_cells[partner] == UNDECIDED and not is_claimed(step, cell):
        claim(step, partner, cell)


cdef inline void push(Step* step, Choice* chain) noexcept nogil:
    """Depth first, on a stack of our own, since a chain may hold every agent."""
    cdef Py_ssize_t last = 0
    cdef int32_t agent, other
    cdef cell_t cell
    cdef int move
    while last >= 0 and step.status == DONE:
        agent, move = chain[last].agent, take_best_move(step, chain + last)
        if move == WAIT:
            claim(step, agent, step.cells.at[agent])
            last -= 1
            continue
        cell = neighbour(step.graph, step.cells.at[agent], move)
        claim(step, agent, cell)
        other = occupant(step.graph, cell)
        if other == NOBODY or step.next_cells[other] != UNDECIDED:
            return
        last += 1
        rank_pushed_moves(step, chain + last, other, agent, move)
        if should_stop(step.context, 16):
            step.status = INTERRUPTED


cdef inline uint32_t rank_moves(
    Step* step, Choice* choice, int32_t agent, int allowed, int in_the_way
) noexcept nogil:
    """Returns the best rank."""
    cdef cell_t there, here = step.cells.at[agent]
    cdef int move, aside = ~step.preferences[agent]
    cdef int one_way = aside & ~two_way_moves(step.graph, here)
    cdef uint32_t random = draw(step)
    choice.agent = agent
    for move in range(MOVES):
        there = neighbour(step.graph, here, move)
        choice.ranks[move] = (
            move | (random >> 8 * move & 255) << 2
            | OCCUPIED * (occupant(step.graph, there) != NOBODY)
            | IN_THE_WAY * (in_the_way >> move & 1) | ASIDE * (aside >> move & 1)
            | ONE_WAY * (one_way >> move & 1)
            | SPENT * (~allowed >> move & 1 | is_claimed(step, there)))
    return best_rank(choice)


cdef inline void rank_pushed_moves(
    Step* step, Choice* choice, int32_t agent, int32_t pusher, int pushed_by
) noexcept nogil:
    cdef cell_t cell = step.cells.at[agent]
    cdef int in_the_way = closer_moves(step, pusher, cell)
    cdef int allowed = moves_from(step.graph, cell) & ~(1 << reverse(pushed_by))
    cdef uint32_t best = rank_moves(step, choice, agent, allowed, in_the_way)
    if (best & (IN_THE_WAY | ASIDE | SPENT) == IN_THE_WAY and is_junction(allowed)
            and is_push_in_vain(step, pusher, agent, cell, best & MOVE_BITS)):
        choice.ranks[best & MOVE_BITS] |= PREFERRED_IN_VAIN  # let the pusher go in first


cdef inline uint32_t best_rank(const Choice* choice) noexcept nogil:
    return min(min(choice.ranks[0], choice.ranks[1]), min(choice.ranks[2], choice.ranks[3]))


cdef inline int take_best_move(Step* step, Choice* choice) noexcept nogil:
    """The best untried one to a cell that nobody has claimed meanwhile, or WAIT."""
    cdef cell_t there
    cdef int32_t agent = choice.agent
    cdef uint32_t rank = best_rank(choice)
    while rank < SPENT:
        choice.ranks[rank & MOVE_BITS] = SPENT
        there = neighbour(step.graph, step.cells.at[agent], rank & MOVE_BITS)
        if not (is_claimed(step, there) or (rank & ONE_WAY and would_strand(step, agent, there))):
            return rank & MOVE_BITS
        rank = best_rank(choice)
    return WAIT


cdef inline bint would_strand(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    return has_route(step, agent, step.cells.at[agent]) and not has_route(step, agent, cell)
