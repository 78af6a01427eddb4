# A bounded flood fill around one end of a route, a tile at a time. A search from the other end
# would cover the whole map before it learnt that this one is sealed in, or is far down a corridor.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.domain.bitboard cimport read_floors
from fastmaze._kernels.domain.grid cimport Point, Vector, in_first_layer, point_at
from fastmaze._kernels.domain.query cimport Edit, edit_at, edit_count
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, both, count_quarter, differing, either, flood, has_any, no_cells, one_cell,
    set_open, shift_cols, shift_rows, spill_cols, spill_rows,
)


cdef enum:
    ACROSS = 32        # tiles; the end lies in the middle one
    MOST_VISITS = 512  # whatever the budget; it sizes the stack
    NARROW_CLAIM = 24  # cells a visit; a corridor gives about 16, and open ground 100 or more

cdef struct Seeds:
    Bits cells
    Point tile

cdef struct Fill:
    const Query* query
    bint avx2
    Point corner  # on the grid, of the first tile's first cell
    uint32_t loaded[ACROSS]  # a bit for each tile
    Bits unseen[ACROSS * ACROSS]
    Seeds stack[8 * MOST_VISITS + 2]


cdef Surroundings flood_around(
    const Query* query, cell_t end, cell_t other_end, size_t budget, Context* context
) noexcept nogil:
    cdef size_t before = mark(&context.arena)
    cdef Fill* fill = <Fill*>allocate(&context.arena, sizeof(Fill))
    cdef Surroundings found = OPEN
    if fill != NULL:
        begin_fill(fill, query, end, context.avx2)
        found = run_fill(fill, end, other_end, budget)
    release(&context.arena, before)
    return found


cdef inline Surroundings run_fill(
    Fill* fill, cell_t end, cell_t other_end, size_t budget
) noexcept nogil:
    cdef bint diagonals = fill.query.terrain.table.slips_between_walls
    cdef Seeds seeds, target = seeds_at(fill, other_end)
    cdef Seeds* top = fill.stack + 1
    cdef Bits* unseen
    cdef int quarter
    cdef size_t visits = 0, claimed = 0
    fill.stack[0] = seeds_at(fill, end)
    while top != fill.stack:  # depth first, which leaves open ground in a straight line
        top -= 1
        seeds, unseen = top[0], unseen_in(fill, top.tile)
        seeds.cells = both(seeds.cells, unseen[0])
        if not has_any(seeds.cells):
            continue
        if visits == min(budget, <size_t>MOST_VISITS) or not (
                0 < seeds.tile.row < ACROSS - 1 and 0 < seeds.tile.col < ACROSS - 1):
            return NARROW if claimed < NARROW_CLAIM * visits else OPEN
        seeds.cells = fill_tile(seeds.cells, unseen[0], diagonals)
        if (seeds.tile.row == target.tile.row and seeds.tile.col == target.tile.col
                and has_any(both(seeds.cells, target.cells))):
            return OPEN
        unseen[0] = differing(unseen[0], seeds.cells)
        visits += 1
        for quarter in range(4):
            claimed += count_quarter(seeds.cells, quarter)
        top = push_neighbours(seeds, diagonals, top)
    return SEALED


cdef inline void begin_fill(Fill* fill, const Query* query, cell_t end, bint avx2) noexcept nogil:
    cdef Point middle = point_at(&query.terrain.grid, end)
    fill.query, fill.avx2 = query, avx2
    fill.corner = Point(  # in the middle of its tile too, so that a small room takes one visit
        middle.row - SIDE * (ACROSS + 1) // 2, middle.col - SIDE * (ACROSS + 1) // 2)
    memset(fill.loaded, 0, sizeof(fill.loaded))
    cdef size_t i
    cdef Edit edit
    cdef Point point
    for i in range(edit_count(query)):
        edit = edit_at(query, i)
        if find_point(fill, edit.cell, &point):
            set_open(unseen_in(fill, Point(point.row // SIDE, point.col // SIDE)), point,
                     not edit.is_wall)


cdef inline Bits fill_tile(Bits cells, Bits floor, bint diagonals) noexcept nogil:
    """All of `floor` that `cells` reach by any moves."""
    cdef Bits before = no_cells()
    while has_any(differing(cells, before)) and has_any(differing(cells, floor)):
        before = cells
        flood(&cells, floor, 1, 1)
        flood(&cells, floor, -1, -1)
        if diagonals:
            cells = both(reach_cols(reach_rows(cells, 0, True), 0, True), floor)
    return cells


cdef inline Seeds* push_neighbours(Seeds seeds, bint diagonals, Seeds* top) noexcept nogil:
    cdef int drow, dcol
    for drow in range(-1, 2):
        for dcol in range(-1, 2):
            if (drow != 0) != (dcol != 0) or (drow and diagonals):
                top.tile = Point(seeds.tile.row + drow, seeds.tile.col + dcol)
                top.cells = reach_cols(reach_rows(seeds.cells, drow, diagonals), dcol, diagonals)
                top += has_any(top.cells)
    return top


cdef inline Bits reach_rows(Bits cells, int tiles, bint widen) noexcept nogil:
    """The cells one row on that lie so many tiles down: -1, 0 or 1. In the same tile they are
    `cells` themselves, and with `widen` those above and below."""
    if tiles:
        return spill_rows(cells, tiles)
    return either(cells, either(shift_rows(cells, 1), shift_rows(cells, -1))) if widen else cells


cdef inline Bits reach_cols(Bits cells, int tiles, bint widen) noexcept nogil:
    if tiles:
        return spill_cols(cells, tiles)
    return either(cells, either(shift_cols(cells, 1), shift_cols(cells, -1))) if widen else cells


cdef inline bint find_point(const Fill* fill, cell_t cell, Point* inside) noexcept nogil:
    """False if the cell lies outside the fill's tiles."""
    cdef Point point = point_at(&fill.query.terrain.grid, cell)
    inside[0] = Point(point.row - fill.corner.row, point.col - fill.corner.col)
    return 0 <= inside.row < SIDE * ACROSS and 0 <= inside.col < SIDE * ACROSS


cdef inline Seeds seeds_at(const Fill* fill, cell_t cell) noexcept nogil:
    cdef Seeds seeds
    cdef Point inside
    seeds.cells = one_cell(inside) if find_point(fill, cell, &inside) else no_cells()
    seeds.tile = Point(inside.row // SIDE, inside.col // SIDE)
    return seeds


cdef inline Bits* unseen_in(Fill* fill, Point tile) noexcept nogil:
    cdef Bits* unseen = &fill.unseen[tile.row * ACROSS + tile.col]
    cdef Vector corner = in_first_layer(
        fill.corner.row + SIDE * tile.row, fill.corner.col + SIDE * tile.col)
    if not fill.loaded[tile.row] >> tile.col & 1:
        fill.loaded[tile.row] |= <uint32_t>1 << tile.col
        read_floors(
            &fill.query.terrain.walls, &fill.query.terrain.grid, corner, 1, unseen, fill.avx2)
    return unseen
