# Parents and routes, worked out from the distances.
#
# A move is tight if it gives the cell that it enters that cell's distance. Every reached cell but a
# source has one, and a tight move from a lesser distance is a safe parent. A plateau is a group of
# cells at one distance, joined by moves that cost 0 or too little to count. There tight moves form
# cycles, so it is crossed by breadth-first search, which also takes the fewest steps.

from libc.float cimport DBL_EPSILON
from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.answer cimport Route, Tree, reserve_route
from fastmaze._kernels.domain.board cimport EDGE, LINKED, QUEUED, SEEN, Board, reversed_board
from fastmaze._kernels.domain.departures cimport Departures, departures_from, price_of, target_of
from fastmaze._kernels.domain.grid cimport cell_count, cell_t
from fastmaze._kernels.search.sweeps.front cimport Front, fill_around, first_tile_with
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Context, Status, should_stop, should_stop_at,
)


cdef enum:
    END = QUEUED  # flags the cells where a chain of parents ends

cdef struct Footstep:
    cell_t cell
    int32_t previous  # the index of another, or -1


cdef inline bint is_tight(
    const Departures* departures, size_t i, double nearer, double farther
) noexcept nogil:
    """Seen from its other end, a move's shares may be added in another order."""
    return nearer <= farther and nearer + price_of(departures, i) * (1 - 4 * DBL_EPSILON) <= farther


cdef inline Status adopt_orphans(
    const Board* board, Tree* tree, size_t count, Context* context
) noexcept nogil:
    """Find parents for the `count` cells that are their own without being an END: those on
    plateaus, and those that a link, a wrapped edge or a source on a wall leads to."""
    cdef cell_t* queue = <cell_t*>allocate(&context.arena, 4 * <uint64_t>count)
    cdef Board backward = reversed_board(board)
    cdef Departures out
    cdef cell_t cell, other
    cdef size_t i, head = 0, tail = 0
    if queue == NULL:
        return NO_MEMORY
    for cell in range(<cell_t>cell_count(&board.terrain.grid)):
        if is_orphan(board, tree, cell):
            board.states[cell] |= SEEN
            tree.parent[cell] = parent_off_plateau(&backward, tree, cell)
            if tree.parent[cell] != cell:
                queue[tail], tail = cell, tail + 1
        if should_stop_at(context, cell):
            return INTERRUPTED
    while head < tail < count:
        cell, head = queue[head], head + 1
        out = departures_from(board, cell)
        for i in range(out.count):
            other = target_of(&out, i)
            if is_orphan(board, tree, other) and is_tight(
                    &out, i, tree.distances[cell], tree.distances[other]):
                tree.parent[other], queue[tail], tail = cell, other, tail + 1
        if should_stop(context, out.count):
            return INTERRUPTED
    return DONE if tail == count else GAVE_UP  # another thread edits the costs


cdef inline bint is_orphan(const Board* board, const Tree* tree, cell_t cell) noexcept nogil:
    return tree.parent[cell] == cell and not board.states[cell] & END


cdef inline cell_t parent_off_plateau(
    const Board* backward, const Tree* tree, cell_t cell
) noexcept nogil:
    """A nearer cell, or one that never was an orphan; or else `cell`. Adopted ones are SEEN."""
    cdef Departures back = departures_from(backward, cell)
    cdef cell_t other
    cdef size_t i
    for i in range(back.count):
        other = target_of(&back, i)
        if (tree.distances[other] < tree.distances[cell] or not (
                backward.states[other] & SEEN or is_orphan(backward, tree, other))) and is_tight(
                &back, i, tree.distances[other], tree.distances[cell]):
            return other
    return cell


cdef inline Status trace(
    const Front* front, cell_t cell, Route* route, Context* context
) noexcept nogil:
    """Add the route that has given `cell` its distance, from its END up to `cell`. It marks its
    cells as SEEN, and passes through none that is."""
    cdef const Board* board = &front.stencil.board
    cdef const double* distances = front.distances
    cdef Block* block = new_block(&context.arena, 0)
    cdef Footstep* steps = <Footstep*>grow(block, sizeof(Footstep))
    cdef Board backward = reversed_board(board)
    cdef Departures back
    cdef cell_t other
    cdef size_t i, head = 0, tail = 1
    if steps == NULL:
        return NO_MEMORY
    steps[0] = Footstep(cell, -1)
    while not board.states[cell] & END:
        board.states[cell] |= SEEN
        back = departures_from(&backward, cell)
        steps = <Footstep*>grow(block, (<uint64_t>tail + back.count) * sizeof(Footstep))
        if steps == NULL:
            return NO_MEMORY
        for i in range(back.count):
            other = target_of(&back, i)
            if board.states[cell] & (EDGE | LINKED):  # then it may lie far from the front
                fill_around(front, first_tile_with(front, other))
            if not board.states[other] & SEEN and is_tight(
                    &back, i, distances[other], distances[cell]):
                board.states[other] |= SEEN
                steps[tail], tail = Footstep(other, head), tail + 1
                if distances[other] < distances[cell]:  # the rest of the plateau is not needed
                    head = tail - 2
                    break
        head += 1
        if head == tail:
            return GAVE_UP  # another thread edits the costs
        cell = steps[head].cell
        if should_stop(context, back.count):
            return INTERRUPTED
    if not reserve_route(route, route.length + head + 1, &context.arena):
        return NO_MEMORY
    cdef int32_t at = head
    while at >= 0:
        route.cells[route.length], at = steps[at].cell, steps[at].previous
        route.length += 1
    return DONE
