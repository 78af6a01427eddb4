# Dijkstra's algorithm a bucket at a time, in three loops without unpredictable branches.
#
# A bucket's cells are expanded in any order, and one whose distance then improves is expanded
# again. So the result is exact for any width of bucket; if too many cells repeat, the heap takes
# over. A route is searched from both ends at once: each cell belongs to the nearer end, and the
# route crosses the border between the two by its cheapest move.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.buckets.prices cimport Prices, bucket_width
from fastmaze._kernels.buckets.queue cimport (
    BLOCK_SLOTS, NO_BLOCK, BucketQueue, Chain, drop_first_block, first_block_size, open_queue, push,
    take_bucket,
)
from fastmaze._kernels.general.board cimport FRINGE, QUEUED, SEEN, steps_from
from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, NO_COSTS, CostType, stored_cost,
)
from fastmaze._kernels.model.grid cimport Cells, cell_count
from fastmaze._kernels.model.query cimport Query, wraps
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport CHUNK, should_stop, should_stop_at
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport OFFERS, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, Status,
)


cdef enum:
    FROM_START = 64  # board flags; each end's number is `state // FROM_GOAL`
    FROM_GOAL = 128
    SPARE_REPEATS = 4096  # beyond one for each cell; so a hard patch at the start is no verdict

cdef struct Visit:
    double total
    int32_t cell, end

cdef struct Offer:
    double total
    int32_t cell
    int32_t parent  # its complement, if the offer comes from the goal's end

cdef struct Crossing:
    double total
    int32_t cells[2]  # on each end's side

cdef struct Buckets:
    const Query* query
    uint8_t* states
    Tree* tree
    bint from_both_ends
    double bound            # no farther cell need be expanded
    double farthest[2]      # the greatest distance that each end has offered
    Crossing crossing
    size_t ready_from, ready_to  # the cells whose totals have been set: infinite, or -1 on a wall
    size_t span             # the most that a move adds to a cell
    size_t expansions
    Offer* offers
    size_t visit_count, offer_count
    Prices prices[2]
    Visit visits[BLOCK_SLOTS]
    BucketQueue queue


cdef inline Status open_buckets(
    Buckets* search, const Query* query, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Needs `search.prices[0]`, and the tree's parents and totals."""
    cdef size_t move, move_count = query.terrain.table.count
    cdef const int32_t* steps = search.prices[0].board.steps
    search.query, search.tree, search.states = query, tree, search.prices[0].board.states
    search.from_both_ends, search.bound = query.goals.count > 0, query.limit
    search.farthest[0] = search.farthest[1] = 0
    search.crossing.total = INFINITY
    search.ready_from = search.ready_to = query.sources.at[0] if query.sources.count else 0
    search.span = 0 if search.from_both_ends and not wraps(&query.terrain) else INT32_MAX
    for move in range(move_count):
        search.span = max(search.span, <size_t>max(steps[move], -steps[move]) if steps[move]
                          else <size_t>INT32_MAX)
    search.expansions = tree.visited = 0
    search.offers = <Offer*>reserve(scratch, OFFERS, BLOCK_SLOTS * move_count * sizeof(Offer))
    open_queue(&search.queue, bucket_width(query), scratch)
    if search.offers == NULL:
        return NO_MEMORY
    return make_ready(search, search.ready_from, search.ready_from, scratch)


cdef inline Status add_ends(
    Buckets* search, Cells cells, const double* initial, int end, Scratch* scratch
) noexcept nogil:
    cdef size_t place
    cdef int32_t cell
    cdef double total
    for place in range(cells.count):
        cell, total = cells.at[place], initial[place] if initial != NULL else 0
        if make_ready(search, cell, cell, scratch) != DONE or should_stop_at(scratch, place):
            return INTERRUPTED
        if total < search.tree.totals[cell] or search.tree.totals[cell] < 0:
            search.tree.totals[cell] = total
            search.offers[0], search.offer_count = Offer(total, cell, cell ^ -end), 1
            if not accept_offers(search):
                return NO_MEMORY
    return DONE


cdef inline Status run_buckets(Buckets* search, Scratch* scratch) noexcept nogil:
    cdef Chain chain
    cdef Status status = DONE
    while status == DONE:
        if not take_bucket(&search.queue, &chain):
            return NO_MEMORY
        if chain.first == NO_BLOCK or (search.from_both_ends and has_finished_route(search)):
            break
        while chain.first != NO_BLOCK and status == DONE:
            if scratch.avx2:
                handle_block_avx2(search, &chain, scratch, &status)
            else:
                handle_block(search, &chain, scratch, &status)
    return status


cdef inline bint has_finished_route(const Buckets* search) noexcept nogil:
    if search.crossing.total < INFINITY:  # both cells of a better one would be nearer than this
        return 2 * search.queue.floor >= search.crossing.total
    return search.queue.floor > min(search.farthest[0], search.farthest[1])  # an end is sealed in


cdef inline for_avx2 handle_block_avx2(
    Buckets* search, Chain* chain, Scratch* scratch, Status* status
) noexcept nogil:
    handle_block(search, chain, scratch, status)


cdef inline inlined handle_block(
    Buckets* search, Chain* chain, Scratch* scratch, Status* status
) noexcept nogil:
    cdef size_t move_count = search.query.terrain.table.count
    cdef CostType type = search.query.terrain.costs.type
    status[0] = list_visits(search, chain, scratch)
    if status[0] != DONE:
        return
    if search.from_both_ends:
        if move_count == 4:
            find_crossings(search, 4)
        else:
            find_crossings(search, move_count)
    if type == BYTE_COSTS:  # a loop compiled for each
        make_offers(search, BYTE_COSTS, move_count)
    elif type == FLOAT_COSTS:
        make_offers(search, FLOAT_COSTS, move_count)
    elif type == DOUBLE_COSTS:
        make_offers(search, DOUBLE_COSTS, move_count)
    else:
        make_offers(search, NO_COSTS, move_count)
    if not accept_offers(search):
        status[0] = NO_MEMORY
    elif search.expansions > 2 * search.tree.visited + SPARE_REPEATS:
        status[0] = GAVE_UP
    elif should_stop(scratch, 4 * move_count * (search.visit_count + 1)):
        status[0] = INTERRUPTED


cdef inline Status list_visits(Buckets* search, Chain* chain, Scratch* scratch) noexcept nogil:
    """Take a block's cells, less those that have been expanded since they were last improved."""
    cdef uint8_t* states = search.states
    cdef const double* totals = search.tree.totals
    cdef Visit* visit = search.visits
    cdef int32_t cell, lowest = INT32_MAX, highest = 0
    cdef uint32_t state, flags = 0, first_visits = 0
    for cell in search.queue.pool[chain.first:chain.first + first_block_size(chain[0])]:
        state = states[cell]
        states[cell] = state & ~QUEUED | SEEN
        visit[0] = Visit(totals[cell], cell, state // FROM_GOAL)
        visit += state & QUEUED != 0
        first_visits += state & SEEN == 0
        flags, lowest, highest = flags | state, min(lowest, cell), max(highest, cell)
    drop_first_block(&search.queue, chain)
    search.visit_count = visit - search.visits
    search.expansions += search.visit_count
    search.tree.visited += first_visits
    return LEFT_WINDOW if flags & FRINGE else make_ready(search, lowest, highest, scratch)


cdef inline Status make_ready(
    Buckets* search, size_t lowest, size_t highest, Scratch* scratch
) noexcept nogil:
    """Set the totals within a move of these cells, unless they have been."""
    cdef size_t first = lowest - min(lowest, search.span)
    cdef size_t end = min(highest + search.span + 1, cell_count(&search.query.terrain.grid))
    cdef Status status = DONE
    if first < search.ready_from:
        status = clear_totals(search, first, search.ready_from, scratch)
        search.ready_from = first
    if end > search.ready_to and status == DONE:
        status = clear_totals(search, search.ready_to, end, scratch)
        search.ready_to = end
    return status


cdef inline Status clear_totals(
    Buckets* search, size_t first, size_t end, Scratch* scratch
) noexcept nogil:
    cdef const uint8_t* states = search.states
    cdef uint64_t* totals = <uint64_t*>search.tree.totals
    cdef size_t cell, part
    while first < end:
        part = min(end - first, <size_t>CHUNK)
        for cell in range(first, first + part):
            # The bits of infinity, or with one more in the right place, those of -1.
            totals[cell] = 0x7FF0000000000000ULL + (<uint64_t>(states[cell] & WALL) << 62)
        first += part
        if should_stop(scratch, part):
            return INTERRUPTED
    return DONE


cdef inline inlined find_crossings(Buckets* search, size_t move_count) noexcept nogil:
    cdef const Visit* visit
    cdef const int32_t* steps
    cdef size_t place, move
    cdef unsigned around
    for place in range(search.visit_count):
        visit = &search.visits[place]
        steps, around = steps_from(&search.prices[visit.end].board, visit.cell), 0
        for move in range(move_count):
            around |= search.states[visit.cell + steps[move]]
        if around & FROM_GOAL >> visit.end:
            cross_from(search, visit, steps)


cdef inline void cross_from(
    Buckets* search, const Visit* visit, const int32_t* steps
) noexcept nogil:
    cdef Crossing* best = &search.crossing
    cdef const void* costs = search.query.terrain.costs.data
    cdef CostType type = search.query.terrain.costs.type
    cdef size_t move
    cdef int32_t other
    cdef double total
    for move in range(search.query.terrain.table.count):
        other = visit.cell + steps[move]
        if search.states[other] & FROM_GOAL >> visit.end:
            total = visit.total + search.tree.totals[other] + price(
                &search.prices[visit.end], move, stored_cost(costs, type, visit.cell),
                stored_cost(costs, type, other))
            # A cell may have changed ends since, and then the same route crosses elsewhere.
            if total < best.total or (total == best.total < INFINITY and not (
                    search.states[best.cells[0]] & FROM_START
                    and search.states[best.cells[1]] & FROM_GOAL)):
                best.total, best.cells[visit.end], best.cells[1 - visit.end] = (
                    total, visit.cell, other)


cdef inline double price(
    const Prices* prices, size_t move, double here, double there
) noexcept nogil:
    return prices.leaving[move] * here - prices.rebates[move] + prices.entering[move] * there


cdef inline inlined make_offers(Buckets* search, CostType type, size_t move_count) noexcept nogil:
    if move_count == 4:  # the usual counts, which the compiler unrolls
        relax(search, type, 4)
    elif move_count == 8:
        relax(search, type, 8)
    else:
        relax(search, type, move_count)


cdef inline inlined relax(Buckets* search, CostType type, size_t move_count) noexcept nogil:
    """Lower the neighbours' totals, and list an offer for each that fell."""
    cdef const void* costs = search.query.terrain.costs.data
    cdef double* totals = search.tree.totals
    cdef Offer* offer = search.offers
    cdef const Prices* prices
    cdef const int32_t* steps
    cdef Visit visit
    cdef size_t place, move
    cdef int32_t other
    cdef double here, total, known
    for place in range(search.visit_count):
        visit = search.visits[place]
        prices = &search.prices[visit.end]
        steps, here = steps_from(&prices.board, visit.cell), stored_cost(costs, type, visit.cell)
        for move in range(move_count):
            other = visit.cell + steps[move]
            total = visit.total + price(prices, move, here, stored_cost(costs, type, other))
            known = totals[other]
            totals[other] = total if total < known else known
            offer[0] = Offer(total, other, visit.cell ^ -visit.end)
            offer += total < known
    search.offer_count = offer - search.offers


cdef inline bint accept_offers(Buckets* search) noexcept nogil:
    """False if memory ran out."""
    cdef uint8_t* states = search.states
    cdef int32_t* parent = search.tree.parent
    cdef Offer offer
    cdef size_t place
    cdef int end
    for place in range(search.offer_count):
        offer = search.offers[place]
        end = offer.parent < 0
        parent[offer.cell] = offer.parent ^ -end
        states[offer.cell] = states[offer.cell] % FROM_START | QUEUED | FROM_START << end
        search.farthest[end] = max(search.farthest[end], offer.total)
        if offer.total <= search.bound and not push(&search.queue, offer.cell, offer.total):
            return False
    return True
