from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context


cdef enum Surroundings:
    SEALED, NARROW, OPEN

# Visits at most `budget` tiles.
# Needs one layer, no wrapping and no move longer than a diagonal. SEALED is sure on the query's
# own grid, which may be a window.
cdef Surroundings flood_around(
    const Query* query, cell_t end, cell_t other_end, size_t budget, Context* context
) noexcept nogil
