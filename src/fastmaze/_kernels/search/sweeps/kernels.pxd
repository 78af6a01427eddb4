from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# Whether they can serve the query, and it is large enough: to beat a queue of cells in buckets on
# open ground, or to beat a heap on any.
cdef bint sweeps_beat_buckets(const Query* query) noexcept nogil
cdef bint sweeps_beat_heap(const Query* query) noexcept nogil

# A route, or a field with no goals.
cdef Status sweep_tiles(const Query* query, Answer* answer, Context* context) noexcept nogil

# The same, but it gives up early where the ways are narrow.
cdef Status try_sweeps(const Query* query, Answer* answer, Context* context) noexcept nogil
