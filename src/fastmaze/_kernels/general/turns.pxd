# What it costs to turn from one move to the next.

from libc.math cimport M_PI_2, atan2, sqrt
from libc.stdint cimport uint64_t

from fastmaze._kernels.model.grid cimport AXES, Direction
from fastmaze._kernels.model.moves cimport MoveTable
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.scratch cimport TURNS, Scratch, reserve


cdef inline const double* tabulate_turns(const Query* query, Scratch* scratch) noexcept nogil:
    """A row for each last move, then one for the start. NULL if memory ran out."""
    cdef const MoveTable* table = query.terrain.table
    cdef size_t last, move, count = table.count
    cdef double* costs = <double*>reserve(scratch, TURNS, 8 * (<uint64_t>count + 1) * count)
    cdef Direction heading
    for last in range(count + 1 if costs != NULL else 0):
        heading = query.turns.heading
        if last < count:
            heading = table.moves[last].direction
        for move in range(count):
            costs[last * count + move] = query.turns.cost * right_angles_between(
                heading, table.moves[move].direction)
    return costs


cdef inline double right_angles_between(Direction old, Direction new) noexcept nogil:
    cdef double area, dot = 0, cross_squared = 0
    cdef int axis, other
    for axis in range(AXES):
        dot += old.on[axis] * new.on[axis]
        other = (axis + 1) % AXES
        area = old.on[axis] * new.on[other] - new.on[axis] * old.on[other]
        cross_squared += area * area
    return atan2(sqrt(cross_squared), dot) / M_PI_2  # 0 if there is no old direction
