from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.grid cimport Vector, cell_at, cell_count, cell_t, coordinates, shifted
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef double first_margin(const Query* query) noexcept nogil

# Make `part` the query in the window's own cells. A large window becomes the whole grid.
cdef Status open_window(
    const Query* query, double margin, Query* part, Context* context
) noexcept nogil

cdef void move_to_grid(const Query* part, Route* route) noexcept nogil

# Every route that leaves the window costs more than this. A tie would not do, since BFS
# might prefer the route that leaves.
cdef double limit_inside(const Query* part) noexcept nogil


cdef inline bint is_cropped(const Query* part) noexcept nogil:
    return cell_count(&part.terrain.grid) != cell_count(&part.window.whole.terrain.grid)


cdef inline Vector position_on_grid(const Query* part, cell_t cell) noexcept nogil:
    return shifted(coordinates(&part.terrain.grid, cell), part.window.origin, 1)


cdef inline cell_t cell_on_grid(const Query* part, cell_t cell) noexcept nogil:
    return cell_at(&part.window.whole.terrain.grid, position_on_grid(part, cell))
