from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.support.context cimport Context, Status


# Fill in `tree.order` and `tree.visited`. If no distance is negative, sources at 0 come first, as
# given.
cdef Status list_by_distance(
    Tree* tree, size_t count, Cells sources, Context* context
) noexcept nogil
