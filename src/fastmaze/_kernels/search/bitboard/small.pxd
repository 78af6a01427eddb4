from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint is_small(const Query* query) noexcept nogil

cdef Status small_search(const Query* query, Answer* answer, Context* context) noexcept nogil

cdef Status small_field(const Query* query, Answer* answer, Context* context) noexcept nogil
