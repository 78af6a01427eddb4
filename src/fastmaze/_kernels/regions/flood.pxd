# Labels the regions of a map under any rules whose moves all go both ways, by one BFS for each.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.general.bfs cimport bfs
from fastmaze._kernels.general.board cimport SEEN, Board, lay_board, steps_from
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.model.grid cimport Cells, cell_count
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.regions.runs cimport Regions
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.ring cimport unwrapped_ring
from fastmaze._kernels.support.scratch cimport DISTANCES, OFFERS, QUEUE, Scratch, extend, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef struct Passage:
    int32_t source, target


cdef inline Status label_by_flooding(
    const Query* query, Regions* regions, Scratch* scratch
) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, query, scratch)
    cdef size_t place, count = cell_count(&query.terrain.grid)
    cdef int32_t* order = <int32_t*>reserve(scratch, QUEUE, 4 * <uint64_t>count)
    cdef int32_t cell, first
    cdef Tree tree = empty_tree()
    tree.parent = regions.labels  # each flood's parents are overwritten with its label
    regions.sizes = <int64_t*>extend(scratch, DISTANCES, 8)
    if status != DONE:
        return status
    if order == NULL or regions.sizes == NULL:
        return NO_MEMORY
    regions.sizes[0] = regions.count = 0
    for cell in range(<int32_t>count):
        if should_stop_at(scratch, cell):
            return INTERRUPTED
        if board.states[cell] & WALL:
            regions.labels[cell] = 0
            regions.sizes[0] += 1
        elif not board.states[cell] & SEEN:
            first = cell
            status = bfs(&board, unwrapped_ring(order), Cells(&first, 1), INT32_MAX, &tree, scratch)
            regions.count += 1
            regions.sizes = <int64_t*>extend(scratch, DISTANCES, 8 * (<uint64_t>regions.count + 1))
            if status != DONE or regions.sizes == NULL:
                return NO_MEMORY if status == DONE else status
            regions.sizes[regions.count] = tree.visited
            for place in range(tree.visited):
                regions.labels[order[place]] = <int32_t>regions.count
                if should_stop_at(scratch, place):
                    return INTERRUPTED
    return DONE


cdef inline Status find_one_way(
    const Query* query, Passage* found, Scratch* scratch
) noexcept nogil:
    """The first move between open cells that no move undoes; `found` is left as it is if none."""
    cdef Board board
    cdef Status status = lay_board(&board, query, scratch)
    cdef size_t move, move_count = query.terrain.table.count
    cdef int32_t* steps = <int32_t*>reserve(scratch, OFFERS, 4 * <uint64_t>move_count)
    cdef int32_t cell
    if status != DONE or steps == NULL:
        return NO_MEMORY if status == DONE else status
    for cell in range(<int32_t>cell_count(&query.terrain.grid)):
        memcpy(steps, steps_from(&board, cell), 4 * move_count)
        for move in range(move_count):
            if (steps[move] and not (board.states[cell] | board.states[cell + steps[move]]) & WALL
                    and not has_step(&board, cell + steps[move], -steps[move])):
                found[0] = Passage(cell, cell + steps[move])
                return DONE
        if should_stop(scratch, move_count * move_count):
            return INTERRUPTED
    return DONE


cdef inline bint has_step(const Board* board, int32_t cell, int32_t step) noexcept nogil:
    cdef const int32_t* steps = steps_from(board, cell)
    cdef size_t move
    for move in range(board.table.count):
        if steps[move] == step:
            return True
    return False
