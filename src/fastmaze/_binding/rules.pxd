cimport cython

from fastmaze._binding.cells cimport Space
from fastmaze._kernels.domain.grid cimport AXES
from fastmaze._kernels.domain.moves cimport MoveTable


cdef Rules DEFAULT_2D, DEFAULT_3D

cdef Rules read_rules(Space space, dict movement)


@cython.final
cdef class Rules:
    cdef MoveTable table
    cdef bint wrap[AXES]
    cdef bytes moves, legs
    cdef readonly object movement
