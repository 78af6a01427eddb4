# Labels the regions of a map under any rules whose moves all go both ways.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from fastmaze._kernels.bfs cimport bfs
from fastmaze._kernels.board cimport SEEN, WALL, Board, lay_board
from fastmaze._kernels.interrupt cimport should_stop_at
from fastmaze._kernels.query cimport Terrain
from fastmaze._kernels.ring cimport unwrapped_ring
from fastmaze._kernels.rules cimport CUSTOM, EIGHT, wraps
from fastmaze._kernels.runs cimport Regions, label_runs
from fastmaze._kernels.scratch cimport DISTANCES, QUEUE, Scratch, extend, reserve
from fastmaze._kernels.tree cimport Tree, empty_tree
from fastmaze._kernels.types cimport DONE, INTERRUPTED, NO_MEMORY, Cells, Status, cell_count


cdef inline Status label_regions(
    const Terrain* terrain, Regions* regions, Scratch* scratch
) noexcept nogil:
    if terrain.rules.kind == CUSTOM or wraps(&terrain.rules):
        return label_by_flooding(terrain, regions, scratch)
    # A diagonal that needs an open cell beside it joins nothing that two straight moves do not.
    cdef bint diagonals = terrain.rules.kind == EIGHT and terrain.rules.open_sides == 0
    return label_runs(&terrain.grid, diagonals, regions, scratch)


cdef inline Status label_by_flooding(
    const Terrain* terrain, Regions* regions, Scratch* scratch
) noexcept nogil:
    cdef Board board
    cdef Status status = lay_board(&board, terrain, False, scratch)
    cdef size_t place, count = cell_count(&terrain.grid)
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
