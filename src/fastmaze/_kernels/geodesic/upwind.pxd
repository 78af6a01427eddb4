# One cell's step of the eikonal equation, |gradient of distance| = cost, by second-order upwind
# differences (Sethian, 1999). On each axis, the distance is that of the nearer neighbour plus a
# part of the step from there:
#
#   distance = base + span * cosine     where the squares of the axes' cosines add up to 1
#
# A step costs the mean of its two cells. The differences are taken of cosines, not of distances,
# so a jump in cost is not spread over the cells behind it.
#
# Differences assume one smooth front. Where two fronts meet or the cost jumps they give too little,
# so the solution is raised to the lower bounds in `settle`.

from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.domain.grid cimport AXES
from fastmaze._kernels.geodesic.medium cimport (
    BUCKETS_PER_STEP, FULL_HEADING, Medium, final_distance, is_open, locate, mean_cost,
    straight_line,
)
from fastmaze._kernels.support.bits cimport bits_of, inlined


cdef struct Upwind:  # a cell's nearer neighbour on one axis
    Py_ssize_t offset  # in the end, 0 if the axis takes no part
    double base
    double per_span  # the cell's cost over the span

cdef struct Solution:  # for one cell, handed from pass to pass
    Py_ssize_t cell
    double line  # from its witness
    double key
    double distance  # that the equation gives
    Upwind upwinds[AXES]


cdef inline inlined look_upwind(
    const Medium* medium, Py_ssize_t cell, int axis, Upwind* upwind
) noexcept nogil:
    cdef Py_ssize_t stride = medium.strides[axis]
    cdef uint64_t before = bits_of(medium.distances[cell - stride])
    cdef uint64_t after = bits_of(medium.distances[cell + stride])
    upwind.offset = 2 * stride * (after < before) - stride
    upwind.base = final_distance(medium, cell + upwind.offset)
    upwind.per_span = 0


cdef inline inlined take_differences(
    const Medium* medium, Py_ssize_t cell, int axis, bint has_costs, Upwind* upwind
) noexcept nogil:
    """Needs a settled neighbour."""
    cdef Py_ssize_t near = cell + upwind.offset, far = near + upwind.offset
    cdef double rise = upwind.base - final_distance(medium, far)
    cdef double step, span
    upwind.per_span = medium.per_side[axis]
    if has_costs:
        # At a large jump in cost, the way runs square to the border inside the costlier cell, so
        # most of that half of the step is paid at any angle. The last bound keeps squares finite.
        step = mean_cost(medium, cell, near, True)
        span = min(step, 1.25 * medium.costs[cell],
                   max(4 * medium.costs[near], medium.costs[cell] / 64))
        upwind.base += (step - span) * medium.sides[axis]
        upwind.per_span *= medium.costs[cell] / span
        rise = span * min(rise / mean_cost(medium, near, far, True), medium.sides[axis])
    # The step before counts for a third in the textbook. On a front that spreads, that makes
    # distances a little too short, and first order makes them too long; with 0.3 these cancel.
    if rise > 0:
        upwind.base += rise * 0.3
        upwind.per_span *= 1 / 0.7


cdef inline inlined solve_pair(
    const Upwind* first, const Upwind* second, double cost, double* distance
) noexcept nogil:
    """The equation on two axes. It leaves `distance` alone unless both take part."""
    cdef double gap = (second.base - first.base) * (1 / cost)
    cdef double weight = second.per_span * second.per_span
    cdef double weights = first.per_span * first.per_span + weight
    cdef double product = first.per_span * second.per_span * gap
    if gap * first.per_span < 1 and gap * second.per_span > -1:
        distance[0] = first.base + (
            (weight * gap + sqrt(fabs(weights - product * product))) * (cost / weights))


cdef inline inlined solve_three(Upwind* upwinds, double cost, double* distance) noexcept nogil:
    """The equation on three axes, or else on the two with the lowest bases."""
    cdef int axis
    cdef double gap, weight, weights = 0, moment = 0, squares = -1, per_cost = 1 / cost
    cdef double top = max(upwinds[0].base, upwinds[1].base, upwinds[2].base)
    if top < INFINITY:
        for axis in range(AXES):
            gap = (upwinds[axis].base - top) * per_cost
            weight = upwinds[axis].per_span * upwinds[axis].per_span
            weights, moment = weights + weight, moment + weight * gap
            squares += weight * gap * gap
        if squares < 0:
            distance[0] = top + (
                (moment + sqrt(fabs(moment * moment - weights * squares))) * (cost / weights))
            return
    # The first axis whose base is the highest, and then the other two, without a branch.
    cdef int last = (upwinds[0].base != top) * (1 + (upwinds[1].base != top))
    solve_pair(upwinds + (last == 0), upwinds + 2 - (last == 2), cost, distance)
    upwinds[last].offset = 0


cdef inline inlined raise_to_neighbours(
    const Medium* medium, Py_ssize_t cell, const Upwind* upwinds, int axes, bint has_costs,
    double* distance,
) noexcept nogil:
    """A route that comes past a diagonal neighbour pays for half of that cell and half of this one.
    The key already holds this bound for the straight neighbours."""
    cdef Py_ssize_t other, corner = cell
    cdef int axis
    for axis in range(axes):
        corner += upwinds[axis].offset
    cdef double least = final_distance(medium, corner) + mean_cost(medium, cell, corner, has_costs)
    if axes == 3:
        for axis in range(axes):
            other = corner - upwinds[axis].offset
            least = min(
                least, final_distance(medium, other) + mean_cost(medium, cell, other, has_costs))
    distance[0] = max(distance[0], least)


cdef inline inlined measure_line(const Medium* medium, int axes, Solution* solution) noexcept nogil:
    cdef int32_t position[AXES]
    locate(medium, <uint32_t>solution.cell, axes, position)
    solution.line = straight_line(medium, medium.witnesses[solution.cell], position, axes)


cdef inline inlined compare_witnesses(
    const Medium* medium, int axes, Solution* solution
) noexcept nogil:
    """Of the witnesses of the cell and its upwind neighbours, keep the nearest, as in a vector
    distance transform (Danielsson, 1980)."""
    cdef int32_t position[AXES]
    cdef int32_t other, witness = medium.witnesses[solution.cell]
    cdef double line
    cdef int axis, differences = 0
    for axis in range(axes):
        differences |= medium.witnesses[solution.cell + solution.upwinds[axis].offset] ^ witness
    if differences:
        locate(medium, <uint32_t>solution.cell, axes, position)
        for axis in range(axes):
            other = medium.witnesses[solution.cell + solution.upwinds[axis].offset]
            line = straight_line(medium, other, position, axes)
            witness ^= (witness ^ other) & -<int32_t>(line < solution.line)
            solution.line = min(solution.line, line)
        medium.witnesses[solution.cell] = witness


cdef inline double cheapest_move(
    const Medium* medium, Py_ssize_t cell, int axes, bint has_costs
) noexcept nogil:
    cdef double least = INFINITY
    cdef Py_ssize_t other
    cdef int move
    for move in range(medium.stencil.count):
        other = cell + medium.stencil.moves[move].offset
        if other >= 0 and is_open(medium, other):  # the border lacks its first corner
            least = min(least, medium.stencil.moves[move].length
                        * mean_cost(medium, cell, other, has_costs))
    return least


cdef inline bint heads_for_source(const Medium* medium, Py_ssize_t cell, int axes) noexcept nogil:
    """Whether a queued cell's key is a slanted line from a source, and not a move."""
    cdef int axis
    cdef bint is_slanted = False
    for axis in range(axes):
        is_slanted |= 0 < abs(medium.headings[axes * cell + axis]) < FULL_HEADING
    return is_slanted


cdef inline inlined settle(
    const Medium* medium, int axes, bint has_costs, Solution* solution
) noexcept nogil:
    """Give a queued cell its final distance. That is its key, unless the equation gives less."""
    cdef Py_ssize_t cell = solution.cell
    cdef Upwind* upwinds = solution.upwinds
    cdef double key = solution.key, distance = key
    cdef double cost = medium.costs[cell] if has_costs else medium.least_cost
    cdef int axis, count = 0
    for axis in range(axes):
        look_upwind(medium, cell, axis, upwinds + axis)
        count += upwinds[axis].base < INFINITY
    if count > 1 and not (key <= medium.last_line and heads_for_source(medium, cell, axes)):
        for axis in range(axes):
            if axes == 2 or upwinds[axis].base < INFINITY:
                take_differences(medium, cell, axis, has_costs, upwinds + axis)
        if axes == 2:
            solve_pair(upwinds, upwinds + 1, cost, &distance)
        else:
            solve_three(upwinds, cost, &distance)
        solution.distance = distance
        raise_to_neighbours(medium, cell, upwinds, axes, has_costs, &distance)
        if medium.witnesses != NULL and distance < solution.line:
            compare_witnesses(medium, axes, solution)
            distance = max(distance, solution.line)
        if distance < key - cost / 2:  # every move from here must lead to a later bucket
            distance = max(distance, key - cheapest_move(medium, cell, axes, has_costs)
                           + medium.least_cost / <int>BUCKETS_PER_STEP)
    medium.distances[cell] = min(key, distance)


cdef inline inlined write_heading(
    const Medium* medium, int axes, bint has_costs, const Solution* solution
) noexcept nogil:
    """For a cell whose distance is from the equation. It points only to cells settled earlier."""
    cdef double cost = medium.costs[solution.cell] if has_costs else medium.least_cost
    cdef double cosine, per_cost = 1 / cost
    cdef const Upwind* upwind
    cdef int axis
    for axis in range(axes):
        upwind = solution.upwinds + axis
        cosine = (solution.distance - min(upwind.base, solution.distance)) * per_cost
        medium.headings[axes * solution.cell + axis] = <int16_t>(
            <int>min(cosine * upwind.per_span * <int>FULL_HEADING, <int>FULL_HEADING)
            * ((upwind.offset > 0) - (upwind.offset < 0)))
