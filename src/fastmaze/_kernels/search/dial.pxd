from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_dial(const Query* query) noexcept nogil

cdef bint dial_beats_sweeps(const Query* query) noexcept nogil

# Needs a start that is not the goal.
cdef Status dial_search(const Query* query, Answer* answer, Context* context) noexcept nogil
