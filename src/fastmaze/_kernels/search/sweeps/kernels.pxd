from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint can_sweep(const Query* query) noexcept nogil

# Also that the search will cover enough tiles to beat a queue of cells.
cdef bint suits_sweeps(const Query* query) noexcept nogil

# A route, or a field with no goals.
cdef Status sweep_tiles(const Query* query, Answer* answer, Context* context) noexcept nogil

# The same, but it gives up early where the ways are narrow.
cdef Status try_sweeps(const Query* query, Answer* answer, Context* context) noexcept nogil
