# Both need `route.distance`, and give up if the labels lead nowhere, as damaged ones may.

from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.index.labels cimport Index, vertex_t
from fastmaze._kernels.support.context cimport Context, Status


# With unit steps: the path of BFS.
cdef Status walk_in_move_order(
    const Index* index, vertex_t start, vertex_t goal, Route* route, Context* context
) noexcept nogil

# Otherwise: a cheapest path. It also gives up at a move that costs nothing, or less than rounding.
cdef Status walk_by_hub(
    const Index* index, vertex_t start, vertex_t goal, Route* route, Context* context
) noexcept nogil
