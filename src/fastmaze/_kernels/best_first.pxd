# The general kernel for steps of any cost: Dijkstra's algorithm, or A* when it has a guide.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.bits cimport inlined
from fastmaze._kernels.board cimport GOAL, QUEUED, SEEN, WALL, Board, steps_from
from fastmaze._kernels.estimate cimport Guide, aim, estimate
from fastmaze._kernels.heap cimport Heap, heap_make_room, heap_pop, heap_push
from fastmaze._kernels.interrupt cimport should_stop
from fastmaze._kernels.query cimport Query, max_total
from fastmaze._kernels.rules cimport Costs, entry_cost, move_at, move_length
from fastmaze._kernels.scratch cimport OFFERS, Scratch, reserve
from fastmaze._kernels.tree cimport Tree
from fastmaze._kernels.types cimport DONE, INTERRUPTED, NO_MEMORY, Point, Status, point_at


cdef struct Offer:
    double total
    int32_t cell, move


cdef inline Status best_first(
    const Query* query, Board* board, bint guided, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Grow `tree` until a GOAL cell is visited. `guided` needs a single source."""
    cdef Guide guide
    cdef Heap heap = Heap(NULL, 0, 0)
    cdef size_t place
    cdef int32_t cell
    cdef uint64_t move_count = board.move_count
    cdef const Costs* costs = &query.terrain.costs
    cdef Offer* offers = <Offer*>reserve(scratch, OFFERS, move_count * sizeof(Offer))
    if offers == NULL:
        return NO_MEMORY
    aim(&guide, query, guided)
    for place in range(query.sources.count):
        cell = query.sources.at[place]
        board.states[cell] |= QUEUED
        tree.totals[cell] = 0
        tree.parent[cell] = cell

    cdef double limit = max_total(query)
    place = tree.visited = 0
    while place < query.sources.count or heap.count:
        if place < query.sources.count:  # first, in the order given, even beside cells of cost 0
            cell = query.sources.at[place]
            place += 1
        else:
            cell = heap_pop(&heap)
        if board.states[cell] & SEEN:
            continue
        board.states[cell] |= SEEN
        if tree.order != NULL:
            tree.order[tree.visited] = cell
        tree.visited += 1
        if board.states[cell] & GOAL:
            tree.found = cell
            tree.distance = tree.totals[cell]
            break
        if should_stop(scratch, 4 * board.move_count):
            return INTERRUPTED
        if not heap_make_room(&heap, board.move_count, scratch):
            return NO_MEMORY
        if move_count == 4:  # unrolled
            relax(cell, board, 4, costs, &guide, limit, tree, &heap, offers)
        else:
            relax(cell, board, board.move_count, costs, &guide, limit, tree, &heap, offers)
    return DONE


cdef inline inlined relax(
    int32_t cell, const Board* board, size_t move_count, const Costs* costs, const Guide* guide,
    double limit, Tree* tree, Heap* heap, Offer* offers,
) noexcept nogil:
    """Queue each neighbour to which `cell` offers a cheaper route."""
    cdef const int32_t* steps = steps_from(board, cell)
    cdef double total, so_far = tree.totals[cell]
    cdef int32_t neighbour
    cdef size_t move, place, count = 0
    for move in range(move_count):  # which offers win is unpredictable, so sift without a branch
        neighbour = cell + steps[move]
        total = so_far + move_length(&board.rules, move) * entry_cost(
            costs, cell if board.sign < 0 else neighbour)
        offers[count] = Offer(total, neighbour, <int32_t>move)
        count += improves(total, neighbour, board, tree)

    cdef Point offset, here = point_at(&board.grid, cell)
    cdef double key
    for place in range(count):
        total, neighbour = offers[place].total, offers[place].cell
        offset = move_at(&board.rules, offers[place].move)
        key = total + estimate(guide, here.row + offset.row, here.col + offset.col)
        # Asked again, since on a small wrapped grid two moves can land on one cell.
        if (key <= limit) & improves(total, neighbour, board, tree):
            board.states[neighbour] |= QUEUED
            tree.totals[neighbour] = total
            tree.parent[neighbour] = cell
            heap_push(heap, key, neighbour)


cdef inline int improves(
    double total, int32_t cell, const Board* board, const Tree* tree
) noexcept nogil:
    cdef uint8_t state = board.states[cell]
    return (state & (WALL | SEEN) == 0) & ((state & QUEUED == 0) | (total < tree.totals[cell]))
