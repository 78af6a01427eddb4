from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# `path` has one cell or more.
cdef Status keep_waypoints(
    const Query* query, Cells path, Route* route, Context* context
) noexcept nogil
