# One query's working copy of the map: cropped to what `max_distance` lets it reach, with `blocked`
# cells closed and `open_ends` opened. Kernels search the copy, and know nothing of these options.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.interrupt cimport copy_bytes
from fastmaze._kernels.query cimport Query, least_cost, max_total
from fastmaze._kernels.rules cimport Costs, has_costs, reach
from fastmaze._kernels.scratch cimport (
    WINDOW_COSTS, WINDOW_ENDS, WINDOW_WALLS, Scratch, Slot, reserve,
)
from fastmaze._kernels.types cimport (
    DONE, NO_MEMORY, Cells, Grid, Point, Status, cell_count, point_at,
)


cdef struct Box:
    Point origin
    int32_t rows, cols

cdef struct Window:
    Box box
    Query query  # in the window's own cells, with nothing left to block or open


cdef inline Box box_between(Point low, Point high) noexcept nogil:
    cdef Box box
    box.origin = low
    box.rows, box.cols = high.row - low.row + 1, high.col - low.col + 1
    return box


cdef inline Box reachable_box(const Query* query) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef double least = least_cost(query)
    if query.sources.count == 0 or not query.max_distance < least * cell_count(grid):
        return box_between(Point(0, 0), Point(grid.rows - 1, grid.cols - 1))
    cdef Point point, low = Point(grid.rows, grid.cols), high = Point(0, 0)
    cdef size_t place
    for place in range(query.sources.count):
        point = point_at(grid, query.sources.at[place])
        low = Point(min(low.row, point.row), min(low.col, point.col))
        high = Point(max(high.row, point.row), max(high.col, point.col))
    cdef double moves = max_total(query) / least + 1  # one more, against rounding
    cdef Point most = reach(&query.terrain.rules)
    widen(&low.row, &high.row, moves * most.row, grid.rows, query.terrain.rules.wrap_rows)
    widen(&low.col, &high.col, moves * most.col, grid.cols, query.terrain.rules.wrap_cols)
    return box_between(low, high)


cdef inline void widen(
    int32_t* low, int32_t* high, double margin, int32_t size, bint wrap
) noexcept nogil:
    if wrap and (margin > low[0] or margin >= size - high[0]):
        margin = size
    low[0] = low[0] - <int32_t>margin if margin < low[0] else 0
    high[0] = high[0] + <int32_t>margin if margin < size - high[0] else size - 1


cdef inline size_t box_cells(Box box) noexcept nogil:
    return <size_t>box.rows * box.cols


cdef inline int32_t cell_in_box(Box box, const Grid* grid, int32_t cell) noexcept nogil:
    """The box's own index of a cell of `grid`, or -1 if it lies outside."""
    if box_cells(box) == cell_count(grid):
        return cell
    cdef Point point = point_at(grid, cell)
    cdef int32_t row = point.row - box.origin.row, col = point.col - box.origin.col
    return row * box.cols + col if 0 <= row < box.rows and 0 <= col < box.cols else -1


cdef inline Status crop(
    Box box, const Grid* grid, const void* source, size_t itemsize, Slot slot, Scratch* scratch
) noexcept nogil:
    """Copy the box out of an array of the grid's shape, into `slot`."""
    cdef char* target = <char*>reserve(scratch, slot, <uint64_t>box_cells(box) * itemsize)
    cdef size_t row, width = box.cols * itemsize, stride = grid.cols * itemsize
    cdef const char* first = (
        <const char*>source + box.origin.row * stride + box.origin.col * itemsize)
    cdef Status status = DONE
    if target == NULL:
        return NO_MEMORY
    if width == stride:
        return copy_bytes(target, first, box.rows * width, scratch)
    for row in range(<size_t>box.rows):
        status = copy_bytes(target + row * width, first + row * stride, width, scratch)
        if status != DONE:
            break
    return status


cdef inline Cells crop_cells(Box box, const Grid* grid, Cells cells, int32_t* kept) noexcept nogil:
    cdef size_t place, count = 0
    for place in range(cells.count):
        kept[count] = cell_in_box(box, grid, cells.at[place])
        count += kept[count] >= 0
    return Cells(kept, count)


cdef inline void set_cells(
    uint8_t* walls, Box box, const Grid* grid, Cells cells, uint8_t value
) noexcept nogil:
    cdef size_t place
    cdef int32_t cell
    for place in range(cells.count):
        cell = cell_in_box(box, grid, cells.at[place])
        if cell >= 0:
            walls[cell] = value


cdef inline bint edits_grid(const Query* query) noexcept nogil:
    return query.blocked.count > 0 or query.open_ends


cdef inline Status open_window(const Query* query, Window* window, Scratch* scratch) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Box box = reachable_box(query)
    window.box = box
    window.query = query[0]
    if box_cells(box) == cell_count(grid) and not edits_grid(query):
        return DONE

    cdef Status status = crop(box, grid, grid.walls, 1, WINDOW_WALLS, scratch)
    if status != DONE:
        return status
    cdef uint8_t* walls = <uint8_t*>scratch.blocks[<int>WINDOW_WALLS]
    set_cells(walls, box, grid, query.blocked, 1)
    if query.open_ends:
        set_cells(walls, box, grid, query.sources, 0)
        set_cells(walls, box, grid, query.goals, 0)

    cdef int32_t* ends = <int32_t*>reserve(
        scratch, WINDOW_ENDS, 4 * (<uint64_t>query.sources.count + query.goals.count))
    if ends == NULL:
        return NO_MEMORY
    window.query.sources = crop_cells(box, grid, query.sources, ends)
    window.query.goals = crop_cells(box, grid, query.goals, ends + query.sources.count)
    window.query.terrain.grid = Grid(walls, box.rows, box.cols)
    window.query.terrain.regions = NULL
    window.query.terrain.rules.wrap_rows &= box.rows == grid.rows
    window.query.terrain.rules.wrap_cols &= box.cols == grid.cols
    return crop_costs(box, grid, &window.query.terrain.costs, scratch)


cdef inline Status crop_costs(
    Box box, const Grid* grid, Costs* costs, Scratch* scratch
) noexcept nogil:
    cdef Status status
    if not has_costs(costs) or box_cells(box) == cell_count(grid):
        return DONE
    if costs.bytes != NULL:
        status = crop(box, grid, costs.bytes, 1, WINDOW_COSTS, scratch)
        costs.bytes = <const uint8_t*>scratch.blocks[<int>WINDOW_COSTS]
    else:
        status = crop(box, grid, costs.doubles, 8, WINDOW_COSTS, scratch)
        costs.doubles = <const double*>scratch.blocks[<int>WINDOW_COSTS]
    return status
