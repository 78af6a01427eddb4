# Labels regions run by run: each row's stretches of open cells are joined, by union-find, to the
# ones they touch in the row above. Most maps have far fewer runs than cells.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, ROW, Grid, cell_count
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop
from fastmaze._kernels.support.pack cimport pack_row
from fastmaze._kernels.support.scratch cimport (
    BITS, DISTANCES, PARENTS, QUEUE, Scratch, extend, reserve,
)
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, Status


cdef struct Regions:
    int32_t* labels  # the caller's, one a cell
    int64_t* sizes   # in scratch memory; sizes[0] counts the walls
    size_t count     # of regions

cdef struct Runs:
    int32_t* bounds  # run `i` is the cells from bounds[2 * i] up to bounds[2 * i + 1]
    int32_t* links   # an earlier run of the same region, or the run itself
    size_t count


cdef inline Status label_runs(
    const uint8_t* walls, const Grid* grid, bint diagonals, Regions* regions, Scratch* scratch
) noexcept nogil:
    cdef Runs runs = Runs(NULL, NULL, 0)
    cdef size_t row, above = 0, first, cols = grid.shape[COL], word_count = cols // 64 + 1
    cdef uint64_t* words = <uint64_t*>reserve(scratch, BITS, 8 * word_count)
    cdef uint64_t most
    for row in range(<size_t>grid.shape[ROW]):
        most = runs.count + cols // 2 + 1
        runs.bounds = <int32_t*>extend(scratch, QUEUE, 8 * most)
        runs.links = <int32_t*>extend(scratch, PARENTS, 4 * most)
        if words == NULL or runs.bounds == NULL or runs.links == NULL:
            return NO_MEMORY
        first = runs.count
        pack_row(walls + row * cols, cols, words, scratch.avx2)
        add_runs(&runs, words, word_count, <int32_t>(row * cols))
        join_rows(&runs, above, first, grid.shape[COL], diagonals)
        above = first
        if should_stop(scratch, cols):
            return INTERRUPTED
    return paint(&runs, cell_count(grid), regions, scratch)


cdef inline void add_runs(
    Runs* runs, const uint64_t* words, size_t word_count, int32_t first_cell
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
    cdef int32_t* links = runs.links
    cdef int32_t begin, end, root, other
    cdef size_t run, touching
    for run in range(first, runs.count):
        begin, end = bounds[2 * run] - cols - diagonals, bounds[2 * run + 1] - cols + diagonals
        while above < first and bounds[2 * above + 1] <= begin:
            above += 1
        root = links[run] = <int32_t>run
        touching = above
        while touching < first and bounds[2 * touching] < end:
            other = find_root(links, <int32_t>touching)
            links[max(root, other)] = min(root, other)  # so a root is its region's first run
            root = min(root, other)
            touching += 1


cdef inline int32_t find_root(int32_t* links, int32_t run) noexcept nogil:
    run = links[run]
    while links[run] != run:
        links[run] = links[links[run]]
        run = links[run]
    return run


cdef inline Status paint(
    Runs* runs, size_t cells, Regions* regions, Scratch* scratch
) noexcept nogil:
    cdef int32_t* links = runs.links
    cdef int32_t* labels = regions.labels
    cdef int32_t cell, begin, end, label, count = 0
    cdef size_t run
    for run in range(runs.count):  # links become labels, in reading order
        count += links[run] == <int32_t>run
        links[run] = count if links[run] == <int32_t>run else links[links[run]]
    regions.count = count
    regions.sizes = <int64_t*>reserve(scratch, DISTANCES, 8 * (<uint64_t>count + 1))
    if regions.sizes == NULL:
        return NO_MEMORY
    memset(regions.sizes, 0, 8 * (<size_t>count + 1))
    if fill_bytes(labels, 0, 4 * cells, scratch) != DONE:
        return INTERRUPTED
    for run in range(runs.count):
        begin, end, label = runs.bounds[2 * run], runs.bounds[2 * run + 1], links[run]
        for cell in range(begin, end):
            labels[cell] = label
        regions.sizes[label] += end - begin
        cells -= end - begin
        if should_stop(scratch, end - begin):
            return INTERRUPTED
    regions.sizes[0] = cells
    return DONE
