from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint has_index(const Query* query) noexcept nogil

# It gives up on an end that is a wall, and wherever a search is faster.
cdef Status look_up_route(const Query* query, Answer* answer, Context* context) noexcept nogil

# Whether to look up these pairs, in place of searching.
cdef bint suits_pairs(const Query* query) noexcept nogil

cdef Status look_up_pairs(const Query* query, Answer* answer, Context* context) noexcept nogil
