# A quick flood around one end of a route. A search that spreads from the other end would cover
# the whole map before it learnt that this one is sealed in, or lies far down a corridor.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport Point, Vector, in_first_layer, point_at
from fastmaze._kernels.model.query cimport Edit, Query, edit_at, edit_count
from fastmaze._kernels.support.scratch cimport SEARCH_STATE, Scratch, reserve
from fastmaze._kernels.tiles.bits cimport (
    SIDE, Bits, both, count_quarter, differing, either, flood, has_any, no_cells, one_cell,
    set_open, shift_cols, shift_rows, spill_cols, spill_rows,
)
from fastmaze._kernels.tiles.tiling cimport read_floors


cdef enum:
    ACROSS = 32        # tiles; the end lies in the middle one
    MOST_VISITS = 512  # whatever the budget; it sizes the stack
    NARROW_CLAIM = 24  # cells a visit; a corridor gives about 16, and open ground 100 or more

cdef enum Surroundings:
    SEALED, NARROW, OPEN

cdef struct Seeds:
    Bits cells
    Point tile

cdef struct Scout:
    const Query* query
    bint avx2
    Point corner  # the grid's place of the first tile's first cell
    uint32_t loaded[ACROSS]  # a bit for each tile
    Bits unseen[ACROSS * ACROSS]
    Seeds stack[8 * MOST_VISITS + 2]


cdef inline Surroundings look_around(
    const Query* query, int32_t end, int32_t other_end, size_t budget, Scratch* scratch
) noexcept nogil:
    """Needs one layer, no wrapping and no move longer than a diagonal. SEALED is sure."""
    cdef Scout* scout = <Scout*>reserve(scratch, SEARCH_STATE, sizeof(Scout))
    if scout == NULL:
        return OPEN
    begin_scouting(scout, query, end, scratch.avx2)
    cdef bint diagonals = query.terrain.table.slips_between_walls
    cdef Seeds seeds, target = seeds_at(scout, other_end)
    cdef Seeds* top = scout.stack + 1
    cdef Bits* unseen
    cdef int quarter
    cdef size_t visits = 0, claimed = 0
    scout.stack[0] = seeds_at(scout, end)
    while top != scout.stack:  # depth first, which leaves open ground in a straight line
        top -= 1
        seeds, unseen = top[0], unseen_in(scout, top.tile)
        seeds.cells = both(seeds.cells, unseen[0])
        if not has_any(seeds.cells):
            continue
        if visits == min(budget, <size_t>MOST_VISITS) or not (
                0 < seeds.tile.row < ACROSS - 1 and 0 < seeds.tile.col < ACROSS - 1):
            return NARROW if claimed < NARROW_CLAIM * visits else OPEN
        seeds.cells = fill(seeds.cells, unseen[0], diagonals)
        if (seeds.tile.row == target.tile.row and seeds.tile.col == target.tile.col
                and has_any(both(seeds.cells, target.cells))):
            return OPEN
        unseen[0] = differing(unseen[0], seeds.cells)
        visits += 1
        for quarter in range(4):
            claimed += count_quarter(seeds.cells, quarter)
        top = push_neighbours(seeds, diagonals, top)
    return SEALED


cdef inline void begin_scouting(
    Scout* scout, const Query* query, int32_t end, bint avx2
) noexcept nogil:
    cdef Point middle = point_at(&query.terrain.grid, end)
    scout.query, scout.avx2 = query, avx2
    scout.corner = Point(  # in the middle of its tile too, so that a small room takes one visit
        middle.row - SIDE * (ACROSS + 1) // 2, middle.col - SIDE * (ACROSS + 1) // 2)
    memset(scout.loaded, 0, sizeof(scout.loaded))
    cdef size_t place
    cdef Edit edit
    cdef Point point
    for place in range(edit_count(query)):
        edit = edit_at(query, place)
        if find_place(scout, edit.cell, &point):
            set_open(unseen_in(scout, Point(point.row // SIDE, point.col // SIDE)), point,
                     not edit.is_wall)


cdef inline Bits fill(Bits cells, Bits floor, bint diagonals) noexcept nogil:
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


cdef inline bint find_place(const Scout* scout, int32_t cell, Point* place) noexcept nogil:
    """False if the cell lies outside the scout's tiles."""
    cdef Point point = point_at(&scout.query.terrain.grid, cell)
    place[0] = Point(point.row - scout.corner.row, point.col - scout.corner.col)
    return 0 <= place.row < SIDE * ACROSS and 0 <= place.col < SIDE * ACROSS


cdef inline Seeds seeds_at(const Scout* scout, int32_t cell) noexcept nogil:
    cdef Seeds seeds
    cdef Point place
    seeds.cells = one_cell(place) if find_place(scout, cell, &place) else no_cells()
    seeds.tile = Point(place.row // SIDE, place.col // SIDE)
    return seeds


cdef inline Bits* unseen_in(Scout* scout, Point tile) noexcept nogil:
    cdef Bits* unseen = &scout.unseen[tile.row * ACROSS + tile.col]
    cdef Vector corner = in_first_layer(
        scout.corner.row + SIDE * tile.row, scout.corner.col + SIDE * tile.col)
    if not scout.loaded[tile.row] >> tile.col & 1:
        scout.loaded[tile.row] |= <uint32_t>1 << tile.col
        read_floors(&scout.query.terrain, corner, 1, unseen, scout.avx2)
    return unseen
