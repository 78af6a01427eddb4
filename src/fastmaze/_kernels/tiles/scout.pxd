# A quick flood around one end of a route. A search that spreads from the other end would cover
# the whole map before it learnt that this one is sealed in, or lies far down a corridor.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, ROW, Point, cell_count, point_at
from fastmaze._kernels.model.query cimport Edit, Query, edit_at, edit_count
from fastmaze._kernels.model.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.bits cimport count_bits, load_word
from fastmaze._kernels.support.pack cimport pack_columns
from fastmaze._kernels.support.scratch cimport SCOUTING, Scratch, reserve
from fastmaze._kernels.tiles.bits cimport fill, reach_cols, reach_rows
from fastmaze._kernels.tiles.tiling cimport bit_at


cdef enum:
    SIDE = 64            # tiles; the end lies in the middle one
    LEAST_VISITS = 24    # enough to leave a small room by its door
    CELLS_PER_VISIT = 16384  # a larger map gets more: a hundredth of the time to flood it
    MOST_VISITS = 2048
    NARROW_CLAIM = 12    # cells a visit; a corridor gives 8 or fewer, and open ground 30 or more

cdef enum Surroundings:
    SEALED, NARROW, OPEN

cdef struct Seeds:
    int32_t row, col  # of a tile
    uint64_t cells

cdef struct Scout:
    const Query* query
    Point corner  # the grid's place of the first tile's first cell
    uint64_t loaded[SIDE]  # a bit for each tile
    uint64_t unseen[SIDE * SIDE]
    Seeds stack[8 * MOST_VISITS + 1]


cdef inline Surroundings look_around(
    const Query* query, int32_t end, int32_t other_end, Scratch* scratch
) noexcept nogil:
    """Needs one layer, no wrapping and no move longer than a diagonal. SEALED is sure."""
    cdef Scout* scout = <Scout*>reserve(scratch, SCOUTING, sizeof(Scout))
    if scout == NULL:
        return OPEN
    cdef Point middle = point_at(&query.terrain.grid, end)
    scout.query, scout.corner = query, Point(middle.row - 4 * SIDE, middle.col - 4 * SIDE)
    memset(scout.loaded, 0, sizeof(scout.loaded))
    cdef size_t place
    cdef Edit edit
    cdef Seeds seeds
    for place in range(edit_count(query)):
        edit = edit_at(query, place)
        seeds = seeds_at(scout, edit.cell)
        if seeds.cells:
            unseen_in(scout, seeds)[0] |= seeds.cells
            unseen_in(scout, seeds)[0] ^= seeds.cells * edit.is_wall

    cdef Seeds target = seeds_at(scout, other_end)
    cdef Seeds* top = scout.stack + 1
    cdef int visits = 0, claimed = 0
    cdef int budget = <int>min(
        LEAST_VISITS + cell_count(&query.terrain.grid) // CELLS_PER_VISIT, <size_t>MOST_VISITS)
    scout.stack[0] = seeds_at(scout, end)
    while top != scout.stack:  # depth first, which leaves open ground in a straight line
        top -= 1
        seeds = top[0]
        if not seeds.cells & unseen_in(scout, seeds)[0]:
            continue
        if visits == budget or not (0 < seeds.row < SIDE - 1 and 0 < seeds.col < SIDE - 1):
            return NARROW if claimed < NARROW_CLAIM * visits else OPEN
        seeds.cells = fill(seeds.cells & unseen_in(scout, seeds)[0], unseen_in(scout, seeds)[0],
                           query.terrain.table.slips_between_walls)
        if seeds.row == target.row and seeds.col == target.col and seeds.cells & target.cells:
            return OPEN
        unseen_in(scout, seeds)[0] ^= seeds.cells
        visits, claimed = visits + 1, claimed + count_bits(seeds.cells)
        top = push_neighbours(seeds, query.terrain.table.slips_between_walls, top)
    return SEALED


cdef inline Seeds* push_neighbours(Seeds seeds, bint diagonals, Seeds* top) noexcept nogil:
    cdef int drow, dcol
    for drow in range(-1, 2):
        for dcol in range(-1, 2):
            if (drow != 0) != (dcol != 0) or (drow and diagonals):
                top[0] = Seeds(seeds.row + drow, seeds.col + dcol, reach_cols(
                    reach_rows(seeds.cells, drow, diagonals), dcol, diagonals))
                top += top.cells != 0
    return top


cdef inline Seeds seeds_at(const Scout* scout, int32_t cell) noexcept nogil:
    """The one cell, or none if it lies outside the scout's tiles."""
    cdef Point point = point_at(&scout.query.terrain.grid, cell)
    point = Point(point.row - scout.corner.row, point.col - scout.corner.col)
    if not (0 <= point.row < 8 * SIDE and 0 <= point.col < 8 * SIDE):
        return Seeds(0, 0, 0)
    return Seeds(point.row >> 3, point.col >> 3, <uint64_t>1 << bit_at(point))


cdef inline uint64_t* unseen_in(Scout* scout, Seeds tile) noexcept nogil:
    cdef uint64_t* unseen = &scout.unseen[tile.row * SIDE + tile.col]
    if not scout.loaded[tile.row] >> tile.col & 1:
        scout.loaded[tile.row] |= <uint64_t>1 << tile.col
        unseen[0] = open_cells_from(
            scout.query, Point(scout.corner.row + 8 * tile.row, scout.corner.col + 8 * tile.col))
    return unseen


cdef inline uint64_t open_cells_from(const Query* query, Point corner) noexcept nogil:
    cdef uint8_t columns[8]
    cdef uint8_t converted[64]
    cdef Point inside = Point(max(corner.row, 0), max(corner.col, 0))
    cdef int32_t rows = min(corner.row + 8, query.terrain.grid.shape[ROW]) - inside.row
    cdef int32_t cols = min(corner.col + 8, query.terrain.grid.shape[COL]) - inside.col
    if rows <= 0 or cols <= 0:
        return 0
    cdef ByteRows view = view_rows(&query.terrain.walls, inside, rows, cols, converted, False)
    memset(columns, 0, 8)
    pack_columns(view.first, view.stride, rows, inside.row - corner.row, cols,
                 columns + (inside.col - corner.col), False)
    return load_word(columns)
