# Delta-stepping (Meyer and Sanders, 2003): Dijkstra's algorithm a bucket at a time, here in three
# loops without unpredictable branches.
#
# A bucket's cells are expanded in any order, and one whose distance then improves is expanded
# again. So the result is exact for any width of bucket; if too many cells repeat, it gives up. A
# route is searched from both ends at once: each cell belongs to the nearer end, and the route
# crosses the border between the two by its cheapest move.

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.bucket_queue cimport (
    NO_PAGE, PAGE_SLOTS, BucketQueue, Chain, Ticket, bucket_push, drop_first_page, fingerprint,
    first_page_size, open_bucket_queue, take_bucket,
)
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.board cimport (
    EDGE, FRINGE, LINKED, SEEN, conditional_steps, has_conditions, links_from, move_cost,
    steps_from,
)
from fastmaze._kernels.domain.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, NO_COSTS, CostType, stored_cost,
)
from fastmaze._kernels.domain.grid cimport (
    Cells, Vector, cell_at, cell_count, cell_t, coordinates, shifted,
)
from fastmaze._kernels.domain.moves cimport EIGHT_MOVES
from fastmaze._kernels.domain.query cimport (
    TIE_EPSILONS, Link, Links, Query, initial_at, is_one_sided, wraps,
)
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.delta_stepping.distances cimport (
    EITHER_END, FROM_GOAL, FROM_START, STRETCH, SURROUNDED, Tentative, open_distances, set_stretch,
    side_of, surround,
)
from fastmaze._kernels.search.delta_stepping.locality cimport (
    Locality, open_locality, prefetch_around, sort_first_pages,
)
from fastmaze._kernels.search.delta_stepping.reduced_costs cimport ReducedCosts, delta_for
from fastmaze._kernels.search.delta_stepping.relaxations cimport (
    Expanded, Relaxations, is_from_goal, new_target, relax_by_lengths, relax_by_moves,
    relax_by_rows, visited_in,
)
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, Context, Status, should_stop,
    should_stop_at,
)
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    MOST_EXPANSIONS = 8   # of a cell, on average; about what the heap costs on such ground
    SPARE_REPEATS = 4096  # on top of that, so that a hard patch at the start does not decide

cdef struct Visit:
    uint64_t distance
    cell_t cell

cdef struct Crossing:
    double distance
    cell_t cells[2]  # on the start's side and the goal's

cdef struct Search:
    const Query* query
    Tree* tree
    Tentative distances
    uint64_t ends       # EITHER_END, or 0 for a search from the sources alone
    double sides        # 2 if the goals are expanded too, or else 1
    double bound        # no farther cell need be expanded
    double farthest[2]  # no relaxation from that end was greater
    Crossing crossing
    size_t expansions
    Relaxations found
    cell_t last_inner  # the last cell that is not at an edge
    ReducedCosts reduced[2]
    Locality locality
    Visit visits[PAGE_SLOTS]
    BucketQueue queue


cdef inline Status open_search(
    Search* search, const Query* query, Tree* tree, Context* context
) noexcept nogil:
    """Needs `search.reduced[0]`, and the tree's parents and distances."""
    search.query, search.tree = query, tree
    search.ends, search.bound = EITHER_END if query.goals.count else 0, query.limit
    search.sides = 1 if is_one_sided(query) else 2
    search.farthest[0], search.farthest[1] = 0, 0 if search.sides == 2 else INFINITY
    search.crossing.distance = INFINITY
    search.expansions = tree.visited = 0
    cdef Vector corner = coordinates(&query.terrain.grid, cell_count(&query.terrain.grid) - 1)
    search.last_inner = cell_at(&query.terrain.grid, shifted(corner, query.terrain.table.reach, -1))
    cdef size_t room = PAGE_SLOTS * query.terrain.table.count + 4
    search.found.distances = <double*>allocate(&context.arena, 16 * room)
    open_bucket_queue(&search.queue, delta_for(query), &context.arena)
    if search.found.distances == NULL or not open_locality(
            &search.locality, &search.reduced[0].board, &context.arena):
        return NO_MEMORY
    search.found.targets = <uint64_t*>search.found.distances + room
    return open_distances(
        &search.distances, &search.reduced[0].board, tree.distances,
        not search.ends or wraps(&query.terrain) or query.terrain.has_links, context)


cdef inline Status add_ends(
    Search* search, Cells cells, const double* initial, int end, Context* context
) noexcept nogil:
    cdef size_t i
    cdef cell_t cell
    cdef uint64_t distance
    cdef double bound = search.bound if end != FROM_GOAL or search.sides == 2 else -1
    for i in range(cells.count):
        cell, distance = cells.at[i], bits_of(initial_at(initial, i)) | end
        set_stretch(&search.distances, cell // STRETCH)
        search.tree.parent[cell] = cell
        if distance < search.distances.bits[cell]:
            search.distances.bits[cell] = distance
            if value_of(distance & ~search.ends) <= bound and not bucket_push(
                    &search.queue, cell, value_of(distance)):
                return NO_MEMORY
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline Status run_search(Search* search, Context* context) noexcept nogil:
    cdef size_t visits = 0, sorted_pages = 0, move_count = search.query.terrain.table.count
    cdef Chain chain = Chain(NO_PAGE, NO_PAGE)
    cdef uint32_t flags
    while True:
        if chain.first == NO_PAGE:
            if not take_bucket(&search.queue, &chain):
                return NO_MEMORY
            if chain.first == NO_PAGE or (search.ends and has_finished_route(search)):
                return DONE
        if search.locality.is_large:
            if sorted_pages == 0:
                sorted_pages = sort_first_pages(&search.locality, search.queue.pool, chain)
            sorted_pages -= 1
        flags = list_visits(search, &chain, &visits)
        if flags & FRINGE:
            return OUT_OF_RANGE
        if context.avx2:
            list_relaxations_avx2(search, visits)
        else:
            list_relaxations(search, visits, False)
        if not apply_relaxations(search) or (flags & LINKED and not relax_links(search, visits)):
            return NO_MEMORY
        search.expansions += visits
        if search.expansions > MOST_EXPANSIONS * search.tree.visited + SPARE_REPEATS:
            return GAVE_UP
        if should_stop(context, 4 * move_count * (visits + 1)):
            return INTERRUPTED


cdef inline bint has_finished_route(const Search* search) noexcept nogil:
    if search.crossing.distance < INFINITY:  # both cells of a better one would be nearer than this
        return search.sides * search.queue.least >= search.crossing.distance
    return search.queue.least > min(search.farthest[0], search.farthest[1])  # an end is sealed in


cdef inline uint32_t list_visits(Search* search, Chain* chain, size_t* count) noexcept nogil:
    """Take a page's cells, less those improved since they were queued. Returns all their flags."""
    cdef uint8_t* states = search.reduced[0].board.states
    cdef const uint8_t* stretches = search.distances.stretches
    cdef const uint64_t* distances = search.distances.bits
    cdef Visit* visit = search.visits
    cdef Ticket ticket
    cdef uint32_t state, flags = 0, first_visits = 0
    for ticket in search.queue.pool[chain.first:chain.first + first_page_size(chain[0])]:
        if stretches[<uint32_t>ticket.cell // STRETCH] != SURROUNDED:
            surround(&search.distances, &search.reduced[0].board, ticket.cell // STRETCH)
        if search.locality.is_large:
            prefetch_around(&search.locality, &search.reduced[0].board, search.tree, ticket.cell)
        state = states[ticket.cell]
        states[ticket.cell] = state | SEEN
        flags, first_visits = flags | state, first_visits + (state & SEEN == 0)
        visit.distance, visit.cell = distances[ticket.cell], ticket.cell
        visit += fingerprint(visit.distance) == ticket.fingerprint
    drop_first_page(&search.queue, chain)
    count[0] = visit - search.visits
    search.tree.visited += first_visits
    return flags


cdef inline for_avx2 list_relaxations_avx2(Search* search, size_t visits) noexcept nogil:
    list_relaxations(search, visits, True)


cdef inline inlined list_relaxations(Search* search, size_t visits, bint avx2) noexcept nogil:
    cdef CostType type = search.query.terrain.costs.type
    if type == BYTE_COSTS:  # a loop compiled for each
        relax_visits(search, BYTE_COSTS, visits, avx2)
    elif type == FLOAT_COSTS:
        relax_visits(search, FLOAT_COSTS, visits, avx2)
    elif type == DOUBLE_COSTS:
        relax_visits(search, DOUBLE_COSTS, visits, avx2)
    else:
        relax_visits(search, NO_COSTS, visits, avx2)


cdef inline inlined relax_visits(
    Search* search, CostType type, size_t visits, bint avx2
) noexcept nogil:
    cdef Relaxations found = Relaxations(search.found.distances, search.found.targets, 0)
    cdef Expanded cell = Expanded(
        costs=search.query.terrain.costs.data, known=search.distances.bits, origin=0, so_far=0,
        here=0)
    cdef size_t move_count = search.query.terrain.table.count
    cdef const ReducedCosts* reduced
    cdef const int32_t* steps
    cdef Visit visit
    cdef uint64_t end, around
    cdef const uint8_t* here
    cdef size_t walls
    # Eight moves in a layer: the four cells beside a cell decide which of them are allowed.
    cdef bint is_planar = (
        search.reduced[0].row_count == 3 and not search.reduced[0].board.has_arrays
        and search.query.terrain.table.pattern == EIGHT_MOVES)
    for visit in search.visits[:visits]:
        end, around = visit.distance & search.ends, 0
        reduced = &search.reduced[side_of(end)]
        cell.origin = new_target(visit.cell, side_of(end), visit.cell)
        cell.so_far = value_of(visit.distance ^ end)
        cell.here = stored_cost(cell.costs, type, visit.cell)
        steps, here = reduced.board.steps, reduced.board.states + visit.cell
        if is_planar and not here[0] & EDGE and visit.cell < search.last_inner:
            walls = (here[steps[0]] & WALL | (here[steps[1]] & WALL) << 1
                     | (here[steps[2]] & WALL) << 2 | (here[steps[3]] & WALL) << 3)
            relax_by_rows(
                cell, type, reduced, 3, walls, avx2, &found, &around if search.ends else NULL)
        else:
            if has_conditions(&reduced.board, visit.cell):
                steps = conditional_steps(&reduced.board, visit.cell)
            if reduced.varies:
                relax_by_lengths(cell, type, reduced, steps, move_count, &found, &around)
            elif move_count == 4:  # the usual count, which the compiler unrolls
                relax_by_moves(cell, type, reduced, steps, 4, &found, &around)
            elif (reduced.row_count and steps == reduced.board.steps
                    and visit.cell < search.last_inner):
                relax_by_rows(cell, type, reduced, reduced.row_count, 0, avx2, &found,
                              &around if search.ends else NULL)
            else:
                relax_by_moves(cell, type, reduced, steps, move_count, &found, &around)
        if around & (search.ends ^ end):
            cross_by_moves(search, visit.cell, cell.so_far, end)
    search.found.count = found.count


cdef inline bint apply_relaxations(Search* search) noexcept nogil:
    """False if memory ran out."""
    cdef cell_t* parent = search.tree.parent
    cdef uint64_t* distances = search.distances.bits
    cdef uint64_t distance, end, farthest = 0, relaxing = 0, ends = search.ends
    cdef uint64_t bound = bits_of(search.bound) | ends
    cdef uint32_t cell
    cdef Relaxations found = search.found
    cdef size_t i
    for i in range(found.count):
        cell, distance = <uint32_t>found.targets[i], bits_of(found.distances[i]) | ends
        end = ends & (FROM_GOAL if is_from_goal(found.targets[i]) else FROM_START)
        # A relaxation counts even if it loses: if to the other end, the two have yet to meet there.
        farthest, relaxing = max(farthest, distance), relaxing | end
        if distance < distances[cell]:  # an earlier one may have been better; a tie changes no ends
            distances[cell] = distance = distance ^ ends ^ end
            parent[cell] = visited_in(found.targets[i])
            if distance <= bound and not bucket_push(&search.queue, cell, value_of(distance)):
                return False
    search.farthest[0] = max(search.farthest[0], value_of(farthest * (relaxing & FROM_START)))
    search.farthest[1] = max(search.farthest[1], value_of(farthest * side_of(relaxing)))
    return True


cdef inline bint relax_links(Search* search, size_t visits) noexcept nogil:
    """False if memory ran out."""
    cdef Visit visit
    cdef Links links
    cdef Link link
    cdef uint64_t end
    cdef double distance
    for visit in search.visits[:visits]:
        end = visit.distance & search.ends
        links = links_from(&search.reduced[side_of(end)].board, visit.cell)
        for link in links.at[:links.count]:
            distance = value_of(visit.distance ^ end) + link.cost
            if not relax_one(search, visit.cell, link.other, distance, end):
                return False
    return True


cdef inline bint relax_one(
    Search* search, cell_t cell, cell_t other, double distance, uint64_t end
) noexcept nogil:
    """False if memory ran out."""
    if search.ends:
        cross(search, cell, other, distance, end)
    search.found.distances[0] = distance
    search.found.targets[0] = new_target(cell, side_of(end), other)
    search.found.count = bits_of(distance) < search.distances.bits[other]
    return apply_relaxations(search)


cdef inline void cross_by_moves(
    Search* search, cell_t cell, double so_far, uint64_t end
) noexcept nogil:
    cdef const ReducedCosts* reduced = &search.reduced[side_of(end)]
    cdef const int32_t* steps = steps_from(&reduced.board, cell)
    cdef size_t move
    for move in range(reduced.board.table.count):
        cross(search, cell, cell + steps[move], so_far + (
            move_cost(&reduced.board, cell, move, cell + steps[move]) - reduced.drops[move]), end)


cdef inline void cross(
    Search* search, cell_t cell, cell_t other, double distance, uint64_t end
) noexcept nogil:
    """Note a route through both cells, if `other`, at that distance, belongs to the other end."""
    cdef Crossing* best = &search.crossing
    cdef const uint64_t* distances = search.distances.bits
    cdef size_t side = side_of(end)
    if other == cell or not distances[other] & (EITHER_END ^ end):
        return
    distance += value_of(distances[other] & ~<uint64_t>EITHER_END)
    # If a cell of the best has changed ends since, its route now crosses elsewhere, and is added
    # up in another order.
    cdef bint is_stale = best.distance < INFINITY and not (
        distances[best.cells[0]] & FROM_START and distances[best.cells[1]] & FROM_GOAL)
    if distance < best.distance or (
            is_stale and distance <= best.distance * (1 + TIE_EPSILONS * DBL_EPSILON)):
        best.distance, best.cells[side], best.cells[1 - side] = distance, cell, other
