# Run-based connected-component labelling (He, Chao and Suzuki, 2008). Each row's runs of open cells
# are joined, by union-find, to the runs that they touch in the row above. Most maps have far fewer
# runs than cells.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.answer cimport Regions
from fastmaze._kernels.domain.board cimport copy_edited_walls
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, cell_count, cell_t
from fastmaze._kernels.domain.moves cimport EIGHT_MOVES, FOUR_MOVES
from fastmaze._kernels.domain.query cimport Terrain, edit_count
from fastmaze._kernels.domain.walls cimport has_byte_rows
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop
from fastmaze._kernels.support.pack cimport pack_row


cdef struct Runs:
    int32_t* bounds  # run `i` is the cells from bounds[2 * i] up to bounds[2 * i + 1]
    int32_t* parents   # an earlier run of the same region, or the run itself
    size_t count


cdef bint suits_union_find(const Query* query) noexcept nogil:
    return query.terrain.table.pattern in (FOUR_MOVES, EIGHT_MOVES)


cdef Status label_by_union_find(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef uint8_t* walls = <uint8_t*>terrain.walls.data
    cdef Status status = DONE
    if (edit_count(query) or not has_byte_rows(&terrain.walls)
            or terrain.walls.strides[ROW] != terrain.grid.shape[COL]):
        walls = <uint8_t*>allocate(&context.arena, cell_count(&terrain.grid))
        status = copy_edited_walls(query, walls, context) if walls != NULL else NO_MEMORY
    if status != DONE:
        return status
    return label_runs(
        walls, &terrain.grid, terrain.table.slips_between_walls, &answer.regions, context)


cdef inline Status label_runs(
    const uint8_t* walls, const Grid* grid, bint diagonals, Regions* regions, Context* context
) noexcept nogil:
    cdef Runs runs = Runs(NULL, NULL, 0)
    cdef Block* bounds = new_block(&context.arena, 0)
    cdef Block* parents = new_block(&context.arena, 0)
    cdef size_t row, above = 0, first, cols = grid.shape[COL], word_count = cols // 64 + 1
    cdef uint64_t* words = <uint64_t*>allocate(&context.arena, 8 * word_count)
    cdef uint64_t most
    for row in range(<size_t>grid.shape[ROW]):
        most = runs.count + cols // 2 + 1
        runs.bounds = <int32_t*>grow(bounds, 8 * most)
        runs.parents = <int32_t*>grow(parents, 4 * most)
        if words == NULL or runs.bounds == NULL or runs.parents == NULL:
            return NO_MEMORY
        first = runs.count
        pack_row(walls + row * cols, cols, words, context.avx2)
        add_runs(&runs, words, word_count, <int32_t>(row * cols))
        join_rows(&runs, above, first, grid.shape[COL], diagonals)
        above = first
        if should_stop(context, cols):
            return INTERRUPTED
    return paint(&runs, cell_count(grid), regions, context)


cdef inline void add_runs(
    Runs* runs, const uint64_t* words, size_t word_count, cell_t first_cell
) noexcept nogil:
    cdef int32_t* bounds = runs.bounds
    cdef size_t word, count = 2 * runs.count
    cdef uint64_t changes, carry = 0
    for word in range(word_count):
        changes = words[word] ^ (words[word] << 1 | carry)  # the cells unlike their left neighbour
        carry = words[word] >> 63
        while changes:
            bounds[count] = first_cell + <int32_t>(64 * word) + lowest_bit(changes)
            count += 1
            changes &= changes - 1
    runs.count = count // 2


cdef inline void join_rows(
    Runs* runs, size_t above, size_t first, int32_t cols, bint diagonals
) noexcept nogil:
    """Link the runs from `first` on with the row above, whose runs begin at `above`."""
    cdef const int32_t* bounds = runs.bounds
    cdef int32_t* parents = runs.parents
    cdef int32_t begin, end, root, other
    cdef size_t run, touching
    for run in range(first, runs.count):
        begin, end = bounds[2 * run] - cols - diagonals, bounds[2 * run + 1] - cols + diagonals
        while above < first and bounds[2 * above + 1] <= begin:
            above += 1
        root = parents[run] = <int32_t>run
        touching = above
        while touching < first and bounds[2 * touching] < end:
            other = find_root(parents, <int32_t>touching)
            parents[max(root, other)] = min(root, other)  # so a root is its region's first run
            root = min(root, other)
            touching += 1


cdef inline int32_t find_root(int32_t* parents, int32_t run) noexcept nogil:
    run = parents[run]
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run


cdef inline Status paint(
    Runs* runs, size_t cells, Regions* regions, Context* context
) noexcept nogil:
    cdef int32_t* parents = runs.parents
    cdef int32_t* labels = regions.labels
    cdef cell_t cell
    cdef int32_t begin, end, label, count = 0
    cdef size_t run
    for run in range(runs.count):  # parents become labels, in reading order
        count += parents[run] == <int32_t>run
        parents[run] = count if parents[run] == <int32_t>run else parents[parents[run]]
    regions.count = count
    regions.sizes = <int64_t*>allocate(&context.arena, 8 * (<uint64_t>count + 1))
    if regions.sizes == NULL:
        return NO_MEMORY
    memset(regions.sizes, 0, 8 * (<size_t>count + 1))
    if fill_bytes(labels, 0, 4 * cells, context) != DONE:
        return INTERRUPTED
    for run in range(runs.count):
        begin, end, label = runs.bounds[2 * run], runs.bounds[2 * run + 1], parents[run]
        for cell in range(begin, end):
            labels[cell] = label
        regions.sizes[label] += end - begin
        cells -= end - begin
        if should_stop(context, end - begin):
            return INTERRUPTED
    regions.sizes[0] = cells
    return DONE
