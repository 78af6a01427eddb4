# The core kernel: breadth-first search (Moore, 1959), with a fixed ring buffer for its queue and an
# int32 parent for each cell. It defines the right answer, and every other kernel is tested against
# it or against astar.pyx.

from libc.stdint cimport uint8_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.containers.ring cimport (
    ring_length_for, ring_pop, ring_push, ring_room, unwrapped_ring,
)
from fastmaze._kernels.domain.board cimport (
    EDGE, GOAL, LINKED, SEEN, lay_board_with_goals, links_from, steps_from,
)
from fastmaze._kernels.domain.grid cimport Grid, cell_count, cell_t
from fastmaze._kernels.domain.query cimport Links, max_steps
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, should_stop
from fastmaze._kernels.trees.reading cimport read_tree, unless_at_fringe


cdef Status bfs(
    const Board* board, Ring ring, Cells sources, int32_t max_depth, Tree* tree, Context* context
) noexcept nogil:
    cdef uint8_t* states = board.states
    cdef cell_t* parent = tree.parent
    cdef int32_t* depths = tree.depths
    cdef const int32_t* steps
    cdef const int32_t* usual_steps = board.steps
    cdef uint8_t unusual = SEEN if board.has_rules else EDGE  # every visited cell is SEEN
    cdef cell_t cell
    cdef int32_t depth = -1
    cdef uint8_t state
    cdef size_t i, move, level_end = 0, move_count = board.table.count
    for i in range(sources.count):
        discover(sources.at[i], sources.at[i], states, parent, &ring, SEEN)
    while ring.head != ring.tail:
        if ring.head == level_end:  # the ring now holds exactly the next level
            depth += 1
            level_end = ring.tail
        cell = ring_pop(&ring)
        if depths != NULL:
            depths[cell] = depth
        state = states[cell]
        if state & GOAL:
            tree.found = cell
            tree.found_distance = depth
            break
        if ring.head % 256 == 0 and should_stop(context, 256 * move_count):
            return INTERRUPTED
        if ring_room(&ring) < move_count:
            return GAVE_UP
        if depth < max_depth:
            steps = steps_from(board, cell) if state & unusual else usual_steps
            if move_count == 4:  # the usual case, which the compiler unrolls
                for move in range(4):
                    discover(cell + steps[move], cell, states, parent, &ring, WALL | SEEN)
            else:
                for move in range(move_count):
                    discover(cell + steps[move], cell, states, parent, &ring, WALL | SEEN)
            if state & LINKED:
                ring = discover_by_links(board, cell, parent, ring)
                if ring_room(&ring) == 0:
                    return GAVE_UP
    tree.visited = ring.head
    while depths != NULL and ring.head != ring.tail:  # still queued, but their depth is final
        cell = ring_pop(&ring)
        depths[cell] = depth + (ring.head > level_end)
    return DONE


cdef inline void discover(
    cell_t cell, cell_t previous, uint8_t* states, cell_t* parent, Ring* ring, uint8_t unless
) noexcept nogil:
    if not states[cell] & unless:
        states[cell] |= SEEN
        parent[cell] = previous
        ring_push(ring, cell)


cdef Ring discover_by_links(
    const Board* board, cell_t cell, cell_t* parent, Ring ring
) noexcept nogil:
    """Stops when the ring is full. It takes a copy, so that the caller's stays in registers."""
    cdef Links links = links_from(board, cell)
    cdef size_t i
    for i in range(links.count):
        if ring_room(&ring) > 0:
            discover(links.at[i].other, cell, board.states, parent, &ring, WALL | SEEN)
    return ring


cdef Status grow_by_bfs(
    const Query* query, Board* board, Tree* tree, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef uint64_t count = cell_count(grid)
    if tree.parent == NULL:
        tree.parent = <cell_t*>allocate(&context.arena, count * sizeof(cell_t))
    if tree.parent == NULL:
        return NO_MEMORY
    cdef uint64_t cross_section = count // max(grid.shape[0], grid.shape[1], grid.shape[2])
    cdef uint64_t usual = query.terrain.table.count * (2 * cross_section + query.sources.count)
    cdef size_t before = mark(&context.arena)
    cdef Status status = run_with_ring(
        query, board, <size_t>max(min(usual, count), query.sources.count), tree, context)
    if status == GAVE_UP:  # no cell is queued twice, so the next ring cannot fill
        release(&context.arena, before)
        status = run_with_ring(query, board, <size_t>count, tree, context)
    return unless_at_fringe(status, query, board, tree)


cdef inline Status run_with_ring(
    const Query* query, Board* board, size_t frontier, Tree* tree, Context* context
) noexcept nogil:
    cdef Status status = lay_board_with_goals(board, query, context)
    cdef Ring ring = unwrapped_ring(tree.order)
    cdef size_t length = ring_length_for(frontier + query.terrain.table.count)
    if status != DONE:
        return status
    if tree.order == NULL:
        ring = Ring(
            slots=<int32_t*>allocate(&context.arena, 4 * <uint64_t>length), mask=length - 1, head=0,
            tail=0)
    if ring.slots == NULL:
        return NO_MEMORY
    return bfs(board, ring, query.sources, max_steps(query), tree, context)


cdef Status bfs_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Board board
    cdef Status status = grow_by_bfs(query, &board, &answer.tree, context)
    return read_tree(query, &board, answer, context) if status == DONE else status
