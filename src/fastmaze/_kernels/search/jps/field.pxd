from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_canonical(const Query* query) noexcept nogil

cdef Status canonical_field(const Query* query, Answer* answer, Context* context) noexcept nogil
