# The core kernel: textbook breadth-first search. It defines the right answer.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.general.board cimport GOAL, SEEN, Board, steps_from
from fastmaze._kernels.general.tree cimport Tree
from fastmaze._kernels.model.grid cimport Cells
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.ring cimport Ring, ring_pop, ring_push, ring_room
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, RING_FULL, Status


cdef inline Status bfs(
    const Board* board, Ring ring, Cells sources, int32_t max_steps, Tree* tree, Scratch* scratch
) noexcept nogil:
    """Grow `tree` until a GOAL cell is visited. The ring must have room for the sources."""
    cdef uint8_t* states = board.states
    cdef int32_t* parent = tree.parent
    cdef int32_t* distance = tree.steps
    cdef const int32_t* steps
    cdef int32_t cell, depth = 0
    cdef size_t place, move, move_count = board.table.count
    for place in range(sources.count):
        discover(sources.at[place], sources.at[place], states, parent, &ring, SEEN)
    cdef size_t level_end = ring.tail
    while ring.head != ring.tail:
        if ring.head == level_end:
            depth += 1
            level_end = ring.tail
        cell = ring_pop(&ring)
        if distance != NULL:
            distance[cell] = depth
        if states[cell] & GOAL:
            tree.found = cell
            tree.distance = depth
            break
        if should_stop(scratch, move_count):
            return INTERRUPTED
        if ring_room(&ring) < move_count:
            return RING_FULL
        if depth < max_steps:
            steps = steps_from(board, cell)
            if move_count == 4:  # the usual case, which the compiler unrolls
                for move in range(4):
                    discover(cell + steps[move], cell, states, parent, &ring, WALL | SEEN)
            else:
                for move in range(move_count):
                    discover(cell + steps[move], cell, states, parent, &ring, WALL | SEEN)
    tree.visited = ring.head
    while distance != NULL and ring.head != ring.tail:  # still queued, but their distance is final
        cell = ring_pop(&ring)
        distance[cell] = depth + (ring.head > level_end)
    return DONE


cdef inline void discover(
    int32_t cell, int32_t previous, uint8_t* states, int32_t* parent, Ring* ring, uint8_t unless
) noexcept nogil:
    if not states[cell] & unless:
        states[cell] |= SEEN
        parent[cell] = previous
        ring_push(ring, cell)
