# The core kernel: textbook breadth-first search. It defines the right answer.

from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.board cimport GOAL, SEEN, WALL, Board, steps_from
from fastmaze._kernels.ring cimport Ring, ring_pop, ring_push, ring_room
from fastmaze._kernels.types cimport DONE, NO_ROUTE, RING_FULL, Status


cdef inline Status bfs(Board* board, Ring ring, int32_t start, int32_t* parent) noexcept nogil:
    """Fill `parent` outward from `start`, until a GOAL cell is visited."""
    cdef uint8_t* states = board.states
    cdef const int32_t* steps
    cdef int32_t cell, neighbour
    cdef int move
    states[start] |= SEEN
    parent[start] = start
    ring_push(&ring, start)
    while ring.head != ring.tail:
        cell = ring_pop(&ring)
        if states[cell] & GOAL:
            return DONE
        if ring_room(&ring) < 4:
            return RING_FULL
        steps = steps_from(board, cell)
        for move in range(4):
            neighbour = cell + steps[move]
            if not states[neighbour] & (WALL | SEEN):
                states[neighbour] |= SEEN
                parent[neighbour] = cell
                ring_push(&ring, neighbour)
    return NO_ROUTE
