from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Row:  # pairs that share one end: a row of a matrix, or a column
    cell_t end
    bint backward  # the shared end is the goal
    Cells others

# What `distance` gives for each pair, or infinity. Here and below, the query has been described,
# and its own ends are ignored.
cdef Status measure_row(
    const Query* query, Row row, double* distances, Context* context
) noexcept nogil

# The same for pairs in general, if there is a kernel for them; otherwise GAVE_UP.
cdef Status measure_pairs(
    const Query* query, Cells starts, Cells goals, double* distances, Context* context
) noexcept nogil

# Whether every pair is as far apart one way as the other. False if that would take a scan to tell.
cdef bint is_symmetric(const Query* query) noexcept nogil
