from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_masks(const Query* query) noexcept nogil

cdef Status masked_search(const Query* query, Answer* answer, Context* context) noexcept nogil

cdef Status masked_field(const Query* query, Answer* answer, Context* context) noexcept nogil
