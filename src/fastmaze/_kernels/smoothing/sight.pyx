# Line of sight: what a straight segment from one cell's centre to another's touches and costs.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.costs cimport NO_COSTS, is_usable, stored_cost
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, cell_count, cell_t, point_at
from fastmaze._kernels.domain.walls cimport WALL, Walls, flatten_walls, has_byte_rows
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY


cdef Status read_ground(
    const Query* query, const Point* points, size_t count, Ground* ground, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Point point, low = points[0], high = points[0]
    cdef size_t i
    for i in range(count):
        point = points[i]
        low = Point(min(low.row, point.row), min(low.col, point.col))
        high = Point(max(high.row, point.row), max(high.col, point.col))
    cdef Walls walls = query.terrain.walls
    walls.data += low.row * walls.strides[ROW] + low.col * walls.strides[COL]
    ground.walls = ByteRows(<const uint8_t*>walls.data, walls.strides[ROW])
    ground.corner, ground.costs, ground.width = low, query.terrain.costs, grid.shape[COL]
    ground.context, ground.interrupted = context, False
    if has_byte_rows(&walls) and query.blocked.count == 0:
        return DONE

    cdef Grid box
    box.shape[:] = [1, high.row - low.row + 1, high.col - low.col + 1]
    cdef uint8_t* copy = <uint8_t*>allocate(&context.arena, cell_count(&box))
    if copy == NULL:
        return NO_MEMORY
    ground.walls = ByteRows(copy, box.shape[COL])
    cdef Status status = flatten_walls(&walls, &box, copy, context)
    cdef cell_t cell
    for cell in query.blocked.at[:query.blocked.count]:
        point = point_at(grid, cell)
        if low.row <= point.row <= high.row and low.col <= point.col <= high.col:
            copy[(point.row - low.row) * box.shape[COL] + point.col - low.col] = WALL
    return status


cdef bint in_sight(const Ground* ground, Point here, Point there) noexcept nogil:
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef Py_ssize_t down = ground.walls.stride if there.row > here.row else -ground.walls.stride
    cdef Py_ssize_t right = 1 if there.col > here.col else -1
    cdef const uint8_t* wall = walls_from(ground, here)
    cdef int64_t steps = rows + cols
    # Which comes sooner along the segment: the next column (above 0) or the next row (below).
    cdef int64_t lead = cols - rows
    while not wall[0]:
        if steps == 0:
            return True
        if lead > 0:
            wall, lead, steps = wall + right, lead - 2 * rows, steps - 1
        elif lead < 0:
            wall, lead, steps = wall + down, lead + 2 * cols, steps - 1
        elif wall[right] or wall[down]:
            return False
        else:
            wall, lead, steps = wall + right + down, 2 * (cols - rows), steps - 2
    return False


cdef double cost_between(const Ground* ground, Point here, Point there) noexcept nogil:
    if ground.costs.type == NO_COSTS or steps_between(here, there) == 0:
        return 0
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef int32_t down = ground.width if there.row > here.row else -ground.width
    cdef int32_t right = 1 if there.col > here.col else -1
    cdef cell_t cell = here.row * ground.width + here.col
    # Time runs from 0 to `end`, in units that make every crossing of a border a whole number.
    cdef int64_t half_row = max(cols, 1), half_col = max(rows, 1), end = 2 * half_row * half_col
    cdef int64_t next_row = half_row if rows else end, next_col = half_col if cols else end
    cdef int64_t leaves, now = 0
    cdef double cost, total = 0
    while True:
        leaves = min(next_row, next_col, end)
        cost = stored_cost(ground.costs.data, ground.costs.type, cell)
        total += (leaves - now) * (cost if is_usable(cost) else INFINITY)
        if leaves == end:
            return total / end * length_between(here, there)
        now = leaves
        if next_row == now:
            cell, next_row = cell + down, next_row + 2 * half_row
        if next_col == now:
            cell, next_col = cell + right, next_col + 2 * half_col
