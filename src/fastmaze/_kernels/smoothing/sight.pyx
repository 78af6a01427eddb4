# Line of sight: what a straight segment from one cell's centre to another's touches and costs.

from libc.math cimport INFINITY

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.domain.costs cimport is_usable, stored_cost
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, ROW, Direction, Grid, cell_count, cell_t, point_at,
)
from fastmaze._kernels.domain.moves cimport COMPASS
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.domain.walls cimport WALL, Walls, flatten_walls, has_byte_rows
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop_at


cdef enum:
    CELLS_PER_BOX = 256  # setting up a box takes as long as copying this many cells

cdef struct Box:
    Point low, high


cdef inline Box box_around(const Point* points, size_t count) noexcept nogil:
    cdef Box box
    cdef Point point
    cdef size_t i
    box.low = box.high = points[0]
    for i in range(count):
        point = points[i]
        box.low = Point(min(box.low.row, point.row), min(box.low.col, point.col))
        box.high = Point(max(box.high.row, point.row), max(box.high.col, point.col))
    return box


cdef inline double area_of(Box box) noexcept nogil:
    return (box.high.row - box.low.row + 1.0) * (box.high.col - box.low.col + 1.0)


cdef int straight_move(const MoveTable* table, int side) noexcept nogil:
    cdef size_t move
    cdef Direction offset
    for move in range(table.count):
        offset = table.moves[move].direction
        if offset.on[ROW] == COMPASS[side][0] and offset.on[COL] == COMPASS[side][1]:
            return <int>move
    return -1


cdef inline void read_rules(const Terrain* terrain, Ground* ground) noexcept nogil:
    cdef double height = terrain.table.spacing[ROW], width = terrain.table.spacing[COL]
    cdef int side
    ground.row_length, ground.col_length = height / max(height, width), width / max(height, width)
    ground.exits = terrain.exits
    if terrain.exits.data != NULL:
        for side in range(4):
            ground.straight_moves[side] = (
                straight_move(terrain.table, side) * terrain.exits.strides[AXES])


cdef Status read_ground(
    const Query* query, const Point* points, size_t count, Ground* ground, Context* context
) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Box bounds = box_around(points, count)
    cdef Point point, low = bounds.low, high = bounds.high
    cdef Walls walls = query.terrain.walls
    walls.data += low.row * walls.strides[ROW] + low.col * walls.strides[COL]
    ground.walls = ByteRows(<const uint8_t*>walls.data, walls.strides[ROW])
    ground.corner, ground.costs, ground.width = low, query.terrain.costs, grid.shape[COL]
    ground.row_count, ground.context, ground.interrupted = high.row - low.row + 1, context, False
    read_rules(&query.terrain, ground)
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


cdef Status look_along(
    const Query* query, Cells starts, Cells ends, uint8_t* answers, Context* context
) noexcept nogil:
    cdef Point* points = <Point*>allocate(&context.arena, 2 * sizeof(Point) * starts.count)
    if points == NULL:
        return NO_MEMORY
    cdef size_t i, before = mark(&context.arena)
    cdef double one_by_one = 0
    for i in range(starts.count):
        points[2 * i] = point_at(&query.terrain.grid, starts.at[i])
        points[2 * i + 1] = point_at(&query.terrain.grid, ends.at[i])
        one_by_one += area_of(box_around(points + 2 * i, 2)) + query.blocked.count + CELLS_PER_BOX
        if should_stop_at(context, i):
            return INTERRUPTED
    # If the walls must be copied, a few short segments are served sooner by a box for each.
    cdef bint share_a_box = area_of(box_around(points, 2 * starts.count)) < one_by_one
    cdef Ground ground
    cdef Status status
    for i in range(starts.count):
        if i == 0 or not share_a_box:
            release(&context.arena, before)
            status = read_ground(
                query, points + 2 * i, 2 * starts.count if share_a_box else 2, &ground, context)
            if status != DONE:
                return status
        answers[i] = in_sight(&ground, points[2 * i], points[2 * i + 1], query.open_ends)
        if should_stop(context, 1 + steps_between(points[2 * i], points[2 * i + 1])):
            return INTERRUPTED
    return DONE


cdef bint exits_allow(const Ground* ground, Point here, Point there) noexcept nogil:
    cdef int64_t rows = abs(there.row - here.row), cols = abs(there.col - here.col)
    cdef int64_t steps = rows + cols, lead = cols - rows  # as in `in_sight`
    cdef Py_ssize_t across = ground.straight_moves[RIGHT if there.col > here.col else LEFT]
    cdef Py_ssize_t along = ground.straight_moves[DOWN if there.row > here.row else UP]
    cdef Py_ssize_t right = ground.exits.strides[COL] * (1 if there.col > here.col else -1)
    cdef Py_ssize_t down = ground.exits.strides[ROW] * (1 if there.row > here.row else -1)
    cdef const uint8_t* exits = exits_from(ground, here)
    while steps > 0:
        if lead > 0 and exits[across]:
            exits, lead, steps = exits + right, lead - 2 * rows, steps - 1
        elif lead < 0 and exits[along]:
            exits, lead, steps = exits + down, lead + 2 * cols, steps - 1
        elif lead == 0 and (exits[across] and exits[right + along]
                            and exits[along] and exits[down + across]):
            exits, lead, steps = exits + right + down, 2 * (cols - rows), steps - 2
        else:
            return False
    return True


cdef double cost_along(const Ground* ground, Point here, Point there) noexcept nogil:
    if steps_between(here, there) == 0:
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
            return total / end * length_between(ground, here, there)
        now = leaves
        if next_row == now:
            cell, next_row = cell + down, next_row + 2 * half_row
        if next_col == now:
            cell, next_col = cell + right, next_col + 2 * half_col
