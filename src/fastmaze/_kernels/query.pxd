# What a search is asked, as the kernels see it. All of it has been validated.

from libc.stdint cimport INT32_MAX, int32_t

from fastmaze._kernels.types cimport Cells, Grid


cdef enum Method:  # in the order of METHODS in _validation/options.py
    AUTO
    BFS

cdef struct Terrain:  # the same for every query on a map
    Grid grid
    const int32_t* regions  # NULL, or labels: no route joins two different ones

cdef struct Query:
    Terrain terrain
    Cells sources, goals, blocked
    bint open_ends
    double max_distance
    Method method
    bint partial
    bint wants_path  # or only its distance


cdef inline int32_t max_steps(const Query* query) noexcept nogil:
    return <int32_t>query.max_distance if query.max_distance < INT32_MAX else INT32_MAX
