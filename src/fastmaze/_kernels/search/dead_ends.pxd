from fastmaze._kernels.domain.padded cimport Padded
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef bint suits_dead_end_filling(const Query* query) noexcept nogil

# Turn dead ends into walls, before a search. Needs the four moves, one layer and one goal.
cdef Status fill_dead_ends(Padded* padded, const Query* query, Context* context) noexcept nogil
