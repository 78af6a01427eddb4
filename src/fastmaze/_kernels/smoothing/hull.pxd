from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.smoothing.sight cimport Ground


cdef struct Fan:
    const Point* eye
    const Point* ends
    size_t count

# Whether the hull touches no wall, no cell with a closed side, and none that costs more than
# `most_cost`.
cdef bint is_clear(Ground* ground, const Fan* fan, double most_cost) noexcept nogil
