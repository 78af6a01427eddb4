# Fast marching (Sethian, 1996), with a bucket queue in place of the heap (Yatziv et al., 2006).
#
# A cell is queued by its distance with one straight step from a settled neighbour, and the
# equation is solved once, when it leaves the queue. That key is a little more than the solution,
# but by nearly the same amount in neighbouring cells, so they still leave in the right order.

from libc.math cimport INFINITY, fabs, hypot, sqrt
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memmove

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.bucket_queue cimport (
    NO_PAGE, PAGE_SLOTS, BucketQueue, Chain, Ticket, bucket_push, drop_first_page, first_page_size,
    open_bucket_queue, take_bucket,
)
from fastmaze._kernels.domain.costs cimport cost_at
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Vector, cell_count, cell_t, coordinates, shifted,
)
from fastmaze._kernels.domain.walls cimport view_rows
from fastmaze._kernels.geodesic.upwind cimport FULL_HEADING, Medium, settle, step_cost
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, should_stop, should_stop_at,
)


cdef enum:
    BUCKETS_PER_STEP = 4  # of the cheapest step; fewer are faster, and mix up the order more
    WIDEST_START = 24     # cells from a source that may be given their distances
    RUN = 4096            # cells of a row that are read or written at a time

cdef double LEAST_STEP = 1e-300  # so that one over it is finite

cdef struct Relaxations:  # by one page of the queue; gathered first, which needs no branch
    size_t count
    cell_t cells[2 * AXES * PAGE_SLOTS]
    double keys[2 * AXES * PAGE_SLOTS]


cdef size_t bordered_count(const Grid* grid, int axes) noexcept nogil:
    """One wall lies between two rows, and one row of them between two layers."""
    cdef size_t row = grid.shape[COL] + 1, layer = row * (grid.shape[ROW] + 1)
    return layer + row if axes == 2 else layer * (grid.shape[LAYER] + 2)


cdef Status march(
    const Query* query, int axes, double* distances, int16_t* headings, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef double side = query.terrain.table.shortest
    cdef Medium medium
    cdef int axis, used
    medium.distances, medium.headings, medium.costs = distances, headings, NULL
    medium.even_cost = max(query.terrain.costs.least * side, LEAST_STEP)
    for axis in range(axes):
        medium.sides[axis] = query.terrain.table.spacing[AXES - axes + axis]
        medium.per_side[axis] = 1 / medium.sides[axis]
    for used in range(1 << axes):
        medium.diagonals[used] = 0
        for axis in range(axes):
            medium.diagonals[used] = hypot(
                medium.diagonals[used], (used >> axis & 1) * medium.sides[axis])
    medium.strides[0] = <Py_ssize_t>(grid.shape[COL] + 1) * (grid.shape[ROW] + 1)
    medium.strides[axes - 2], medium.strides[axes - 1] = grid.shape[COL] + 1, 1
    if query.terrain.costs.least < query.terrain.costs.most:
        medium.costs = <double*>allocate(&context.arena, 8 * <int64_t>bordered_count(grid, axes))
        if medium.costs == NULL:
            return NO_MEMORY
    cdef BucketQueue* queue = <BucketQueue*>allocate(&context.arena, sizeof(BucketQueue))
    if queue == NULL:
        return NO_MEMORY
    open_bucket_queue(queue, medium.even_cost / <int>BUCKETS_PER_STEP, &context.arena)

    cdef Status status = lay_out(query, &medium, axes, context)
    if status == DONE:
        status = queue_sources(query, &medium, axes, queue, context)
    if status == DONE:
        status = advance(&medium, axes, query.limit - query.least_initial, queue, context)
    if status == DONE:
        status = drop_border(query, &medium, axes, context)
    return status


cdef inline cell_t with_border(
    const Grid* grid, const Medium* medium, int axes, cell_t cell
) noexcept nogil:
    cdef Vector position = coordinates(grid, cell)
    return <cell_t>((position.on[LAYER] + 1) * medium.strides[0]
                    + position.on[ROW] * medium.strides[axes - 2] + position.on[COL])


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
        first, count = with_border(grid, medium, axes, cell), run_from(grid, cell)
        fill_border(medium, end, first)
        walls = view_rows(
            &query.terrain.walls, coordinates(grid, cell), 1, count, buffer, context.avx2).first
        for i in range(count):
            medium.distances[first + i] = value_of(
                bits_of(INFINITY) | <uint64_t>(walls[i] == 0) << 63)
        for i in range(count if medium.costs != NULL else 0):
            medium.costs[first + i] = max(  # within bounds, even if another thread edits them
                min(cost_at(&query.terrain.costs, cell + i), query.terrain.costs.most) * side,
                medium.even_cost)
        cell, end = cell + count, first + count
        if should_stop(context, count):
            return INTERRUPTED
    fill_border(medium, end, bordered_count(grid, axes))
    for cell in query.blocked.at[:query.blocked.count]:
        medium.distances[with_border(grid, medium, axes, cell)] = INFINITY
    return DONE


cdef inline void fill_border(const Medium* medium, size_t first, size_t end) noexcept nogil:
    cdef size_t cell
    for cell in range(first, end):
        medium.distances[cell] = INFINITY
        if medium.costs != NULL:
            medium.costs[cell] = medium.even_cost


cdef Status queue_sources(
    const Query* query, const Medium* medium, int axes, BucketQueue* queue, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef size_t i
    cdef cell_t cell
    cdef double key
    for i in range(query.sources.count):
        cell = with_border(grid, medium, axes, query.sources.at[i])
        key = query.initial[i] - query.least_initial if query.initial != NULL else 0
        if not offer(medium, cell, key, queue):
            return NO_MEMORY
        if should_stop_at(context, i):
            return INTERRUPTED
    for i in range(query.sources.count if medium.diagonals[(1 << axes) - 1] > 2 else 0):
        if not queue_surroundings(grid, medium, axes, query.sources.at[i], queue):
            return NO_MEMORY
        if should_stop(context, 64):
            return INTERRUPTED
    return DONE


cdef inline bint offer(
    const Medium* medium, cell_t cell, double key, BucketQueue* queue
) noexcept nogil:
    """False if memory ran out."""
    if not -key > medium.distances[cell]:
        return True
    medium.distances[cell] = -key
    return bucket_push(queue, cell, key)


cdef bint queue_surroundings(
    const Grid* grid, const Medium* medium, int axes, cell_t source, BucketQueue* queue
) noexcept nogil:
    """Between long cells, the front of a source is too sharply bent for differences. So give the
    cells in a box round it their straight-line distances, if that is even ground with no wall and
    no other key. False if memory ran out."""
    cdef Vector offset, low, centre = coordinates(grid, source)
    cdef Grid box
    cdef double parts[AXES]
    cdef double length, longest = 1
    cdef int axis, reach, is_writing, first = AXES - axes
    cdef cell_t cell, middle = with_border(grid, medium, axes, source)
    cdef double start = -medium.distances[middle]
    cdef double cost = medium.costs[middle] if medium.costs != NULL else medium.even_cost
    cdef size_t i
    if start > 1e6 * cost:  # rounding could make two of the distances equal
        return True
    for axis in range(axes):
        longest = max(longest, medium.sides[axis])
    for axis in range(AXES):
        reach = <int>min(2 * longest / medium.sides[max(axis - first, 0)], <int>WIDEST_START)
        low.on[axis] = -min(reach, centre.on[axis])
        box.shape[axis] = min(reach + 1, grid.shape[axis] - centre.on[axis]) - low.on[axis]
    for is_writing in range(2):
        for i in range(cell_count(&box)):
            offset, cell, length = shifted(coordinates(&box, i), low, 1), middle, 0
            for axis in range(axes):
                cell += <cell_t>(offset.on[first + axis] * medium.strides[axis])
                parts[axis] = offset.on[first + axis] * medium.sides[axis]
                length += parts[axis] * parts[axis]
            if cell == middle:
                continue
            if is_writing:
                length = sqrt(length)
                for axis in range(axes):
                    medium.headings[axes * <size_t>cell + axis] = <int16_t>(
                        -parts[axis] / length * <int>FULL_HEADING)
                if not offer(medium, cell, start + length * cost, queue):
                    return False
            elif medium.distances[cell] != -INFINITY or (
                    medium.costs != NULL and medium.costs[cell] != cost):
                return True
    return True


cdef Status advance(
    const Medium* medium, int axes, double limit, BucketQueue* queue, Context* context
) noexcept nogil:
    cdef Relaxations found
    cdef Chain chain
    cdef const Ticket* page
    cdef size_t i, count
    while take_bucket(queue, &chain):
        if chain.first == NO_PAGE:
            return DONE
        while chain.first != NO_PAGE:
            page, count = queue.pool + chain.first, first_page_size(chain)
            if axes == 2 and medium.costs == NULL:
                settle_page(medium[0], page, count, 2, False, limit, &found)
            elif axes == 2:
                settle_page(medium[0], page, count, 2, True, limit, &found)
            elif medium.costs == NULL:
                settle_page(medium[0], page, count, 3, False, limit, &found)
            else:
                settle_page(medium[0], page, count, 3, True, limit, &found)
            drop_first_page(queue, &chain)
            for i in range(found.count):
                if not bucket_push(queue, found.cells[i], max(found.keys[i], queue.least)):
                    return NO_MEMORY
            if should_stop(context, count):
                return INTERRUPTED
    return NO_MEMORY


cdef inline inlined settle_page(
    Medium medium, const Ticket* page, size_t size, int axes, bint has_costs, double limit,
    Relaxations* found,
) noexcept nogil:
    """In two passes, so that the processor can work on several cells at once."""
    cdef cell_t settled[PAGE_SLOTS]
    cdef Py_ssize_t cell
    cdef size_t i, settled_count = 0, count = 0
    cdef int axis
    cdef double distance
    for i in range(size):
        cell = page[i].cell
        if bits_of(medium.distances[cell]) >> 63:  # or else it has left the queue by a lower key
            settle(&medium, cell, axes, has_costs)
            settled[settled_count], settled_count = page[i].cell, settled_count + 1
    for cell in settled[:settled_count]:
        distance = medium.distances[cell]
        if distance > limit:
            medium.distances[cell] = INFINITY
            continue
        for axis in range(axes):
            count += relax(&medium, cell, cell + medium.strides[axis], distance, axis, has_costs,
                           found, count)
            count += relax(&medium, cell, cell - medium.strides[axis], distance, axis, has_costs,
                           found, count)
    found.count = count


cdef inline bint relax(
    const Medium* medium, Py_ssize_t cell, Py_ssize_t other, double distance, int axis,
    bint has_costs, Relaxations* found, size_t slot,
) noexcept nogil:
    """Whether the key of `other` has fallen."""
    cdef double key = distance + step_cost(medium, cell, other, axis, has_costs)
    cdef double before = medium.distances[other]
    found.cells[slot], found.keys[slot] = <cell_t>other, key
    medium.distances[other] = -key if -key > before else before
    return bits_of(medium.distances[other]) != bits_of(before)


cdef Status drop_border(
    const Query* query, const Medium* medium, int axes, Context* context
) noexcept nogil:
    """And add back the least initial distance, which was taken off to make all keys positive."""
    cdef double lowest = query.least_initial
    cdef const Grid* grid = &query.terrain.grid
    cdef size_t i, count, first
    cdef cell_t cell = 0
    while <size_t>cell < cell_count(grid):
        first, count = with_border(grid, medium, axes, cell), run_from(grid, cell)
        for i in range(count):  # what has a sign is -inf, since the queue is empty
            medium.distances[cell + i] = fabs(medium.distances[first + i]) + lowest
        memmove(medium.headings + axes * <size_t>cell, medium.headings + axes * first,
                2 * axes * count)
        cell += count
        if should_stop(context, count):
            return INTERRUPTED
    for i in range(query.sources.count if lowest < 0 else 0):  # undo the rounding by `lowest`
        cell = query.sources.at[i]
        if medium.distances[cell] == query.initial[i] - lowest + lowest:
            medium.distances[cell] = query.initial[i]
    return DONE
