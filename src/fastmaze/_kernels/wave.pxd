# Distances alone under the default rules, for `flow`. With no parents or order to keep, a level
# needs no branch: every neighbour is written to the queue, and kept only if it was open.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.interrupt cimport CHUNK, should_stop
from fastmaze._kernels.padding cimport pad_open_cells, padded_count, padded_index
from fastmaze._kernels.query cimport Query, max_steps
from fastmaze._kernels.scratch cimport QUEUE, STATES, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, Grid, Status, cell_count, point_at,
)


# A cell's index in the padded copy (low half) and in the grid (high half): one addition moves both.
ctypedef int64_t Twin


cdef inline Twin twin(int64_t padded, int64_t plain) noexcept nogil:
    return padded + plain * 0x100000000LL


cdef inline Status spread_wave(
    const Query* query, int32_t* distance, Scratch* scratch
) noexcept nogil:
    """Writes `distance` only where reached."""
    cdef const Grid* grid = &query.terrain.grid
    cdef uint8_t* unseen = <uint8_t*>reserve(scratch, STATES, padded_count(grid))
    cdef Twin* queue = <Twin*>reserve(scratch, QUEUE, 8 * (<uint64_t>cell_count(grid) + 1))
    if unseen == NULL or queue == NULL:
        return NO_MEMORY
    if not pad_open_cells(grid, NULL, unseen, scratch):
        return INTERRUPTED
    cdef Twin cell, right = twin(1, 1), down = twin(grid.cols + 2, grid.cols)
    cdef size_t place, end, head = 0, tail = 0
    cdef int32_t source, depth = 0, limit = max_steps(query)
    for place in range(query.sources.count):
        source = query.sources.at[place]
        cell = twin(padded_index(grid, point_at(grid, source)), source)
        tail = enqueue(cell, unseen, queue, tail)
    cdef size_t level_end = tail
    while head != tail and depth <= limit:
        end = min(level_end, head + CHUNK)
        for place in range(head, end):
            cell = queue[place]
            distance[cell >> 32] = depth
            tail = enqueue(cell + right, unseen, queue, tail)
            tail = enqueue(cell + down, unseen, queue, tail)
            tail = enqueue(cell - right, unseen, queue, tail)
            tail = enqueue(cell - down, unseen, queue, tail)
        if should_stop(scratch, 4 * (end - head)):
            return INTERRUPTED
        head = end
        if head == level_end:
            if head > 1024 + 4 * (tail - head):  # go back to the pages that are in the cache
                memmove(queue, queue + head, (tail - head) * sizeof(Twin))
                head, tail = 0, tail - head
            depth, level_end = depth + 1, tail
    return DONE


cdef inline size_t enqueue(Twin cell, uint8_t* unseen, Twin* queue, size_t tail) noexcept nogil:
    cdef size_t is_new = unseen[<uint32_t>cell]
    unseen[<uint32_t>cell] = 0
    queue[tail] = cell
    return tail + is_new
