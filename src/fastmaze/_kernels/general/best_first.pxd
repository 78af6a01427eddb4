# The general kernel for steps of any cost: Dijkstra's algorithm, or A* when it has a heuristic.
#
# It visits nodes. A node is a cell; or, where turns are counted, a cell and the move that entered
# it, numbered `cell * moves + move`.

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.general.board cimport GOAL, QUEUED, SEEN, Board, move_cost, steps_from
from fastmaze._kernels.general.heuristic cimport Heuristic, estimate, heuristic_for
from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.general.turns cimport tabulate_turns
from fastmaze._kernels.model.grid cimport cell_count
from fastmaze._kernels.model.query cimport TIE_EPSILONS, Query, cheapest_move
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push,
)
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport (
    DISTANCES, MARKS, OFFERS, PARENTS, QUEUE, Scratch, extend, reserve,
)
from fastmaze._kernels.support.status cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Status


cdef enum:
    # A search that may give up gets so many visits, and so many for each step gained on the goal.
    LEAST_VISITS = 32
    VISITS_PER_STEP = 8
    NEAR_GOAL_PATIENCE = 24  # times as much, as it closes in: by then it is likely to get there

cdef struct Neighbour:
    double cost, turn
    int32_t cell, node

cdef struct BestFirst:
    const Board* board
    Tree* tree
    Heuristic heuristic
    double limit
    uint32_t headings     # nodes to a cell
    const double* turns   # NULL, or the table of turns.pxd
    uint8_t* marks        # SEEN and QUEUED, for each node
    Neighbour* neighbours
    Heap heap
    double key            # of the node being visited
    double nearest        # the least estimate of a visited node
    # Nodes with that same key skip the heap. A* takes the newest, to run on across open ground;
    # Dijkstra the oldest, so that it crosses cells of cost 0 in the fewest steps.
    int32_t* ties
    size_t first_tie, tie_end


cdef inline uint32_t headings_of(const Query* query) noexcept nogil:
    return <uint32_t>query.terrain.table.count if query.turns.counted else 1


cdef inline Status best_first(
    const Query* query, const Board* board, bint guided, double patience, Tree* tree,
    Scratch* scratch,
) noexcept nogil:
    """Grow `tree` until a GOAL cell is visited, or it stalls for over `patience` visits."""
    cdef BestFirst search
    cdef Status status = set_up(&search, query, board, guided, tree, scratch)
    if status == DONE:
        status = queue_sources(&search, query, scratch)
    if status != DONE:
        return status
    cdef size_t move_count = board.table.count
    cdef double farthest = search.nearest
    cdef int32_t node, cell
    while search.first_tie != search.tie_end or search.heap.count:
        node = next_node(&search)
        if search.marks[node] & SEEN:
            continue
        search.marks[node] |= SEEN
        cell = node if search.turns == NULL else <int32_t>(<uint32_t>node // search.headings)
        if tree.order != NULL:
            tree.order[tree.visited] = cell
        tree.visited += 1
        if board.states[cell] & GOAL:
            tree.found, tree.distance = node, tree.totals[node]
            break
        if should_stop(scratch, 4 * move_count):
            return INTERRUPTED
        if patience < INFINITY and is_stalled(&search, query, patience, farthest):
            return GAVE_UP
        if not make_room(&search, move_count, scratch):
            return NO_MEMORY
        if move_count == 4:  # unrolled
            relax(&search, node, cell, 4)
        else:
            relax(&search, node, cell, move_count)
    return DONE


cdef inline bint is_stalled(
    const BestFirst* search, const Query* query, double patience, double farthest
) noexcept nogil:
    cdef double part, gained = farthest - search.nearest, allowed = LEAST_VISITS + patience
    if gained > 0:
        part = gained / farthest
        allowed += (VISITS_PER_STEP * gained / cheapest_move(query)
                    + NEAR_GOAL_PATIENCE * patience * (part * part) * (part * part))
    return search.tree.visited > allowed


cdef inline Status set_up(
    BestFirst* search, const Query* query, const Board* board, bint guided, Tree* tree,
    Scratch* scratch,
) noexcept nogil:
    cdef uint64_t count = <uint64_t>cell_count(&query.terrain.grid) * headings_of(query)
    if count > INT32_MAX:
        return NO_MEMORY
    search[0] = BestFirst(
        board, tree, heuristic_for(query, guided), query.limit, headings_of(query), NULL,
        board.states, <Neighbour*>reserve(scratch, OFFERS, board.table.count * sizeof(Neighbour)),
        Heap(NULL, 0, 0), 0, 0, NULL, 0, 0)
    tree.visited = 0
    if tree.parent == NULL:
        tree.parent = <int32_t*>reserve(scratch, PARENTS, 4 * count)
    if tree.totals == NULL:
        tree.totals = <double*>reserve(scratch, DISTANCES, 8 * count)
    if search.neighbours == NULL or tree.parent == NULL or tree.totals == NULL:
        return NO_MEMORY
    if not query.turns.counted:
        return DONE
    search.turns = tabulate_turns(query, scratch)
    search.marks = <uint8_t*>reserve(scratch, MARKS, count)
    if search.turns == NULL or search.marks == NULL:
        return NO_MEMORY
    return fill_bytes(search.marks, 0, <size_t>count, scratch)


cdef inline Status queue_sources(
    BestFirst* search, const Query* query, Scratch* scratch
) noexcept nogil:
    cdef size_t place
    cdef int32_t node
    cdef double total
    for place in range(query.sources.count):
        node = query.sources.at[place] * search.headings
        total = query.initial[place] if query.initial != NULL else 0
        if not make_room(search, 1, scratch):
            return NO_MEMORY
        if total <= search.limit and improves(search, node, total):
            queue(search, node, node, total, total)
        search.nearest = estimate(&search.heuristic, query.sources.at[place])
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE


cdef inline bint make_room(BestFirst* search, size_t more, Scratch* scratch) noexcept nogil:
    search.ties = <int32_t*>extend(scratch, QUEUE, 4 * (<uint64_t>search.tie_end + more))
    return search.ties != NULL and heap_make_room(&search.heap, more, scratch)


cdef inline int32_t next_node(BestFirst* search) noexcept nogil:
    if search.first_tie == search.tie_end:
        search.first_tie = search.tie_end = 0
        search.key = heap_least_key(&search.heap)
        return heap_pop(&search.heap)
    if search.heuristic.least_cost > 0:
        search.tie_end -= 1
        return search.ties[search.tie_end]
    search.first_tie += 1
    return search.ties[search.first_tie - 1]


cdef inline inlined relax(
    BestFirst* search, int32_t node, int32_t cell, size_t move_count
) noexcept nogil:
    """Queue each neighbour to which `node` offers a cheaper route."""
    cdef const Board* board = search.board
    cdef const int32_t* steps = steps_from(board, cell)
    cdef double so_far = search.tree.totals[node]
    cdef size_t move, place, last_move = node - cell * search.headings, count = 0
    cdef Neighbour* other
    if search.turns != NULL and search.tree.parent[node] == node:
        last_move = move_count
    for move in range(move_count):  # which offers win is unpredictable, so sift without a branch
        other = &search.neighbours[count]
        other.cell = other.node = cell + steps[move]
        other.cost, other.turn = move_cost(board, cell, move, other.cell), 0
        if search.turns != NULL:
            other.node = other.cell * search.headings + <int32_t>move
            other.turn = search.turns[last_move * move_count + move]
        count += (improves(search, other.node, so_far + (other.cost + other.turn))
                  & (board.states[other.cell] & WALL == 0) & (other.cell != cell))

    cdef double total, key, ahead, detour, here = estimate(&search.heuristic, cell)
    search.nearest = min(search.nearest, here)
    for place in range(count):
        other = &search.neighbours[place]
        key = total = so_far + (other.cost + other.turn)
        ahead = estimate(&search.heuristic, other.cell)
        if search.heuristic.least_cost > 0:
            # A key is the sum of the detours so far. Rounding is none: it would break the ties.
            detour = other.cost + ahead - here
            key = search.key + other.turn + detour * (detour > TIE_EPSILONS * DBL_EPSILON * here)
        # Asked again, since on a small wrapped grid two moves can land on one cell. The estimate
        # is shaved by more than the sum of a route's steps can be rounded down.
        if (total + 0.999999 * ahead <= search.limit) & improves(search, other.node, total):
            queue(search, other.node, node, total, key)


cdef inline int improves(const BestFirst* search, int32_t node, double total) noexcept nogil:
    cdef uint8_t mark = search.marks[node]
    return (mark & SEEN == 0) & ((mark & QUEUED == 0) | (total < search.tree.totals[node]))


cdef inline void queue(
    BestFirst* search, int32_t node, int32_t parent, double total, double key
) noexcept nogil:
    search.marks[node] |= QUEUED
    search.tree.totals[node], search.tree.parent[node] = total, parent
    if key == search.key:
        search.ties[search.tie_end] = node
        search.tie_end += 1
    else:
        heap_push(&search.heap, key, node)
