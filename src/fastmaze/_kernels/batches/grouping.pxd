from fastmaze._kernels.batches.rows cimport Row
from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Groups:  # each array is the caller's, with room for an item a pair
    Row* rows
    size_t row_count
    cell_t* others  # of the rows, one after another
    size_t* pairs   # which pair each of those belongs to

# Sort the pairs into rows. `cell_count` is the grid's.
cdef Status group_pairs(
    Cells starts, Cells goals, size_t cell_count, Groups* groups, Context* context
) noexcept nogil
