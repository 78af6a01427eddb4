from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_jps(const Query* query) noexcept nogil

cdef Status jps_search(const Query* query, Answer* answer, Context* context) noexcept nogil

# The distance by eight moves of one length.
cdef bint suits_kings_jps(const Query* query) noexcept nogil

cdef Status kings_distance(const Query* query, Answer* answer, Context* context) noexcept nogil
