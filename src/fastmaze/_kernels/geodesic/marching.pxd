from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.grid cimport Grid
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# The cells that `march` needs in each array: the grid's, and a border.
cdef size_t bordered_count(const Grid* grid, int axes) noexcept nogil

# The tree's `headings` have a zero for each axis of each cell. The answer is left at the start of
# both arrays, in reading order.
cdef Status march(const Query* query, Answer* answer, Context* context) noexcept nogil
