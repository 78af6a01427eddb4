from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_delta_stepping(const Query* query) noexcept nogil

# Needs a query with no goals.
cdef Status delta_stepping_field(
    const Query* query, Answer* answer, Context* context
) noexcept nogil

# Needs a start that is none of the goals.
cdef Status delta_stepping_search(
    const Query* query, Answer* answer, Context* context
) noexcept nogil
