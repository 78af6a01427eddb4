# Settles one step, after Okumura, Machida, Défago and Tamura, "Priority Inheritance with
# Backtracking for Iterative Multi-agent Path Finding" (2022). In order of priority, each agent
# claims the best cell left to it. Whoever stands there must choose next, and if that one finds
# nowhere to go, it stays, and the pusher tries its next best.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.crowd.floor cimport moves_from, neighbour, two_way_moves
from fastmaze._kernels.crowd.patches cimport MOVES, reverse
from fastmaze._kernels.crowd.plan cimport (
    NOBODY, UNDECIDED, Plan, claim, closer_moves, draw, goal_of, has_route, is_claimed, occupant,
    occupy, vacate,
)
from fastmaze._kernels.crowd.swap cimport is_junction, is_push_in_vain, partner_to_draw_out
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport MARKS, STEPS, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef enum:  # a move's rank is a sum of these, and the lowest is tried first
    MOVE_BITS = 3             # the move itself; above it, a random byte
    OCCUPIED = 1 << 10
    IN_THE_WAY = 1 << 11      # of the pusher's next move
    ASIDE = 1 << 12           # not wished for
    WISHED_IN_VAIN = 1 << 13  # see swap.pxd
    ONE_WAY = 1 << 14         # and not wished for, so the way back may be long
    SPENT = 1 << 15           # it cannot be made, or has been tried

cdef enum:
    WAIT = -1  # in place of a move
    # The swap rule may look along the whole map twice, for the first in priority, and then this
    # far for each agent. Without a limit, a full corridor would take its length squared.
    SIGHT_PER_AGENT = 64

cdef struct Choice:  # one link in a chain of pushes
    int32_t agent
    uint32_t ranks[MOVES]


cdef inline Status settle_step(Plan* plan, const int32_t* order, int32_t* new_order) noexcept nogil:
    """Fills `next_cells`. `order` lists the agents by falling priority."""
    cdef size_t count = plan.cells.count
    cdef Choice* chain = <Choice*>reserve(plan.scratch, STEPS, <uint64_t>count * sizeof(Choice))
    plan.wishes = <uint8_t*>reserve(plan.scratch, MARKS, count)
    if chain == NULL or plan.wishes == NULL:
        return NO_MEMORY
    plan.status, plan.sight = DONE, 2 * <int64_t>plan.floor.size + SIGHT_PER_AGENT * <int64_t>count
    cdef int32_t agent
    for agent in range(<int32_t>count):
        plan.wishes[agent] = closer_moves(plan, agent, plan.cells.at[agent])
        plan.next_cells[agent] = UNDECIDED
    occupy(plan.floor, plan.cells)
    for agent in order[:count]:
        if plan.wishes[agent] and plan.next_cells[agent] == UNDECIDED and plan.status == DONE:
            lead(plan, agent, chain)
    vacate(plan.floor, plan.cells)
    vacate(plan.floor, Cells(plan.next_cells, count))
    for agent in range(<int32_t>count):
        if plan.next_cells[agent] == UNDECIDED:
            plan.next_cells[agent] = plan.cells.at[agent]
    reorder(plan, order, new_order)
    return plan.status


cdef inline void reorder(const Plan* plan, const int32_t* order, int32_t* out) noexcept nogil:
    """Priority is the time spent on the way, so those who are not on their way go to the back."""
    cdef int32_t agent
    cdef int32_t* idle = out
    for agent in order[:plan.cells.count]:
        idle += is_on_its_way(plan, agent)
    for agent in order[:plan.cells.count]:
        if is_on_its_way(plan, agent):
            out[0], out = agent, out + 1
        else:
            idle[0], idle = agent, idle + 1


cdef inline bint is_on_its_way(const Plan* plan, int32_t agent) noexcept nogil:
    return plan.wishes[agent] != 0 and plan.next_cells[agent] != goal_of(plan, agent)


cdef inline void lead(Plan* plan, int32_t agent, Choice* chain) noexcept nogil:
    """Settle an agent that nobody has pushed, and all that it pushes."""
    cdef int32_t partner = NOBODY, cell = plan.cells.at[agent]
    cdef int move, wishes = plan.wishes[agent]
    cdef uint32_t best = rank_moves(plan, chain, agent, wishes, 0)
    if best < SPENT and not best & OCCUPIED:  # the usual case
        claim(plan, agent, neighbour(plan.floor, cell, best & MOVE_BITS))
        return
    if best < SPENT:
        partner = partner_to_draw_out(plan, agent, best & MOVE_BITS)
    if partner != NOBODY:
        rank_moves(plan, chain, agent, wishes | two_way_moves(plan.floor, cell), 0)
        for move in range(MOVES):
            chain.ranks[move] |= WISHED_IN_VAIN * (wishes >> move & 1)
    push(plan, chain)
    if partner != NOBODY and plan.next_cells[partner] == UNDECIDED and not is_claimed(plan, cell):
        claim(plan, partner, cell)


cdef inline void push(Plan* plan, Choice* chain) noexcept nogil:
    """Depth first, on a stack of our own, since a chain may hold every agent."""
    cdef Py_ssize_t last = 0
    cdef int32_t agent, cell, other
    cdef int move
    while last >= 0 and plan.status == DONE:
        agent, move = chain[last].agent, take_best_move(plan, chain + last)
        if move == WAIT:
            claim(plan, agent, plan.cells.at[agent])
            last -= 1
            continue
        cell = neighbour(plan.floor, plan.cells.at[agent], move)
        claim(plan, agent, cell)
        other = occupant(plan.floor, cell)
        if other == NOBODY or plan.next_cells[other] != UNDECIDED:
            return
        last += 1
        rank_pushed_moves(plan, chain + last, other, agent, move)
        if should_stop(plan.scratch, 16):
            plan.status = INTERRUPTED


cdef inline uint32_t rank_moves(
    Plan* plan, Choice* choice, int32_t agent, int allowed, int in_the_way
) noexcept nogil:
    """Returns the best rank."""
    cdef int32_t there, here = plan.cells.at[agent]
    cdef int move, aside = ~plan.wishes[agent], one_way = aside & ~two_way_moves(plan.floor, here)
    cdef uint32_t random = draw(plan)
    choice.agent = agent
    for move in range(MOVES):
        there = neighbour(plan.floor, here, move)
        choice.ranks[move] = (
            move | (random >> 8 * move & 255) << 2
            | OCCUPIED * (occupant(plan.floor, there) != NOBODY)
            | IN_THE_WAY * (in_the_way >> move & 1) | ASIDE * (aside >> move & 1)
            | ONE_WAY * (one_way >> move & 1)
            | SPENT * (~allowed >> move & 1 | is_claimed(plan, there)))
    return best_rank(choice)


cdef inline void rank_pushed_moves(
    Plan* plan, Choice* choice, int32_t agent, int32_t pusher, int pushed_by
) noexcept nogil:
    cdef int32_t cell = plan.cells.at[agent]
    cdef int in_the_way = closer_moves(plan, pusher, cell)
    cdef int allowed = moves_from(plan.floor, cell) & ~(1 << reverse(pushed_by))
    cdef uint32_t best = rank_moves(plan, choice, agent, allowed, in_the_way)
    if (best & (IN_THE_WAY | ASIDE | SPENT) == IN_THE_WAY and is_junction(allowed)
            and is_push_in_vain(plan, pusher, agent, cell, best & MOVE_BITS)):
        choice.ranks[best & MOVE_BITS] |= WISHED_IN_VAIN  # let the pusher into the corridor first


cdef inline uint32_t best_rank(const Choice* choice) noexcept nogil:
    return min(min(choice.ranks[0], choice.ranks[1]), min(choice.ranks[2], choice.ranks[3]))


cdef inline int take_best_move(Plan* plan, Choice* choice) noexcept nogil:
    """The best untried one to a cell that nobody has claimed meanwhile, or WAIT."""
    cdef int32_t there, agent = choice.agent
    cdef uint32_t rank = best_rank(choice)
    while rank < SPENT:
        choice.ranks[rank & MOVE_BITS] = SPENT
        there = neighbour(plan.floor, plan.cells.at[agent], rank & MOVE_BITS)
        if not (is_claimed(plan, there) or (rank & ONE_WAY and would_strand(plan, agent, there))):
            return rank & MOVE_BITS
        rank = best_rank(choice)
    return WAIT


cdef inline bint would_strand(Plan* plan, int32_t agent, int32_t cell) noexcept nogil:
    return has_route(plan, agent, plan.cells.at[agent]) and not has_route(plan, agent, cell)
