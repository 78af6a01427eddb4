from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.index.labels cimport Index
from fastmaze._kernels.support.context cimport Context, Status


# Fills in `index.arcs[side]`, which has room for every move and link. Needs `cell_of` and
# `vertex_of`.
cdef Status list_arcs(const Query* query, Index* index, int side, Context* context) noexcept nogil
