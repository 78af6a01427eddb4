from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Row:  # pairs that share one end: a row of a matrix, or a column
    cell_t end
    bint backward  # the shared end is the goal
    Cells others

# What `distance` gives for each pair, or infinity. The query's own ends are ignored.
cdef Status measure_row(
    const Query* query, Row row, double* distances, Context* context
) noexcept nogil

# Whether every pair is as far apart one way as the other. False if that would take a scan to tell.
cdef bint is_symmetric(const Query* query) noexcept nogil
