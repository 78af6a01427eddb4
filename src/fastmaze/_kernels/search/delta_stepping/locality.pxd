# The cells of a bucket lie all round the frontier, so on a large grid each one misses the cache.
# Two things make that cheaper. Prefetching what a page of cells will read lets the misses overlap.
# Sorting a long bucket by cell lets neighbours share what has been fetched.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.containers.bucket_queue cimport PAGE_SLOTS, Chain, Ticket
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.board cimport Board, inner_offsets
from fastmaze._kernels.domain.grid cimport COL, cell_count, coordinates
from fastmaze._kernels.domain.moves cimport MoveArray, bytes_to
from fastmaze._kernels.search.delta_stepping.reduced_costs cimport MOST_DELTA_MOVES
from fastmaze._kernels.support.bits cimport highest_bit, inlined
from fastmaze._kernels.support.prefetch cimport prefetch


cdef enum:
    CACHED_CELLS = 1 << 18   # a grid up to this size stays in the cache, so both only add work
    LEAST_SORTED_PAGES = 32  # the cells of a shorter bucket are too far apart to share much
    MOST_SORTED_PAGES = 256  # at a time; more would need a larger buffer
    SORTED_BITS = 8          # the highest of a cell's index; a finer order gains no more
    PAGE_TICKETS = PAGE_SLOTS - 1

cdef struct Locality:
    bint is_large  # if not, the rest is not set
    size_t row_count
    int32_t rows[MOST_DELTA_MOVES + 1]  # the step to each row that a move lands on, and to its own
    int shift      # leaves the sorted bits
    Ticket* sorted


cdef inline bint open_locality(Locality* locality, const Board* board, Arena* arena) noexcept nogil:
    """False if memory ran out."""
    cdef size_t move, i, count = cell_count(&board.terrain.grid)
    cdef int32_t step
    locality.is_large = count > CACHED_CELLS
    if not locality.is_large:
        return True
    locality.row_count, locality.rows[0] = 1, 0
    for move in range(board.table.count):
        step, i = board.steps[move] - board.sign * board.table.moves[move].offset.on[COL], 0
        while i < locality.row_count and locality.rows[i] != step:
            i += 1
        locality.rows[i], locality.row_count = step, max(locality.row_count, i + 1)
    locality.shift = highest_bit(count) + 1 - SORTED_BITS
    locality.sorted = <Ticket*>allocate(arena, MOST_SORTED_PAGES * PAGE_TICKETS * sizeof(Ticket))
    return locality.sorted != NULL


cdef inline inlined prefetch_around(
    const Locality* locality, const Board* board, const Tree* tree, size_t cell
) noexcept nogil:
    """Both ends of each row, since it is at an end that the frontier enters a new cache line."""
    cdef size_t costs = <size_t>board.terrain.costs.data, size = board.terrain.costs.type
    cdef size_t i, middle, reach = board.table.reach.on[COL]
    for i in range(locality.row_count):
        middle = cell + locality.rows[i]
        prefetch(<size_t>tree.distances + 8 * (middle - reach))
        prefetch(<size_t>tree.distances + 8 * (middle + reach + 1))
        if size:
            prefetch(costs + size * (middle - reach))
            prefetch(costs + size * (middle + reach + 1))
        prefetch(<size_t>tree.parent + 4 * middle)
        prefetch(<size_t>board.states + middle)
    cdef const MoveArray* lengths = &board.terrain.lengths
    if lengths.data != NULL and lengths.strides[COL]:
        middle = <size_t>lengths.data + bytes_to(lengths, coordinates(&board.terrain.grid, cell))
        for i in range(board.table.count):
            prefetch(middle + inner_offsets(board, &board.length_entries)[i])


cdef inline size_t sort_first_pages(
    const Locality* locality, Ticket* pool, Chain chain
) noexcept nogil:
    """A counting sort of the full ones. Returns how many pages may now be taken: one or more."""
    cdef Ticket* pages[MOST_SORTED_PAGES]
    cdef uint32_t starts[(1 << SORTED_BITS) + 1]
    cdef size_t i, count = 0
    cdef int shift = locality.shift
    cdef Ticket ticket
    while count < MOST_SORTED_PAGES and chain.end - chain.first >= PAGE_SLOTS:
        pages[count] = pool + chain.first
        chain.first = pages[count][PAGE_TICKETS].cell
        count += 1
    if count < LEAST_SORTED_PAGES:
        return count + 1
    memset(starts, 0, sizeof(starts))
    for i in range(count):
        for ticket in pages[i][:PAGE_TICKETS]:
            starts[(ticket.cell >> shift) + 1] += 1
    for i in range(<size_t>1 << SORTED_BITS):
        starts[i + 1] += starts[i]
    for i in range(count):
        for ticket in pages[i][:PAGE_TICKETS]:
            locality.sorted[starts[ticket.cell >> shift]] = ticket
            starts[ticket.cell >> shift] += 1
    for i in range(count):
        memcpy(pages[i], locality.sorted + i * PAGE_TICKETS, PAGE_TICKETS * sizeof(Ticket))
    return count
