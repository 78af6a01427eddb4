# Labels the regions of a map under any rules whose moves all go both ways, by one BFS for each.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.containers.ring cimport unwrapped_ring
from fastmaze._kernels.domain.answer cimport Regions, Tree, empty_tree
from fastmaze._kernels.domain.board cimport SEEN, Board, lay_board, reversed_board
from fastmaze._kernels.domain.departures cimport Departures, departures_from, target_of
from fastmaze._kernels.domain.grid cimport Cells, cell_count
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.bfs cimport bfs
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop, should_stop_at,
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
    cdef size_t i, count = cell_count(&query.terrain.grid), most = (
        query.terrain.table.count + query.terrain.leaving.count)
    cdef cell_t* others = <cell_t*>allocate(&context.arena, 4 * <uint64_t>most)
    cdef cell_t* reached_from = <cell_t*>allocate(&context.arena, 4 * <uint64_t>count)
    if status != DONE or others == NULL or reached_from == NULL:
        return NO_MEMORY if status == DONE else status
    if fill_bytes(reached_from, 0xFF, 4 * count, context) != DONE:
        return INTERRUPTED
    cdef Board backward = reversed_board(&board)
    cdef cell_t cell
    cdef size_t leaving, entering
    for cell in range(<cell_t>count):
        if board.states[cell] & WALL:
            continue
        leaving = list_neighbours(&board, cell, others)
        for i in range(leaving):
            reached_from[others[i]] = cell
        entering = list_neighbours(&backward, cell, others)
        for i in range(entering):
            if reached_from[others[i]] != cell:
                found[0] = Passage(others[i], cell)
                return DONE
        if should_stop(context, 8 + leaving + entering):
            return INTERRUPTED
    return DONE


cdef size_t list_neighbours(const Board* board, cell_t cell, cell_t* others) noexcept nogil:
    """The other open cells that one move or link leads to. Returns their count."""
    cdef Departures departures = departures_from(board, cell)
    cdef size_t i, count = 0
    for i in range(departures.count):
        others[count] = target_of(&departures, i)
        count += others[count] != cell and not board.states[others[count]] & WALL
    return count
