from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_union_find(const Query* query) noexcept nogil

cdef Status label_by_union_find(const Query* query, Answer* answer, Context* context) noexcept nogil
