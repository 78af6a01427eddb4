# The map as a plain graph. All rules end here, so the rest of the index knows none of them.

from libc.stdint cimport int32_t, int64_t

from fastmaze._kernels.domain.board cimport (
    Board, lay_board, links_from, move_cost, reversed_board, steps_from,
)
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Links
from fastmaze._kernels.index.labels cimport Arcs
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef Status list_arcs(const Query* query, Index* index, int side, Context* context) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    if status != DONE:
        return status
    if side:
        board = reversed_board(&board)
    cdef Arcs arcs = index.arcs[side]
    cdef const int32_t* steps
    cdef Links links
    cdef cell_t cell, other
    cdef size_t vertex, move, move_count = board.table.count
    cdef int64_t count = 0
    for vertex in range(index.vertex_count):
        cell, arcs.firsts[vertex] = index.cell_of[vertex], count
        steps, links = steps_from(&board, cell), links_from(&board, cell)
        for move in range(move_count + links.count):
            other = cell + steps[move] if move < move_count else links.at[move - move_count].other
            if other == cell or index.vertex_of[other] < 0:
                continue
            arcs.heads[count] = index.vertex_of[other]
            if arcs.costs != NULL:
                arcs.costs[count] = (move_cost(&board, cell, move, other) if move < move_count
                                     else links.at[move - move_count].cost)
            count += 1
        if should_stop(context, move_count + links.count):
            return INTERRUPTED
    arcs.firsts[index.vertex_count] = count
    return DONE
