cimport cython

from fastmaze._binding.terrain cimport Prepared, Terrain
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.grid cimport Cells, cell_t


cdef frozenset ROUTE_OPTIONS, FIELD_OPTIONS, BLOCKED_ALONE

# `grid` may be a Terrain or Prepared; if not, `options` may hold its rules too.
cdef Query read_query(grid, domain.Job job, dict options, frozenset allowed)

cdef int read_method(Query query, method, partial) except -1

cdef Cells read_end(Query query, str name, cell, cell_t* index, bint may_be_closed=*) except *

cdef bytes read_ends(Query query, str name, cells, bint may_be_closed=*)

# For a field. `initial` may be None.
cdef int read_sources(Query query, str name, sources, initial) except -1
# For `nearest`.
cdef int read_goals(Query query, goals) except -1

# The error for an end that is a wall or blocked.
cdef closed_end(Query query, str name, cell_t cell)

# With `open_ends`, the ends need no usable `cost`, but their moves need a usable `move_cost`.
cdef int check_opened_ends(Query query, Cells starts, Cells goals) except -1


@cython.final
cdef class Query:
    cdef domain.Query data
    cdef Terrain terrain
    cdef Prepared prepared
    cdef bint is_search  # it goes through windows, and calls `check_opened_ends`
    cdef cell_t start, goal
    cdef object sources, goals, blocked, initial
