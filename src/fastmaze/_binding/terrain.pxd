cimport cython

from fastmaze._binding.cells cimport Space
from fastmaze._binding.rules cimport Rules
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.moves cimport MoveTable


# Takes the rules out of `options`. A `snapshot` shares no memory with the caller's arrays.
cdef Terrain read_terrain(grid, dict options, bint snapshot=*)


@cython.final
cdef class Terrain(Space):
    cdef domain.Terrain data
    cdef readonly object index  # None, or the HubLabels that own all that `data` points into
    cdef object source  # what `data.walls` reads
    cdef bint is_flat   # and whether that is contiguous bytes
    cdef readonly Rules rules
    cdef readonly object cost, exits, move_cost, links
    cdef MoveTable bounds  # the move table, if `move_cost` replaces its lengths
    cdef object bounded_moves, link_tables
    cdef object regions, lines
