# Dijkstra's algorithm a bucket at a time, in three loops without unpredictable branches.
#
# A bucket's cells are expanded in any order, and one whose distance then improves is expanded
# again. So the result is exact for any width of bucket; if too many cells repeat, the heap takes
# over. A route is searched from both ends at once: each cell belongs to the nearer end, and the
# route crosses the border between the two by its cheapest move.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.buckets.offers cimport Offerer, Offers, offer_by_moves, offer_by_rows
from fastmaze._kernels.buckets.prices cimport Prices, bucket_width, price
from fastmaze._kernels.buckets.queue cimport (
    BLOCK_SLOTS, NO_BLOCK, BucketQueue, Chain, Ticket, drop_first_block, fingerprint,
    first_block_size, open_queue, push, take_bucket,
)
from fastmaze._kernels.buckets.totals cimport (
    EITHER_END, FROM_GOAL, FROM_START, STRETCH, SURROUNDED, Totals, open_totals, set_stretch,
    surround,
)
from fastmaze._kernels.general.board cimport FRINGE, SEEN, conditional_steps, has_conditions
from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, NO_COSTS, CostType, stored_cost,
)
from fastmaze._kernels.model.grid cimport Cells, Vector, cell_at, cell_count, coordinates, shifted
from fastmaze._kernels.model.query cimport Query, wraps
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport OFFERS, Scratch, reserve
from fastmaze._kernels.support.status cimport (
    DONE, GAVE_UP, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, Status,
)


cdef enum:
    MOST_EXPANSIONS = 8   # of a cell, on average; about what the heap costs on such ground
    SPARE_REPEATS = 4096  # on top of that, so a hard patch at the start is no verdict

cdef struct Visit:
    uint64_t total
    int32_t cell

cdef struct Crossing:
    double total
    int32_t cells[2]  # on the start's side and the goal's

cdef struct Buckets:
    const Query* query
    Tree* tree
    Totals totals
    uint64_t ends       # EITHER_END, or 0 for a search from the sources alone
    double bound        # no farther cell need be expanded
    double farthest[2]  # no offer from that end was greater
    Crossing crossing
    size_t expansions
    Offers offers
    int32_t last_inner  # the last cell that is not at an edge
    Prices prices[2]
    Visit visits[BLOCK_SLOTS]
    BucketQueue queue


cdef inline Status open_buckets(
    Buckets* search, const Query* query, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Needs `search.prices[0]`, and the tree's parents and totals."""
    search.query, search.tree = query, tree
    search.ends, search.bound = EITHER_END if query.goals.count else 0, query.limit
    search.farthest[0] = search.farthest[1] = 0
    search.crossing.total = INFINITY
    search.expansions = tree.visited = 0
    cdef Vector corner = coordinates(&query.terrain.grid, cell_count(&query.terrain.grid) - 1)
    search.last_inner = cell_at(&query.terrain.grid, shifted(corner, query.terrain.table.reach, -1))
    cdef size_t room = BLOCK_SLOTS * query.terrain.table.count + 4
    search.offers.totals = <double*>reserve(scratch, OFFERS, 16 * room)
    open_queue(&search.queue, bucket_width(query), scratch)
    if search.offers.totals == NULL:
        return NO_MEMORY
    search.offers.targets = <uint64_t*>search.offers.totals + room
    return open_totals(&search.totals, &search.prices[0].board, tree.totals,
                       not search.ends or wraps(&query.terrain), scratch)


cdef inline Status add_ends(
    Buckets* search, Cells cells, const double* initial, int end, Scratch* scratch
) noexcept nogil:
    cdef size_t place
    cdef int32_t cell
    cdef uint64_t total
    for place in range(cells.count):
        cell, total = cells.at[place], bits_of(initial[place] if initial != NULL else 0) | end
        set_stretch(&search.totals, cell // STRETCH)
        search.tree.parent[cell] = cell
        if total < search.totals.bits[cell]:
            search.totals.bits[cell] = total
            if value_of(total & ~search.ends) <= search.bound and not push(
                    &search.queue, cell, value_of(total)):
                return NO_MEMORY
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline Status run_buckets(Buckets* search, Scratch* scratch) noexcept nogil:
    cdef size_t visits = 0, move_count = search.query.terrain.table.count
    cdef Chain chain = Chain(NO_BLOCK, NO_BLOCK)
    while True:
        if chain.first == NO_BLOCK:
            if not take_bucket(&search.queue, &chain):
                return NO_MEMORY
            if chain.first == NO_BLOCK or (search.ends and has_finished_route(search)):
                return DONE
        if list_visits(search, &chain, &visits) & FRINGE:
            return LEFT_WINDOW
        if scratch.avx2:
            make_offers_avx2(search, visits)
        else:
            make_offers(search, visits, False)
        if not accept_offers(search):
            return NO_MEMORY
        search.expansions += visits
        if search.expansions > MOST_EXPANSIONS * search.tree.visited + SPARE_REPEATS:
            return GAVE_UP
        if should_stop(scratch, 4 * move_count * (visits + 1)):
            return INTERRUPTED


cdef inline bint has_finished_route(const Buckets* search) noexcept nogil:
    if search.crossing.total < INFINITY:  # both cells of a better one would be nearer than this
        return 2 * search.queue.floor >= search.crossing.total
    return search.queue.floor > min(search.farthest[0], search.farthest[1])  # an end is sealed in


cdef inline uint32_t list_visits(Buckets* search, Chain* chain, size_t* count) noexcept nogil:
    """Take a block's cells, less those improved since they were queued. Returns all their flags."""
    cdef uint8_t* states = search.prices[0].board.states
    cdef const uint8_t* stretches = search.totals.stretches
    cdef const uint64_t* totals = search.totals.bits
    cdef Visit* visit = search.visits
    cdef Ticket ticket
    cdef uint32_t state, flags = 0, first_visits = 0
    for ticket in search.queue.pool[chain.first:chain.first + first_block_size(chain[0])]:
        if stretches[<uint32_t>ticket.cell // STRETCH] != SURROUNDED:
            surround(&search.totals, &search.prices[0].board, ticket.cell // STRETCH)
        state = states[ticket.cell]
        states[ticket.cell] = state | SEEN
        flags, first_visits = flags | state, first_visits + (state & SEEN == 0)
        visit.total, visit.cell = totals[ticket.cell], ticket.cell
        visit += fingerprint(visit.total) == ticket.fingerprint
    drop_first_block(&search.queue, chain)
    count[0] = visit - search.visits
    search.tree.visited += first_visits
    return flags


cdef inline for_avx2 make_offers_avx2(Buckets* search, size_t visits) noexcept nogil:
    make_offers(search, visits, True)


cdef inline inlined make_offers(Buckets* search, size_t visits, bint avx2) noexcept nogil:
    cdef CostType type = search.query.terrain.costs.type
    if type == BYTE_COSTS:  # a loop compiled for each
        list_offers(search, BYTE_COSTS, visits, avx2)
    elif type == FLOAT_COSTS:
        list_offers(search, FLOAT_COSTS, visits, avx2)
    elif type == DOUBLE_COSTS:
        list_offers(search, DOUBLE_COSTS, visits, avx2)
    else:
        list_offers(search, NO_COSTS, visits, avx2)


cdef inline inlined list_offers(
    Buckets* search, CostType type, size_t visits, bint avx2
) noexcept nogil:
    cdef Offers offers = Offers(search.offers.totals, search.offers.targets, 0)
    cdef Offerer cell = Offerer(search.query.terrain.costs.data, search.totals.bits, 0, 0, 0)
    cdef size_t move_count = search.query.terrain.table.count
    cdef const Prices* prices
    cdef const int32_t* steps
    cdef Visit visit
    cdef uint64_t end, around
    for visit in search.visits[:visits]:
        end, around = visit.total & search.ends, 0
        prices = &search.prices[end // FROM_GOAL]
        steps = prices.board.steps
        if has_conditions(&prices.board, visit.cell):
            steps = conditional_steps(&prices.board, visit.cell)
        cell.origin = (2 * <uint64_t>visit.cell + end // FROM_GOAL) << 32 | visit.cell
        cell.so_far = value_of(visit.total ^ end)
        cell.here = stored_cost(cell.costs, type, visit.cell)
        if move_count == 4:  # the usual counts, which the compiler unrolls
            offer_by_moves(cell, type, prices, steps, 4, &offers, &around)
        elif prices.row_count and steps == prices.board.steps and visit.cell < search.last_inner:
            offer_by_rows(cell, type, prices, avx2, &offers)
        elif move_count == 8:
            offer_by_moves(cell, type, prices, steps, 8, &offers, &around)
        else:
            offer_by_moves(cell, type, prices, steps, move_count, &offers, &around)
        if around & (search.ends ^ end):
            cross_from(search, visit.cell, cell.so_far, end, steps)
    search.offers.count = offers.count


cdef inline bint accept_offers(Buckets* search) noexcept nogil:
    """False if memory ran out."""
    cdef int32_t* parent = search.tree.parent
    cdef uint64_t* totals = search.totals.bits
    cdef uint64_t total, end, farthest = 0, offering = 0, ends = search.ends
    cdef uint64_t bound = bits_of(search.bound) | ends
    cdef uint32_t cell
    cdef Offers offers = search.offers
    cdef size_t place
    for place in range(offers.count):
        cell, total = <uint32_t>offers.targets[place], bits_of(offers.totals[place]) | ends
        end = ends & FROM_START + (offers.targets[place] >> 32 & 1)
        # An offer counts even if it loses: if to the other end, the two have yet to meet there.
        farthest, offering = max(farthest, total), offering | end
        if total < totals[cell]:  # another offer may have been better; a tie changes no ends
            totals[cell] = total = total ^ ends ^ end
            parent[cell] = <int32_t>(offers.targets[place] >> 33)
            if total <= bound and not push(&search.queue, cell, value_of(total)):
                return False
    search.farthest[0] = max(search.farthest[0], value_of(farthest * (offering & FROM_START)))
    search.farthest[1] = max(search.farthest[1], value_of(farthest * (offering // FROM_GOAL)))
    return True


cdef inline void cross_from(
    Buckets* search, int32_t cell, double so_far, uint64_t end, const int32_t* steps
) noexcept nogil:
    cdef Crossing* best = &search.crossing
    cdef const uint64_t* totals = search.totals.bits
    cdef const void* costs = search.query.terrain.costs.data
    cdef CostType type = search.query.terrain.costs.type
    cdef size_t move, side = end // FROM_GOAL
    cdef int32_t other
    cdef double total
    for move in range(search.query.terrain.table.count):
        other = cell + steps[move]
        if other != cell and totals[other] & (EITHER_END ^ end):
            total = so_far + value_of(totals[other] >> 2 << 2) + price(
                &search.prices[side], move, stored_cost(costs, type, cell),
                stored_cost(costs, type, other))
            # If a cell of the best has changed ends since, its route now crosses elsewhere.
            if total < best.total or (total == best.total < INFINITY and not (
                    totals[best.cells[0]] & FROM_START and totals[best.cells[1]] & FROM_GOAL)):
                best.total, best.cells[side], best.cells[1 - side] = total, cell, other
