from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.graph cimport moves_t
from fastmaze._kernels.mapf.step cimport Step


# Who blocks the agent's best move, if the two must change places and can; or NOBODY.
cdef int32_t partner_to_draw_out(Step* step, int32_t agent, int move) noexcept nogil

# With the pusher on `cell`, and the pushed one a move ahead: whether that one ends up in a
# dead end, or shut in behind the pusher's goal, before it can step aside.
cdef bint is_push_in_vain(
    Step* step, int32_t pusher, int32_t pushed, cell_t cell, int move
) noexcept nogil


cdef inline bint is_junction(moves_t onward) noexcept nogil:
    return onward & (onward - 1) != 0
