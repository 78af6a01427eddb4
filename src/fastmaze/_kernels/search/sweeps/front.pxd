# The search from one end: its distances, and its queue of tiles that have news.
#
# A tile waits with the least key among the cells that bring it news. A cell's key is its distance,
# plus a potential in a route. So every cell whose true key is below the queue's least is final.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push, new_heap,
)
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.cost_tile cimport CostTile, Slices
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Direction, Vector, cell_at, cell_count, cell_t, contains, coordinates,
    shifted,
)
from fastmaze._kernels.domain.stencil cimport UPRIGHT, Stencil, make_stencil, place_of
from fastmaze._kernels.search.potential cimport drop_along
from fastmaze._kernels.search.sweeps.cones cimport SWEEPS, Cone, sort_into_cones
from fastmaze._kernels.search.sweeps.tiling cimport (
    MOST_AROUND, Span, Tiling, advance, before, core_of, cut, origin_of, tiles_around,
    tiles_holding,
)
from fastmaze._kernels.search.sweeps.visit cimport Visit
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport NO_MEMORY, Context, Status, fill_bytes


cdef struct TileState:
    double key
    Slices news
    uint8_t is_queued
    uint8_t is_filled  # the distances of its core have been set to infinity
    uint8_t is_open    # so have those of all its neighbours
    uint8_t is_near    # it is open, or a neighbour is

cdef struct Notice:  # of news, for a tile
    Vector tile
    Slices news
    double key

cdef struct Front:
    Tiling tiling
    Stencil stencil
    Cone cones[SWEEPS]
    double* distances
    TileState* tiles
    Heap queue
    Direction slope    # the potential's rise for each cell along an axis
    Vector zero        # a cell where it is 0
    bint is_filled     # all the distances are set, as in a field
    double fringe      # the least key of a cell on the window's fringe
    size_t neighbour_count
    Vector neighbours[MOST_AROUND]  # the steps to those tiles that some move can lead into


cdef inline Status open_front(
    Front* front, Board board, double* distances, Context* context
) noexcept nogil:
    front.tiling, front.distances = cut(board.terrain), distances
    cdef size_t size = cell_count(&front.tiling.tiles) * sizeof(TileState)
    front.tiles = <TileState*>allocate(&context.arena, size)
    front.queue, front.is_filled, front.fringe = new_heap(&context.arena), False, INFINITY
    front.slope.on, front.zero.on = [0, 0, 0], [0, 0, 0]
    if distances == NULL or front.tiles == NULL or not make_stencil(
            &front.stencil, board, front.tiling.box, &context.arena):
        return NO_MEMORY
    sort_into_cones(front.cones, &front.stencil)
    list_neighbours(front)
    return fill_bytes(front.tiles, 0, size, context)


cdef inline void list_neighbours(Front* front) noexcept nogil:
    cdef Span steps
    cdef Vector step, offset
    cdef int axis, i
    cdef bint leads_there
    for axis in range(AXES):
        steps.first.on[axis] = -(front.tiling.tiles.shape[axis] > 1)
        steps.end.on[axis] = 1 - steps.first.on[axis]
    front.neighbour_count, step = 0, before(&steps)
    while advance(&steps, &step):
        for i in range(front.stencil.arc_count):
            offset = front.stencil.arcs[UPRIGHT][i].offset
            leads_there = step.on[LAYER] or step.on[ROW] or step.on[COL]
            for axis in range(AXES):
                leads_there &= step.on[axis] == 0 or step.on[axis] * offset.on[axis] > 0
            if leads_there:
                front.neighbours[front.neighbour_count] = step
                front.neighbour_count += 1
                break


cdef inline TileState* state_of(const Front* front, Vector tile) noexcept nogil:
    return &front.tiles[cell_at(&front.tiling.tiles, tile)]


cdef inline Vector first_tile_with(const Front* front, cell_t cell) noexcept nogil:
    return tiles_holding(&front.tiling, coordinates(&front.tiling.grid, cell)).first


cdef inline double potential_at(const Front* front, Vector position) noexcept nogil:
    return drop_along(front.slope, shifted(position, front.zero, -1))


cdef inline void open_tile(const Front* front, Vector tile) noexcept nogil:
    """A route touches a small part of the grid, so its distances are set only as it comes near."""
    if state_of(front, tile).is_open:
        return
    cdef Span around = tiles_around(&front.tiling, tile)
    cdef Vector other = before(&around)
    state_of(front, tile).is_open = True
    while advance(&around, &other):
        state_of(front, other).is_near = True
    fill_around(front, tile)


cdef inline void fill_around(const Front* front, Vector tile) noexcept nogil:
    cdef Span around = tiles_around(&front.tiling, tile)
    cdef Vector other = before(&around)
    while not front.is_filled and advance(&around, &other):
        if not state_of(front, other).is_filled:
            state_of(front, other).is_filled = True
            fill_core(front, core_of(&front.tiling, other))


cdef inline void fill_core(const Front* front, Span core) noexcept nogil:
    cdef Py_ssize_t col, cols = core.end.on[COL] - core.first.on[COL]
    cdef double* cells
    core.end.on[COL] = core.first.on[COL] + 1
    cdef Vector start = before(&core)
    while advance(&core, &start):
        cells = front.distances + cell_at(&front.tiling.grid, start)
        for col in range(cols):
            cells[col] = INFINITY


cdef inline bint lower_cell(Front* front, cell_t cell, double distance) noexcept nogil:
    """Give a cell this distance, if that is less than it has. False if memory ran out."""
    cdef Vector inside, position = coordinates(&front.tiling.grid, cell)
    cdef Span holding = tiles_holding(&front.tiling, position)
    cdef Notice notice
    cdef int axis
    open_tile(front, holding.first)
    if not distance < front.distances[cell]:
        return True
    front.distances[cell] = distance
    notice.tile, notice.key = before(&holding), distance + potential_at(front, position)
    while advance(&holding, &notice.tile):
        inside = shifted(position, origin_of(&front.tiling, notice.tile), -1)
        for axis in range(AXES):
            notice.news.on[axis] = <uint32_t>1 << inside.on[axis]
        if not post(front, &notice):
            return False
    return True


cdef inline bint post(Front* front, const Notice* notice) noexcept nogil:
    """False if memory ran out."""
    cdef TileState* state = state_of(front, notice.tile)
    cdef int axis
    for axis in range(AXES):
        state.news.on[axis] |= notice.news.on[axis]
    if state.is_queued and state.key <= notice.key:
        return True
    if not heap_make_room(&front.queue, 1):
        return False
    state.is_queued, state.key = True, notice.key
    heap_push(&front.queue, notice.key, <cell_t>(state - front.tiles))
    return True


cdef inline double least_key(Front* front) noexcept nogil:
    """Infinite if no tile waits. It drops the entries that are out of date."""
    cdef const TileState* state
    while front.queue.count:
        state = &front.tiles[front.queue.entries[0].cell]
        if state.is_queued and state.key == heap_least_key(&front.queue):
            return state.key
        heap_pop(&front.queue)
    return INFINITY


cdef inline cell_t first_waiting(Front* front) noexcept nogil:
    """The tile at the head of the queue, or -1."""
    return front.queue.entries[0].cell if least_key(front) < INFINITY else -1


cdef inline Notice take_tile(Front* front, cell_t tile) noexcept nogil:
    """Needs a waiting one. Its entry stays in the queue, until `least_key` drops it."""
    cdef TileState* state = &front.tiles[tile]
    cdef Notice notice
    notice.tile, notice.news = coordinates(&front.tiling.tiles, tile), state.news
    notice.key = state.key
    state.is_queued, state.news.on = False, [0, 0, 0]
    return notice


cdef inline size_t write_notices(
    const Front* front, Vector visited, const CostTile* tile, const Visit* visit, Notice* notices
) noexcept nogil:
    """One for each neighbour that a move may lead into, from a cell that the visit has lowered."""
    cdef size_t i, count = 0
    cdef Vector step
    cdef Slices shared
    cdef Notice* notice
    cdef int32_t pitch, reach
    cdef int axis
    for i in range(front.neighbour_count):
        step, notice, shared = front.neighbours[i], &notices[count], visit.changed
        notice.tile = shifted(visited, step, 1)
        if not contains(&front.tiling.tiles, notice.tile):
            continue
        for axis in range(AXES):
            pitch, notice.news.on[axis] = front.tiling.pitch.on[axis], 0
            reach = front.stencil.board.table.reach.on[axis]
            if step.on[axis] > 0:
                shared.on[axis] &= ~<uint32_t>0 << front.tiling.box.shape[axis] - reach
                notice.news.on[axis] = shared.on[axis] >> pitch
            elif step.on[axis] < 0:
                shared.on[axis] &= (<uint32_t>1 << reach) - 1
                notice.news.on[axis] = shared.on[axis] << pitch
        notice.key = least_key_in(front, tile, visit, shared)
        count += notice.key < INFINITY
    return count


cdef inline double least_key_in(
    const Front* front, const CostTile* tile, const Visit* visit, Slices slices
) noexcept nogil:
    """Among the lowered cells where these slices cross."""
    cdef double least = INFINITY, slope = front.slope.on[COL], potential
    cdef uint32_t rows, cols, layers = slices.on[LAYER] if slices.on[COL] else 0
    cdef const double* cells
    cdef Vector start
    cdef int col
    while layers:
        rows = slices.on[ROW]
        while rows:
            start.on = [lowest_bit(layers), lowest_bit(rows), 0]
            cells = tile.cells[UPRIGHT] + place_of(tile.stencil, UPRIGHT, start)
            potential = potential_at(front, shifted(tile.origin, start, 1))
            cols = visit.lowered[start.on[LAYER]][start.on[ROW]] & slices.on[COL]
            while cols:
                col, cols = lowest_bit(cols), cols & (cols - 1)
                least = min(least, cells[col] + (potential + slope * col))
            rows &= rows - 1
        layers &= layers - 1
    return least
