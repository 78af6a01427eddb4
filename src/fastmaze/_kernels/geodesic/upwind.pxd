# One cell's step of the eikonal equation, |gradient of distance| = cost, by second-order upwind
# differences (Sethian, 1999). On each axis, the distance is that of the nearer neighbour plus a
# part of the step from there:
#
#   distance = base + span * cosine     where the squares of the axes' cosines add up to 1
#
# A step costs the mean of its two cells. The differences are taken of cosines, not of distances,
# so a jump in cost is not spread over the cells behind it.

from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport int16_t

from fastmaze._kernels.domain.grid cimport AXES
from fastmaze._kernels.support.bits cimport bits_of, inlined, value_of


cdef enum:
    FULL_HEADING = 32767  # a cosine of 1

cdef struct Medium:  # arrays with a border of walls; a 2-D one uses the first two axes
    # From 0 up: final, or inf on a wall. With the sign set: minus the cell's key in the queue.
    double* distances
    int16_t* headings  # for each cell and axis, the cosine of the way down; zeros at a source
    double* costs      # of a step along the shortest side; NULL if all are `even_cost`
    double even_cost
    Py_ssize_t strides[AXES]
    double sides[AXES]  # over the shortest
    double per_side[AXES]
    double diagonals[1 << AXES]  # the length of a step along each set of axes

cdef struct Upwind:  # a cell's nearer neighbour on one axis
    Py_ssize_t offset
    double straight  # the distance by a step from there
    double base
    double per_span  # the cell's cost over the span
    double cosine


cdef inline double final_distance(const Medium* medium, Py_ssize_t cell) noexcept nogil:
    """Infinite until the cell is settled."""
    return value_of(min(bits_of(medium.distances[cell]), bits_of(INFINITY)))


cdef inline double step_cost(
    const Medium* medium, Py_ssize_t cell, Py_ssize_t other, int axis, bint has_costs
) noexcept nogil:
    return medium.sides[axis] * (
        (medium.costs[cell] + medium.costs[other]) / 2 if has_costs else medium.even_cost)


cdef inline inlined look_upwind(
    const Medium* medium, Py_ssize_t cell, int axis, bint has_costs, Upwind* upwind
) noexcept nogil:
    cdef Py_ssize_t stride = medium.strides[axis]
    cdef double before = final_distance(medium, cell - stride)
    cdef double after = final_distance(medium, cell + stride)
    if has_costs:
        before += step_cost(medium, cell, cell - stride, axis, True)
        after += step_cost(medium, cell, cell + stride, axis, True)
    upwind.offset = 2 * stride * (bits_of(after) < bits_of(before)) - stride
    upwind.straight = value_of(min(bits_of(before), bits_of(after)))
    if not has_costs:
        upwind.straight += step_cost(medium, cell, cell, axis, False)
    upwind.cosine = 0


cdef inline inlined take_differences(
    const Medium* medium, Py_ssize_t cell, int axis, bint has_costs, Upwind* upwind
) noexcept nogil:
    """Needs a settled neighbour."""
    cdef Py_ssize_t near = cell + upwind.offset, far = near + upwind.offset
    cdef double span = step_cost(medium, cell, near, axis, has_costs)
    cdef double rise = medium.distances[near] - final_distance(medium, far)
    upwind.base, upwind.per_span = medium.distances[near], medium.per_side[axis]
    if has_costs:
        # At a large jump in cost, the way runs square to the border inside the costlier cell, so
        # most of that half of the step is paid at any angle. The last bound keeps squares finite.
        span = min(span, medium.sides[axis] * min(
            1.25 * medium.costs[cell], max(4 * medium.costs[near], medium.costs[cell] / 64)))
        upwind.base, upwind.per_span = upwind.straight - span, medium.costs[cell] / span
        rise = span * min(rise / step_cost(medium, near, far, axis, True), 1.0)
    # The step before counts for a third in the textbook. On a front that spreads, that makes
    # distances a little too short, and first order makes them too long; with 0.3 these cancel.
    if rise > 0:
        upwind.base += rise * 0.3
        upwind.per_span *= 1 / 0.7


cdef inline inlined solve_together(
    Upwind* upwinds, int axes, double cost, double* distance
) noexcept nogil:
    """Lower `distance`, the best by one straight step, if two axes or more lead to less."""
    cdef double gaps[AXES]
    cdef double weight, weights, moment, squares, change, last, per_cost = 1 / cost
    cdef double limit = 0  # an axis takes part if its gap is less
    cdef int axis, count
    for axis in range(axes):
        gaps[axis] = (upwinds[axis].base - distance[0]) * per_cost
    while True:
        weights, moment, squares, last, count = 0, 0, -1, -INFINITY, 0
        for axis in range(axes):
            if gaps[axis] < limit:
                weight = upwinds[axis].per_span * upwinds[axis].per_span
                weights += weight
                moment += weight * gaps[axis]
                squares += weight * gaps[axis] * gaps[axis]
                last, count = max(last, gaps[axis]), count + 1
        if count < 2 and limit == 0:
            return
        squares = moment * moment - weights * squares
        change = (moment + sqrt(fabs(squares))) * (1 / weights)
        if (squares > 0 and change > last) or count < 2:
            break
        limit = last
    if change < 0:
        distance[0] += change * cost
        for axis in range(axes):
            if gaps[axis] < limit:
                upwinds[axis].cosine = (change - gaps[axis]) * upwinds[axis].per_span


cdef inline inlined try_diagonal(
    const Medium* medium, Py_ssize_t cell, Upwind* upwinds, int axes, bint has_costs,
    double* distance,
) noexcept nogil:
    """Lower `distance` by a step across the box of the axes in use. Differences overshoot beside
    a source and behind a wall's corner, where the front is sharply bent; this step does not."""
    cdef Py_ssize_t other, corner = cell
    cdef double cost = medium.costs[cell] if has_costs else medium.even_cost
    cdef int axis, used = 0
    for axis in range(axes):
        if axes == 2 or upwinds[axis].cosine > 0:
            corner, used = corner + upwinds[axis].offset, used | 1 << axis
    for axis in range(axes if has_costs or axes > 2 else 0):
        if used >> axis & 1:
            other = corner - upwinds[axis].offset
            if final_distance(medium, other) == INFINITY:
                return
            if has_costs:
                cost = max(cost, medium.costs[other], medium.costs[corner],
                           medium.costs[cell + upwinds[axis].offset])
    cdef double across = final_distance(medium, corner) + medium.diagonals[used] * cost
    if across < distance[0]:
        distance[0] = across
        for axis in range(axes):
            upwinds[axis].cosine = (used >> axis & 1) * medium.sides[axis] / medium.diagonals[used]


cdef inline bint has_heading(const Medium* medium, Py_ssize_t cell, int axes) noexcept nogil:
    cdef const int16_t* heading = medium.headings + axes * cell
    return heading[0] or heading[1] or heading[axes - 1]


cdef inline inlined settle(
    const Medium* medium, Py_ssize_t cell, int axes, bint has_costs
) noexcept nogil:
    """Give a queued cell its distance and its heading, which points only to settled cells.
    A source keeps its own unless it is reached for less, and so do its surroundings."""
    cdef Upwind upwinds[AXES]
    cdef double straight = INFINITY, key = -medium.distances[cell]
    cdef int axis, best = 0, count = 0
    for axis in range(axes):
        look_upwind(medium, cell, axis, has_costs, &upwinds[axis])
        best = axis if upwinds[axis].straight < straight else best
        straight = min(straight, upwinds[axis].straight)
        count += upwinds[axis].straight < INFINITY
    cdef double distance = straight
    if count > 1:
        for axis in range(axes):
            upwinds[axis].base, upwinds[axis].per_span = INFINITY, 0
            if axes == 2 or upwinds[axis].straight < INFINITY:
                take_differences(medium, cell, axis, has_costs, &upwinds[axis])
        solve_together(
            upwinds, axes, medium.costs[cell] if has_costs else medium.even_cost, &distance)
        if axes == 2 or distance < straight:
            try_diagonal(medium, cell, upwinds, axes, has_costs, &distance)
    if not distance < straight:
        for axis in range(axes):
            upwinds[axis].cosine = axis == best
    if key < straight and (key <= distance or has_heading(medium, cell, axes)):  # it was given
        medium.distances[cell] = key
        return
    medium.distances[cell] = distance
    for axis in range(axes):
        medium.headings[axes * cell + axis] = <int16_t>(
            <int>(min(upwinds[axis].cosine, 1.0) * <int>FULL_HEADING)
            * (1 if upwinds[axis].offset > 0 else -1))
