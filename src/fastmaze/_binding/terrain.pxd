cimport cython

from fastmaze._binding.cells cimport Space
from fastmaze._binding.rules cimport Rules
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.moves cimport MoveTable


# Takes the rules out of `options`. A `snapshot` shares no memory with the caller's arrays. With
# `defers`, an open cell with a bad cost becomes a wall, and is noted in `unpriced`.
cdef Terrain read_terrain(grid, dict options, bint snapshot=*, bint defers=*)

# Costs in Fortran order are read in place, but only a window can do that.
cdef int put_costs_in_order(Terrain terrain) except -1


@cython.final
cdef class Terrain(Space):
    cdef domain.Terrain data
    cdef object source  # what `data.walls` reads
    cdef bint is_flat   # and whether that is contiguous bytes
    cdef readonly Rules rules
    cdef readonly object cost, exits, move_cost, links
    cdef object unpriced  # None, or a mask
    cdef MoveTable bounds  # the move table, if `move_cost` replaces its lengths
    cdef object bounded_moves, link_tables


@cython.final
cdef class Prepared:
    cdef readonly Terrain terrain
    cdef domain.Prepared data
    cdef object regions, lines
    cdef readonly object index  # None, or its HubLabels
