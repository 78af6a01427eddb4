from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_bitboard_field(const Query* query) noexcept nogil

# If it gives up, some cells may have their right distance already.
cdef Status bitboard_field(const Query* query, Answer* answer, Context* context) noexcept nogil
