from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# Whether the terrain has an index, and the query's options leave its distances true.
cdef bint has_usable_index(const Query* query) noexcept nogil

# A route. It gives up on an end that is a wall, and wherever a search is the quicker.
cdef Status look_up_route(const Query* query, Answer* answer, Context* context) noexcept nogil

# Whether to look up so many pairs, in place of searching.
cdef bint suits_pairs(const Query* query, size_t count) noexcept nogil

# The distance of each pair, or infinity. One of the two may be a single cell, which is repeated.
cdef Status look_up_pairs(
    const Query* query, Cells starts, Cells goals, double* distances, Context* context
) noexcept nogil
