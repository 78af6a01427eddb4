# Labels the regions of a map under any rules whose moves all go both ways, by one BFS for each.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.containers.ring cimport unwrapped_ring
from fastmaze._kernels.domain.answer cimport Regions, Tree, empty_tree
from fastmaze._kernels.domain.board cimport SEEN, Board, lay_board, least_cost_between, steps_from
from fastmaze._kernels.domain.grid cimport Cells, cell_count
from fastmaze._kernels.domain.query cimport Link
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.bfs cimport bfs
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef Status label_by_flooding(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Regions* regions = &answer.regions
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    cdef size_t i, count = cell_count(&query.terrain.grid)
    cdef cell_t* order = <cell_t*>allocate(&context.arena, 4 * <uint64_t>count)
    cdef cell_t cell, first
    cdef Tree tree = empty_tree()
    tree.parent = regions.labels  # each flood's parents are overwritten with its label
    cdef Block* sizes = new_block(&context.arena, 0)
    regions.sizes = <int64_t*>grow(sizes, 8)
    if status != DONE:
        return status
    if order == NULL or regions.sizes == NULL:
        return NO_MEMORY
    regions.sizes[0] = regions.count = 0
    for cell in range(<cell_t>count):
        if should_stop_at(context, cell):
            return INTERRUPTED
        if board.states[cell] & WALL:
            regions.labels[cell] = 0
            regions.sizes[0] += 1
        elif not board.states[cell] & SEEN:
            first = cell
            status = bfs(&board, unwrapped_ring(order), Cells(&first, 1), INT32_MAX, &tree, context)
            regions.count += 1
            regions.sizes = <int64_t*>grow(sizes, 8 * (<uint64_t>regions.count + 1))
            if status != DONE or regions.sizes == NULL:
                return NO_MEMORY if status == DONE else status
            regions.sizes[regions.count] = tree.visited
            for i in range(tree.visited):
                regions.labels[order[i]] = <int32_t>regions.count
                if should_stop_at(context, i):
                    return INTERRUPTED
    return DONE


cdef Status find_one_way(const Query* query, Passage* found, Context* context) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    cdef size_t move, move_count = query.terrain.table.count
    cdef int32_t* steps = <int32_t*>allocate(&context.arena, 4 * <uint64_t>move_count)
    cdef cell_t cell
    if status != DONE or steps == NULL:
        return NO_MEMORY if status == DONE else status
    for cell in range(<cell_t>cell_count(&query.terrain.grid)):
        memcpy(steps, steps_from(&board, cell), 4 * move_count)
        for move in range(move_count):
            if (steps[move] and not (board.states[cell] | board.states[cell + steps[move]]) & WALL
                    and least_cost_between(&board, cell + steps[move], cell) == INFINITY):
                found[0] = Passage(cell, cell + steps[move])
                return DONE
        if should_stop(context, move_count * move_count):
            return INTERRUPTED
    cdef Link link
    for link in query.terrain.leaving.at[:query.terrain.leaving.count]:
        if (not (board.states[link.cell] | board.states[link.other]) & WALL
                and least_cost_between(&board, link.other, link.cell) == INFINITY):
            found[0] = Passage(link.cell, link.other)
            break
        if should_stop(context, move_count):
            return INTERRUPTED
    return DONE
