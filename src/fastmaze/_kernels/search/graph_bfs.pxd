from libc.stdint cimport int32_t, int64_t

from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.support.context cimport Context, Status


# `tree.parent` and `tree.depths` must hold -1 throughout.
cdef Status graph_bfs(
    const int64_t* first_edge, const int32_t* heads, int32_t source, Tree* tree, Context* context
) noexcept nogil
