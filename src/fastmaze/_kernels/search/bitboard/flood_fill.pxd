from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context


cdef enum:  # for a search over tiles from the goal
    FLOOD_AFTER = 2048  # visits, beside which a flood fill around the start costs little
    FLOOD_BUDGET = 256  # even if it takes this many of its own

cdef enum Surroundings:
    SEALED, NARROW, OPEN

# Visits at most `budget` tiles.
# Needs one layer and no move longer than a diagonal. SEALED is sure on the query's own grid, which
# may be a window, unless that wraps.
cdef Surroundings flood_around(
    const Query* query, cell_t end, cell_t other_end, size_t budget, Context* context
) noexcept nogil
