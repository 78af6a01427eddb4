# The start of fast marching: the first keys in the queue.

from libc.math cimport sqrt
from libc.stdint cimport int16_t, int32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.bucket_queue cimport BucketQueue, bucket_push
from fastmaze._kernels.domain.grid cimport AXES, cell_t, coordinates
from fastmaze._kernels.domain.query cimport Query, initial_at
from fastmaze._kernels.geodesic.medium cimport FULL_HEADING, Medium, Origin, locate, with_border
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, Context, Status, should_stop, should_stop_at,
)


cdef enum:
    WIDEST_START = 24  # cells from a source that may be given their straight lines

cdef struct Octant:  # of the box round a source
    cell_t source
    int32_t witness
    int signs[AXES]
    int reach[AXES]  # in cells


cdef inline Status queue_sources(
    const Query* query, Medium* medium, int axes, BucketQueue* queue, Context* context
) noexcept nogil:
    cdef Origin* origins = <Origin*>allocate(
        &context.arena, sizeof(Origin) * <uint64_t>query.sources.count)
    if origins == NULL:
        return NO_MEMORY
    medium.origins, medium.last_line = origins, 0
    cdef size_t i
    cdef cell_t cell
    for i in range(query.sources.count):
        cell = with_border(medium, axes, coordinates(&query.terrain.grid, query.sources.at[i]))
        locate(medium, cell, axes, origins[i].position)
        origins[i].distance = initial_at(query.initial, i) - query.least_initial
        if not offer(medium, cell, origins[i].distance, <int32_t>i, queue):
            return NO_MEMORY
        if should_stop_at(context, i):
            return INTERRUPTED
    if medium.diagonal > 1.5:  # between nearly square cells in 2-D, differences do as well
        for i in range(query.sources.count):
            cell = with_border(medium, axes, coordinates(&query.terrain.grid, query.sources.at[i]))
            if not queue_surroundings(medium, axes, cell, <int32_t>i, queue):
                return NO_MEMORY
            if should_stop(context, 64):
                return INTERRUPTED
    return DONE


cdef inline bint offer(
    const Medium* medium, cell_t cell, double key, int32_t witness, BucketQueue* queue
) noexcept nogil:
    """False if memory ran out."""
    if not -key > medium.distances[cell]:
        return True
    medium.distances[cell] = -key
    if medium.witnesses != NULL:
        medium.witnesses[cell] = witness
    return bucket_push(queue, cell, key)


cdef inline bint queue_surroundings(
    Medium* medium, int axes, cell_t source, int32_t witness, BucketQueue* queue
) noexcept nogil:
    """Near a source, the front is too sharply bent for differences. So offer the cells round it
    their straight lines. False if memory ran out."""
    cdef double cost = medium.costs[source] if medium.costs != NULL else medium.least_cost
    cdef double longest = max(medium.sides[0], medium.sides[1], medium.sides[axes - 1])
    cdef Octant octant = Octant(source=source, witness=witness, signs=[1, 1, 1], reach=[0, 0, 0])
    cdef int axis, side, signs
    cdef bint is_enclosed = True  # by walls and other sources
    if medium.origins[witness].distance > 1e6 * cost:  # rounding could make two distances equal
        return True
    for side in range(2 * axes):
        is_enclosed &= (medium.distances[source + medium.stencil.moves[side].offset]
                        >= medium.distances[source])
    if is_enclosed:
        return True
    for signs in range(1 << axes):
        for axis in range(axes):
            octant.signs[axis] = -1 if signs >> axis & 1 else 1
            octant.reach[axis] = <int>min(2 * longest / medium.sides[axis], <int>WIDEST_START)
        if not queue_octant(medium, axes, &octant, cost, queue):
            return False
    return True


cdef inline bint queue_octant(
    Medium* medium, int axes, const Octant* octant, double cost, BucketQueue* queue
) noexcept nogil:
    """A cell takes part if the whole box from the source to it is open ground of one cost, with
    no lower key. False if memory ran out."""
    cdef int ends[WIDEST_START + 1]  # of the runs along the last axis, which can only shrink
    cdef double parts[AXES]
    cdef double length, key
    cdef int axis, i, j, k, end
    cdef cell_t cell
    for j in range(octant.reach[1] + 1):
        ends[j] = octant.reach[2] + 1
    for i in range(octant.reach[0] + 1):
        end = ends[0]
        for j in range(octant.reach[1] + 1):
            end, k = min(end, ends[j]), 0
            while k < end:
                parts[:] = [i, j, k]
                cell, length = octant.source, 0
                for axis in range(axes):
                    cell += <cell_t>(octant.signs[axis] * <int>parts[axis] * medium.strides[axis])
                    parts[axis] *= octant.signs[axis] * medium.sides[axis]
                    length += parts[axis] * parts[axis]
                length = sqrt(length)
                key = medium.origins[octant.witness].distance + length * cost
                if -key < medium.distances[cell] or (
                        medium.costs != NULL and medium.costs[cell] != cost):
                    break
                if -key > medium.distances[cell]:
                    for axis in range(axes):
                        medium.headings[axes * <size_t>cell + axis] = <int16_t>(
                            -parts[axis] / length * <int>FULL_HEADING)
                if not offer(medium, cell, key, octant.witness, queue):
                    return False
                medium.last_line, k = max(medium.last_line, key), k + 1
            end = ends[j] = k
    return True
