# A list of cells that grows in the arena.

from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block
from fastmaze._kernels.domain.grid cimport cell_t


cdef struct CellList:
    cell_t* at
    size_t count, capacity
    Block* block


cdef inline CellList new_list(Arena* arena) noexcept nogil:
    return CellList(at=NULL, count=0, capacity=0, block=new_block(arena, 0))


cdef inline bint make_room(CellList* cells, size_t more) noexcept nogil:
    """False if memory ran out."""
    if cells.count + more > cells.capacity:
        if grow(cells.block, (<uint64_t>cells.count + more) * sizeof(cell_t)) == NULL:
            return False
        cells.at, cells.capacity = <cell_t*>cells.block.data, cells.block.size // sizeof(cell_t)
    return True


cdef inline void append_if(CellList* cells, cell_t cell, int is_wanted) noexcept nogil:
    """Without a branch: `is_wanted` is 0 or 1. Needs room either way."""
    cells.at[cells.count] = cell
    cells.count += is_wanted
