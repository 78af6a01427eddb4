from libc.stdint cimport int32_t

from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.grid cimport Grid, cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.domain.stack cimport is_stack, layer_of
from fastmaze._kernels.support.context cimport Context, Status


# A field needs `answer.provide`, and regions need their labels.
cdef Status run_query(Query* query, Answer* answer, Context* context) noexcept nogil


cdef inline bint may_connect(const Query* query, cell_t start, cell_t goal) noexcept nogil:
    """False if there is plainly no route between them, either way."""
    cdef const int32_t* regions = query.terrain.regions
    cdef const Grid* grid = &query.terrain.grid
    if is_stack(&query.terrain) and layer_of(grid, start) != layer_of(grid, goal):
        return False
    if regions == NULL or regions[goal] == regions[start]:
        return True
    return query.open_ends and not (regions[goal] and regions[start])  # a wall may join two regions
