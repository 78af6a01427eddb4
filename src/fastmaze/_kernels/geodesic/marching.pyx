# Fast marching (Sethian, 1996), with a bucket queue in place of the heap (Yatziv et al., 2006).
#
# The queue runs Dijkstra's algorithm: a cell's key is its distance by one of 8 moves (26 in 3-D)
# from a settled cell. The equation is solved once, when the cell leaves the queue, and can only
# lower that key. So no distance is more than that of those moves. A distance depends only on lower
# ones, so a limit changes nothing inside it.

from libc.math cimport INFINITY, fabs, hypot, sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.bucket_queue cimport (
    NO_PAGE, PAGE_SLOTS, BucketQueue, Chain, Ticket, bucket_push, drop_first_page, fingerprint,
    first_page_size, open_bucket_queue, take_bucket,
)
from fastmaze._kernels.domain.costs cimport cost_at
from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, cell_count, cell_t, coordinates
from fastmaze._kernels.domain.query cimport range_of
from fastmaze._kernels.domain.walls cimport view_rows
from fastmaze._kernels.geodesic.medium cimport (
    BUCKETS_PER_STEP, MOST_MOVES, Medium, Move, Stencil, locate, squared_length, with_border,
)
from fastmaze._kernels.geodesic.moves cimport (
    Relaxation, list_moves, relax_diagonals, relax_straight,
)
from fastmaze._kernels.geodesic.sources cimport queue_sources
from fastmaze._kernels.geodesic.upwind cimport Solution, measure_line, settle, write_heading
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop
from fastmaze._kernels.support.prefetch cimport prefetch


cdef enum:
    RUN = 4096  # cells of a row that are read or written at a time

cdef double LEAST_STEP = 1e-300  # so that one over it is finite

cdef struct Scratch:
    BucketQueue queue
    Stencil stencil
    Solution solutions[PAGE_SLOTS]
    Relaxation relaxations[MOST_MOVES * PAGE_SLOTS]


cdef size_t bordered_count(const Grid* grid, int axes) noexcept nogil:
    """One wall lies between two rows, and one row of them between two layers."""
    cdef size_t row = grid.shape[COL] + 1, layer = row * (grid.shape[ROW] + 1)
    return layer + row if axes == 2 else layer * (grid.shape[LAYER] + 2)


cdef Status march(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef int axes = <int>query.terrain.table.count // 2  # the table has the default moves
    cdef int64_t count = bordered_count(&query.terrain.grid, axes)
    cdef Scratch* scratch = <Scratch*>allocate(&context.arena, sizeof(Scratch))
    if scratch == NULL:
        return NO_MEMORY
    cdef Medium medium
    medium.distances, medium.headings = answer.tree.distances, answer.tree.headings
    medium.stencil = &scratch.stencil
    medium.costs, medium.witnesses = NULL, NULL
    measure_cells(query, &medium, axes)
    list_moves(&medium, axes, &scratch.stencil)
    if query.terrain.costs.least < query.terrain.costs.most:
        medium.costs = <double*>allocate(&context.arena, 8 * count)
        if medium.costs == NULL:
            return NO_MEMORY
    if query.sources.count > 1:
        medium.witnesses = <int32_t*>allocate(&context.arena, 4 * count)
        if medium.witnesses == NULL:
            return NO_MEMORY
    open_bucket_queue(&scratch.queue, medium.least_cost / <int>BUCKETS_PER_STEP, &context.arena)

    cdef double limit = range_of(query)
    cdef Status status = lay_out(query, &medium, axes, context)
    if status == DONE:
        status = queue_sources(query, &medium, axes, &scratch.queue, context)
    if status == DONE:
        status = advance(&medium, axes, limit, scratch, context)
    if status == DONE:
        status = drop_border(query, &medium, axes, limit, context)
    return status


cdef void measure_cells(const Query* query, Medium* medium, int axes) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef int axis, other
    medium.least_cost = max(query.terrain.costs.least * query.terrain.table.shortest, LEAST_STEP)
    medium.strides[0] = <Py_ssize_t>(grid.shape[COL] + 1) * (grid.shape[ROW] + 1)
    medium.strides[axes - 2], medium.strides[axes - 1] = grid.shape[COL] + 1, 1
    for axis in range(axes):
        medium.sides[axis] = query.terrain.table.spacing[AXES - axes + axis]
        medium.per_side[axis] = 1 / medium.sides[axis]
    for axis in range(axes):
        medium.across[axis] = 0
        for other in range(1, axes):
            medium.across[axis] = hypot(medium.across[axis], medium.sides[(axis + other) % axes])
    medium.diagonal = hypot(medium.across[0], medium.sides[0])


cdef inline size_t run_from(const Grid* grid, cell_t cell) noexcept nogil:
    return min(grid.shape[COL] - cell % grid.shape[COL], <int>RUN)


cdef Status lay_out(
    const Query* query, const Medium* medium, int axes, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef uint8_t buffer[RUN]
    cdef const uint8_t* walls
    cdef double side = query.terrain.table.shortest
    cdef size_t i, count, first, end = 0
    cdef cell_t cell = 0
    while <size_t>cell < cell_count(grid):
        first, count = with_border(medium, axes, coordinates(grid, cell)), run_from(grid, cell)
        fill_border(medium, end, first)
        walls = view_rows(
            &query.terrain.walls, coordinates(grid, cell), 1, count, buffer, context.avx2).first
        for i in range(count):  # inf on a wall and -inf elsewhere, without a branch
            medium.distances[first + i] = value_of(
                bits_of(INFINITY) | <uint64_t>(walls[i] == 0) << 63)
        if medium.costs != NULL:
            for i in range(count):
                medium.costs[first + i] = max(  # within bounds, even if another thread edits them
                    min(cost_at(&query.terrain.costs, cell + i), query.terrain.costs.most) * side,
                    medium.least_cost)
        cell, end = cell + count, first + count
        if should_stop(context, count):
            return INTERRUPTED
    fill_border(medium, end, bordered_count(grid, axes))
    for cell in query.blocked.at[:query.blocked.count]:
        medium.distances[with_border(medium, axes, coordinates(grid, cell))] = INFINITY
    return DONE


cdef inline void fill_border(const Medium* medium, size_t first, size_t end) noexcept nogil:
    cdef size_t cell
    for cell in range(first, end):
        medium.distances[cell] = INFINITY
        if medium.costs != NULL:
            medium.costs[cell] = medium.least_cost


cdef Status advance(
    const Medium* medium, int axes, double limit, Scratch* scratch, Context* context
) noexcept nogil:
    cdef BucketQueue* queue = &scratch.queue
    cdef Chain chain
    cdef const Ticket* page
    cdef size_t count
    cdef bint fits
    while take_bucket(queue, &chain):
        if chain.first == NO_PAGE:
            return DONE
        while chain.first != NO_PAGE:
            page, count = queue.pool + chain.first, first_page_size(chain)
            if axes == 2 and medium.costs == NULL:
                settle_page(medium[0], page, count, 2, False, limit, scratch, &fits)
            elif axes == 2:
                settle_page(medium[0], page, count, 2, True, limit, scratch, &fits)
            elif medium.costs == NULL:
                settle_page(medium[0], page, count, 3, False, limit, scratch, &fits)
            else:
                settle_page(medium[0], page, count, 3, True, limit, scratch, &fits)
            if not fits:
                return NO_MEMORY
            drop_first_page(queue, &chain)
            if should_stop(context, count):
                return INTERRUPTED
    return NO_MEMORY


cdef inline inlined settle_page(
    Medium medium, const Ticket* page, size_t size, int axes, bint has_costs, double limit,
    Scratch* scratch, bint* fits,
) noexcept nogil:
    """In several passes, so that the processor can work on several cells at once."""
    cdef Solution* solutions = scratch.solutions
    cdef Relaxation* end = scratch.relaxations
    cdef Py_ssize_t cell
    cdef size_t i, count = 0
    cdef uint32_t diagonals[PAGE_SLOTS]
    cdef double key
    for i in range(size):  # leave out the tickets of keys that have fallen since
        key = -medium.distances[page[i].cell]
        solutions[count].cell, solutions[count].key = page[i].cell, key
        count += (page[i].fingerprint == fingerprint(bits_of(key))) & ~(bits_of(key) >> 63)
    if medium.witnesses != NULL:
        for i in range(count):
            measure_line(&medium, axes, solutions + i)
    for i in range(count):
        fetch_ahead(&medium, solutions[i].cell, axes, has_costs)
        settle(&medium, axes, has_costs, solutions + i)
    for i in range(count):
        cell = solutions[i].cell
        if medium.distances[cell] < solutions[i].key:
            write_heading(&medium, axes, has_costs, solutions + i)
        diagonals[i] = 0
        if medium.distances[cell] <= limit:
            relax_straight(&medium, cell, axes, has_costs, &end, diagonals + i)
    for i in range(count):
        relax_diagonals(&medium, solutions[i].cell, axes, has_costs, &end, diagonals[i])
    queue_relaxations(&medium, axes, scratch, end, fits)


cdef inline inlined fetch_ahead(
    const Medium* medium, Py_ssize_t cell, int axes, bint has_costs
) noexcept nogil:
    """The rows of the diagonal neighbours, which the front is about to enter."""
    cdef int i
    cdef Py_ssize_t other
    for i in range(1 << axes - 1):
        other = cell + (2 * (i & 1) - 1) * medium.strides[0] + ((i & 2) - 1) * medium.strides[1]
        prefetch(<size_t>(medium.distances + other))
        if has_costs:
            prefetch(<size_t>(medium.costs + other))
        if medium.witnesses != NULL:
            prefetch(<size_t>(medium.witnesses + other))


cdef inline inlined queue_relaxations(
    const Medium* medium, int axes, Scratch* scratch, const Relaxation* end, bint* fits
) noexcept nogil:
    """Each cell gets the heading and the witness that its move brings."""
    cdef const Relaxation* found = scratch.relaxations
    cdef const Move* move
    fits[0] = True
    while found != end and fits[0]:
        move = scratch.stencil.moves + found.move
        memcpy(medium.headings + axes * <size_t>found.cell, move.back, 2 * axes)
        if medium.witnesses != NULL:
            medium.witnesses[found.cell] = medium.witnesses[found.cell - move.offset]
        fits[0] = bucket_push(&scratch.queue, found.cell, found.key)
        found += 1


cdef inline void raise_run_to_line(
    const Medium* medium, int axes, size_t first, size_t count
) noexcept nogil:
    """No distance is less than the straight line from the only source. Comparing squares spares
    most square roots."""
    cdef int32_t position[AXES]
    locate(medium, <uint32_t>first, axes, position)
    cdef int32_t col = position[axes - 1] - medium.origins.position[axes - 1]
    position[axes - 1] -= col
    cdef double to_row = squared_length(medium, 0, position, axes), side = medium.sides[axes - 1]
    cdef double start = medium.origins.distance, cost = medium.least_cost, per_cost = 1 / cost
    cdef double length, squares
    cdef double* distances = medium.distances + first
    cdef size_t i
    for i in range(count):
        length, squares = (distances[i] - start) * per_cost, to_row + (col * side) * (col * side)
        if length * length < squares:
            distances[i] = max(distances[i], start + sqrt(squares) * cost)
        col += 1


cdef Status drop_border(
    const Query* query, const Medium* medium, int axes, double limit, Context* context
) noexcept nogil:
    """And add back the least initial distance, which was taken off to make all keys positive."""
    cdef double distance, lowest = query.least_initial
    cdef const Grid* grid = &query.terrain.grid
    cdef size_t i, count, first
    cdef cell_t cell = 0
    while <size_t>cell < cell_count(grid):
        first, count = with_border(medium, axes, coordinates(grid, cell)), run_from(grid, cell)
        if query.sources.count == 1:
            raise_run_to_line(medium, axes, first, count)
        for i in range(count):  # what has a sign is -inf, since the queue is empty
            distance = fabs(medium.distances[first + i])
            medium.distances[cell + i] = (distance if distance <= limit else INFINITY) + lowest
        memmove(medium.headings + axes * <size_t>cell, medium.headings + axes * first,
                2 * axes * count)
        cell += count
        if should_stop(context, count):
            return INTERRUPTED
    if lowest < 0:
        for i in range(query.sources.count):  # undo the rounding by `lowest`
            cell = query.sources.at[i]
            if medium.distances[cell] == query.initial[i] - lowest + lowest:
                medium.distances[cell] = query.initial[i]
    return DONE
