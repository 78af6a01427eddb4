from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef Status branchless_field(const Query* query, Answer* answer, Context* context) noexcept nogil

cdef Status branchless_field_with_links(
    const Query* query, Answer* answer, Context* context
) noexcept nogil
