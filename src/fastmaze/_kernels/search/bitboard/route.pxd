from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef Status bitboard_search(const Query* query, Answer* answer, Context* context) noexcept nogil
