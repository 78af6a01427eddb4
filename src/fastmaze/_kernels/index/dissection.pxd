from libc.stdint cimport uint64_t

from fastmaze._kernels.domain.grid cimport Grid
from fastmaze._kernels.index.labels cimport Index
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    DISSECTION_BYTES = 112  # of working memory for each vertex at most, and 8 for each arc

# Fills in `index.pieces`, which has room for twice the vertices and one more, and puts `cell_of`
# in their order. Gives up as soon as the labels are sure to have more than `most_entries`.
cdef Status dissect(
    Index* index, const Grid* grid, uint64_t most_entries, Context* context
) noexcept nogil
