from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_bidirectional(const Query* query) noexcept nogil

cdef Status bidirectional_search(
    const Query* query, Answer* answer, Context* context
) noexcept nogil

# Needs `suits_dead_end_filling`.
cdef Status search_without_dead_ends(
    const Query* query, Answer* answer, Context* context
) noexcept nogil

# For eight moves, on a map where no diagonal can be made.
cdef Status search_without_diagonals(
    const Query* query, Answer* answer, Context* context
) noexcept nogil
