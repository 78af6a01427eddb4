# PIBT settles one step: Okumura, Machida, Défago and Tamura, "Priority Inheritance with
# Backtracking for Iterative Multi-agent Path Finding" (2022). In order of priority, each agent
# claims the best cell left to it. Whoever stands there must choose next, and if that one finds
# nowhere to go, it stays, and the pusher tries its next best.
#
# The swap rule follows Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
# Pathfinding" (2023). Pushing cannot change the order of two agents in a corridor. So where it
# would be in vain, the pusher backs out to a junction and draws the other after it; there, the
# other steps aside. Nothing is remembered: each step finds the pattern anew, by playing it out.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.mapf.graph cimport (
    MOST_MOVES, Graph, can_return, cell_beside, moves_from, moves_t, neighbour, only, point_of,
    two_way_moves,
)
from fastmaze._kernels.mapf.guide cimport Guide, slope
from fastmaze._kernels.mapf.patches cimport STRAIGHTS
from fastmaze._kernels.mapf.step cimport (
    NOBODY, UNDECIDED, WAIT, Constraint, claim, closer_moves, draw, has_route, is_claimed,
    is_goal_of, occupant, occupy, vacate,
)
from fastmaze._kernels.mapf.table cimport known_moves
from fastmaze._kernels.support.bits cimport highest_bit, lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop


cdef extern from *:
    """
    #define FM_BIT(place) (UINT64_C(1) << (place))
    """
    # A move's rank is a sum of these, and the lowest is tried first. Below them are the move
    # itself and a random byte.
    const uint64_t OCCUPIED "FM_BIT(13)"
    const uint64_t SLOPE "FM_BIT(14)"              # times 32 bits; see guide.pxd
    const uint64_t CROWDED "FM_BIT(46)"            # occupied, for an agent that follows no flow
    const uint64_t IN_THE_WAY "FM_BIT(47)"         # of the pusher's next move
    const uint64_t ASIDE "FM_BIT(48)"              # not preferred
    const uint64_t PREFERRED_IN_VAIN "FM_BIT(49)"  # by the swap rule
    const uint64_t ONE_WAY "FM_BIT(50)"            # and not preferred, so the way back may be long
    const uint64_t SPENT "FM_BIT(51)"              # it cannot be made, or has been tried

cdef enum:
    # In one step, the swap rule may look at twice the cells of the map, and this many more for each
    # agent. Without a limit, a full corridor would take a time of its length squared.
    SIGHT_PER_AGENT = 64

cdef struct Chain:  # of pushes. It is a stack of our own, since it may hold every agent
    int32_t* agents
    uint64_t* ranks  # `ranks_each` for each of those: one a move, and at least four


cdef Status settle_step(Step* step, const int32_t* order) noexcept nogil:
    cdef Arena* arena = &step.context.arena
    cdef uint64_t count = step.cells.count
    cdef Chain chain
    step.preferences = <moves_t*>allocate(arena, count * sizeof(moves_t))
    chain.agents = <int32_t*>allocate(arena, count * sizeof(int32_t))
    chain.ranks = <uint64_t*>allocate(arena, count * ranks_each(step.graph) * sizeof(uint64_t))
    if step.preferences == NULL or chain.agents == NULL or chain.ranks == NULL:
        return NO_MEMORY
    step.status, step.sight = DONE, 2 * <int64_t>step.graph.size + SIGHT_PER_AGENT * <int64_t>count
    cdef int32_t agent
    find_preferences(step)
    occupy(step.graph, step.cells)
    meet_constraints(step, chain)
    for agent in order[:count]:
        if step.preferences[agent] and step.next_cells[agent] == UNDECIDED and step.status == DONE:
            if not take_free_move(step, agent):
                lead(step, agent, chain)
    for agent in range(<int32_t>count):
        if step.next_cells[agent] == UNDECIDED:
            step.next_cells[agent] = step.cells.at[agent]
    vacate(step.graph, step.cells)
    vacate(step.graph, Cells(step.next_cells, count))
    return step.status


cdef inline int ranks_each(const Graph* graph) noexcept nogil:
    return max(graph.move_count, <int>STRAIGHTS)


cdef inline void find_preferences(Step* step) noexcept nogil:
    cdef int32_t agent, count = <int32_t>step.cells.count
    for agent in range(count):  # a short loop, so that its cache misses overlap
        step.preferences[agent] = known_moves(
            &step.guides[agent].table, step.graph, step.cells.at[agent])
    for agent in range(count):
        step.next_cells[agent] = UNDECIDED
        if step.preferences[agent] == 0:
            step.preferences[agent] = closer_moves(step, agent, step.cells.at[agent])


cdef void reorder(const Step* step, const int32_t* order, int32_t* new_order) noexcept nogil:
    """Priority is the time spent on the way, so those who are not on their way go to the back."""
    cdef int32_t agent
    cdef size_t i, first = 0, last = step.cells.count
    cdef bint is_idle
    for agent in order[:step.cells.count]:
        is_idle = (step.preferences[agent] == 0) | is_goal_of(step, agent, step.next_cells[agent])
        new_order[first] = new_order[last - 1] = agent  # both are free, and this needs no branch
        first, last = first + (not is_idle), last - is_idle
    last = step.cells.count - 1  # the idle ones were written from the end, so reverse them
    for i in range((step.cells.count - first) // 2):
        new_order[first + i], new_order[last - i] = new_order[last - i], new_order[first + i]


cdef inline cell_t target_of(const Step* step, Constraint constraint) noexcept nogil:
    cdef cell_t cell = step.cells.at[constraint.agent]
    return cell if constraint.move == WAIT else neighbour(step.graph, cell, constraint.move)


cdef inline void meet_constraints(Step* step, Chain chain) noexcept nogil:
    """Their agents move first, and then push whoever stands in their way."""
    cdef Constraint constraint
    cdef cell_t here, there
    cdef int32_t other
    cdef bint is_forbidden
    step.constraints_met = 0
    for constraint in step.constraints[:step.constraint_count]:
        here, there = step.cells.at[constraint.agent], target_of(step, constraint)
        is_forbidden = constraint.move != WAIT and (
            is_bound_for(step, there, here) or crosses(step, here, constraint.move)
            or would_strand(step, constraint.agent, there))
        if is_forbidden or is_claimed(step, there):
            if step.status == DONE:
                step.status = NO_ROUTE
            return
        claim(step, constraint.agent, there)
        step.constraints_met += 1
    for constraint in step.constraints[:step.constraint_count]:
        there = step.next_cells[constraint.agent]
        other = occupant(step.graph, there)
        if other != NOBODY and step.next_cells[other] == UNDECIDED and step.status == DONE:
            chain.agents[0] = other
            rank_pushed_moves(step, chain.ranks, other, constraint.agent, constraint.move)
            push(step, chain)
            if step.next_cells[other] == there and step.status == DONE:
                step.status = NO_ROUTE


cdef inline bint take_free_move(Step* step, int32_t agent) noexcept nogil:
    """The usual case needs no ranks: the four moves, one goal, and an empty cell that is closer."""
    cdef const Graph* graph = step.graph
    if not graph.has_usual_moves or graph.wraps or step.guides[agent].flow != NULL:
        return False
    cdef cell_t there, here = step.cells.at[agent]
    cdef moves_t empty = 0
    cdef int move
    for move in range(STRAIGHTS):
        there = here + (graph.steps[move] & -<int32_t>(step.preferences[agent] >> move & 1))
        empty |= <moves_t>(graph.vertices[there].occupancy == 0) << move
    if empty:  # take the first or the last of them, at random and without a branch
        move = lowest_bit(empty)
        move += (highest_bit(empty) - move) * <int>(draw(&step.random) >> 31)
        claim(step, agent, here + graph.steps[move])
    return empty != 0


cdef void lead(Step* step, int32_t agent, Chain chain) noexcept nogil:
    """Settle an agent that nobody has pushed, and all that it pushes."""
    cdef const Graph* graph = step.graph
    cdef cell_t cell = step.cells.at[agent]
    cdef moves_t preferences = step.preferences[agent]
    cdef uint64_t best = rank_moves(step, chain.ranks, agent, preferences, 0)
    cdef int move, forward = move_of(best)
    if best >= SPENT:
        claim(step, agent, cell)
        return
    if not best & OCCUPIED and not crosses(step, cell, forward):
        claim(step, agent, neighbour(graph, cell, forward))
        return
    cdef int32_t partner = partner_to_draw_out(step, agent, forward)
    if partner != NOBODY:
        rank_moves(step, chain.ranks, agent, preferences | two_way_moves(graph, cell), 0)
        for move in range(graph.move_count):
            chain.ranks[move] |= PREFERRED_IN_VAIN * (preferences >> move & 1)
    chain.agents[0] = agent
    push(step, chain)
    if (partner != NOBODY and step.next_cells[partner] == UNDECIDED and not is_claimed(step, cell)
            and not crosses(step, cell, forward) and not would_strand(step, partner, cell)):
        claim(step, partner, cell)


cdef void push(Step* step, Chain chain) noexcept nogil:
    """Depth first, from the first agent of the chain."""
    cdef Py_ssize_t last = 0, width = ranks_each(step.graph)
    cdef int32_t agent, other
    cdef cell_t cell
    cdef int move
    while last >= 0 and step.status == DONE:
        agent = chain.agents[last]
        move = take_best_move(step, agent, chain.ranks + last * width)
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
        chain.agents[last] = other
        rank_pushed_moves(step, chain.ranks + last * width, other, agent, move)
        if should_stop(step.context, 16):
            step.status = INTERRUPTED


cdef inline int move_of(uint64_t rank) noexcept nogil:
    return rank % MOST_MOVES


cdef inline uint64_t rank_moves(
    Step* step, uint64_t* ranks, int32_t agent, moves_t allowed, moves_t in_the_way
) noexcept nogil:
    """Returns the best rank."""
    cdef const Graph* graph = step.graph
    cdef const Guide* guide = step.guides[agent]
    cdef cell_t there, here = step.cells.at[agent]
    cdef moves_t aside = ~step.preferences[agent]
    # With one goal and the usual moves, all closer moves are equally good.
    cdef bint has_slopes = guide.flow != NULL or not graph.has_usual_moves
    cdef uint64_t rank, best = SPENT, random = step.random
    cdef uint64_t occupied = OCCUPIED if guide.flow != NULL else OCCUPIED | CROWDED
    cdef int move
    ranks[0] = ranks[1] = ranks[2] = ranks[3] = SPENT
    for move in range(STRAIGHTS, graph.move_count):
        ranks[move] = SPENT
    while allowed:
        move, allowed = lowest_bit(allowed), allowed & (allowed - 1)
        there = neighbour(graph, here, move)
        rank = (
            move | (draw(&random) >> 24) * MOST_MOVES | SPENT * is_claimed(step, there)
            | occupied * (occupant(graph, there) != NOBODY) | IN_THE_WAY * (in_the_way >> move & 1)
            | (ASIDE | ONE_WAY * (not can_return(graph, there, move))) * (aside >> move & 1))
        if has_slopes:
            rank |= SLOPE * sortable_bits(slope(guide, graph, here, there))
        ranks[move], best = rank, min(best, rank)
    step.random = random
    return best


cdef inline uint64_t best_rank(const Graph* graph, const uint64_t* ranks) noexcept nogil:
    cdef uint64_t best = min(min(ranks[0], ranks[1]), min(ranks[2], ranks[3]))
    cdef int move
    for move in range(STRAIGHTS, graph.move_count):
        best = min(best, ranks[move])
    return best


cdef inline uint32_t sortable_bits(float value) noexcept nogil:
    """Bits that compare as the values do."""
    cdef uint32_t bits = 0
    memcpy(&bits, &value, sizeof(float))
    return ~bits if bits >> 31 else bits | <uint32_t>1 << 31


cdef inline void rank_pushed_moves(
    Step* step, uint64_t* ranks, int32_t agent, int32_t pusher, int pushed_by
) noexcept nogil:
    cdef cell_t cell = step.cells.at[agent]
    cdef moves_t allowed = moves_from(step.graph, cell) & ~step.graph.back[pushed_by]
    cdef uint64_t best = rank_moves(step, ranks, agent, allowed, closer_moves(step, pusher, cell))
    if (best & (IN_THE_WAY | ASIDE | SPENT) == IN_THE_WAY and is_junction(allowed)
            and is_push_in_vain(step, pusher, agent, cell, move_of(best))):
        ranks[move_of(best)] |= PREFERRED_IN_VAIN  # let the pusher go in first


cdef inline int take_best_move(Step* step, int32_t agent, uint64_t* ranks) noexcept nogil:
    """The best untried one that nobody has ruled out meanwhile, or WAIT."""
    cdef cell_t there, here = step.cells.at[agent]
    cdef uint64_t best, risky = ONE_WAY if step.guides[agent].flow == NULL else ASIDE
    cdef int move
    while True:
        best = best_rank(step.graph, ranks)
        if best >= SPENT:
            return WAIT
        move = move_of(best)
        ranks[move], there = SPENT, neighbour(step.graph, here, move)
        if not (is_claimed(step, there) or crosses(step, here, move)
                or best & risky and would_strand(step, agent, there)):
            return move


cdef inline bint is_bound_for(const Step* step, cell_t cell, cell_t target) noexcept nogil:
    """Whether someone is to move from `cell` to `target`."""
    cdef int32_t agent = occupant(step.graph, cell)
    return agent != NOBODY and step.next_cells[agent] == target


cdef inline bint crosses(const Step* step, cell_t cell, int move) noexcept nogil:
    """Whether the move is a diagonal, and someone is to take the other one of its square."""
    cdef const Graph* graph = step.graph
    if not graph.diagonals & only(move):
        return False
    cdef cell_t one = cell_beside(graph, point_of(graph, cell), graph.offsets[move].row, 0)
    cdef cell_t other = cell_beside(graph, point_of(graph, cell), 0, graph.offsets[move].col)
    return is_bound_for(step, one, other) or is_bound_for(step, other, one)


cdef bint would_strand(Step* step, int32_t agent, cell_t cell) noexcept nogil:
    return has_route(step, agent, step.cells.at[agent]) and not has_route(step, agent, cell)


cdef int32_t partner_to_draw_out(Step* step, int32_t agent, int move) noexcept nogil:
    """Who blocks the agent's best move, if the two must change places and can; or NOBODY."""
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
    """With the pusher on `cell`, and the pushed one a move ahead: whether that one ends up in a
    dead end, or shut in behind the pusher's goal, before it can step aside."""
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


cdef inline bint is_junction(moves_t onward) noexcept nogil:
    return onward & (onward - 1) != 0
