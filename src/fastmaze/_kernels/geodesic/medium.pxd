# The map as fast marching sees it: arrays with a border of walls, and lengths in units of a cell's
# shortest side. A 2-D map uses the first two axes.

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int16_t, int32_t, uint32_t

from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Vector, cell_t
from fastmaze._kernels.support.bits cimport bits_of, value_of


cdef enum:
    # A heading has the cosine of the way down on each axis, times this. It has zeros at a source.
    # With this value on two axes or more, it is a move to the centre of that diagonal neighbour.
    FULL_HEADING = 32767
    MOST_MOVES = 26
    BUCKETS_PER_STEP = 4  # of the cheapest step; fewer are faster, and mix up the order more

cdef struct Move:
    Py_ssize_t offset
    double length
    uint32_t passing    # the set of later moves that pass the cell that this one enters
    int16_t back[AXES]  # the heading of the cell that it enters

cdef struct Stencil:
    int count
    Move moves[MOST_MOVES]  # first the straight ones, which are the sides: 2 * axis, and the next
    uint32_t diagonals[1 << 2 * AXES]  # for each set of sides, the set of moves between them

cdef struct Origin:  # a source
    int32_t position[AXES]
    double distance

cdef struct Medium:
    # From 0 up: final, or inf on a wall. With the sign set: minus the cell's key in the queue.
    double* distances
    int16_t* headings
    double* costs  # NULL if all are `least_cost`
    double least_cost
    # No distance is less than the straight line from the cell's witness, an index into `origins`.
    # NULL if there is one source: its line is applied at the end, which is faster.
    int32_t* witnesses
    const Origin* origins
    double last_line  # the greatest key that is a straight line from a source
    Stencil* stencil
    Py_ssize_t strides[AXES]
    double sides[AXES]
    double per_side[AXES]
    double across[AXES]  # the diagonal of the face that the axis crosses
    double diagonal      # of the whole cell


cdef inline cell_t with_border(const Medium* medium, int axes, Vector position) noexcept nogil:
    return <cell_t>((position.on[LAYER] + 1) * medium.strides[0]
                    + position.on[ROW] * medium.strides[axes - 2] + position.on[COL])


cdef inline double final_distance(const Medium* medium, Py_ssize_t cell) noexcept nogil:
    """Infinite until the cell is settled."""
    return value_of(min(bits_of(medium.distances[cell]), bits_of(INFINITY)))


cdef inline bint is_open(const Medium* medium, Py_ssize_t cell) noexcept nogil:
    return bits_of(medium.distances[cell]) != bits_of(INFINITY)


cdef inline double mean_cost(
    const Medium* medium, Py_ssize_t cell, Py_ssize_t other, bint has_costs
) noexcept nogil:
    return (medium.costs[cell] + medium.costs[other]) / 2 if has_costs else medium.least_cost


cdef inline void locate(
    const Medium* medium, uint32_t cell, int axes, int32_t* position
) noexcept nogil:
    cdef int axis
    for axis in range(axes - 1):
        position[axis] = cell // <uint32_t>medium.strides[axis]
        cell %= <uint32_t>medium.strides[axis]
    position[axes - 1] = cell


cdef inline double squared_length(
    const Medium* medium, int32_t witness, const int32_t* position, int axes
) noexcept nogil:
    cdef double part, squares = 0
    cdef int axis
    for axis in range(axes):
        part = (position[axis] - medium.origins[witness].position[axis]) * medium.sides[axis]
        squares += part * part
    return squares


cdef inline double straight_line(
    const Medium* medium, int32_t witness, const int32_t* position, int axes
) noexcept nogil:
    """The distance by a straight line from that source, at the least cost."""
    return (medium.origins[witness].distance
            + sqrt(squared_length(medium, witness, position, axes)) * medium.least_cost)
