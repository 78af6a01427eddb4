# Bit-parallel BFS, for four moves on a grid of up to 32x32. The whole grid is one bitboard, so a
# level of the search takes a few vector instructions.
#
# Colour the cells as on a chessboard. Every move changes colour, so a level has only one. The cells
# of a colour fit in two tiles of 16x16 bits: one for the even rows, and one for the odd rows.
#
#   A b A b     A and D have colour 0, and b and c have colour 1. Two neighbours of each b are at
#   c D c D     its own position in the tiles A and D. The other two are one shift away.
#
# The search spreads from the goal, and records after each level which cells it has yet to reach.
# The path of bfs.pyx, or a field of distances, is then read from that record.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.answer cimport size_route
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, Point, cell_count, cell_t, point_at
from fastmaze._kernels.domain.query cimport PATH, Edit, Terrain, edit_at, edit_count, max_steps
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, both, differing, either, has_any, in_each_column, no_cells, set_open, shift_cols,
    shift_rows, without,
)
from fastmaze._kernels.domain.walls cimport WALL, ByteRows, flatten_walls, has_byte_rows
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, should_stop_at,
)
from fastmaze._kernels.support.pack cimport for_avx2, pack_columns


cdef enum:
    MOST_SIDE = 2 * SIDE
    MOST_CELLS = MOST_SIDE * MOST_SIDE
    DEPTH_BITS = 16  # as many as a tile has rows, so that the two can be transposed

cdef struct Colour:  # a set of cells of one colour
    Bits rows[2]  # the even ones and the odd ones

cdef struct Search:
    Colour floor[2]
    Colour* unreached  # for each depth from -2, the open cells of its colour that are farther away
    int32_t depth      # of the last level


cdef bint is_small(const Query* query) noexcept nogil:
    return max(query.terrain.grid.shape[ROW], query.terrain.grid.shape[COL]) <= MOST_SIDE


cdef Status small_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Point start = point_at(grid, query.sources.at[0])
    cdef Point goal = point_at(grid, query.goals.at[0])
    cdef Search search
    cdef Status status = set_up(&search, query, context)
    if status != DONE:
        return status
    cdef Colour goals
    goals.rows[0] = goals.rows[1] = no_cells()
    set_cell(&goals, goal, True)
    if not spread(&search, &goals, colour_of(goal), max_steps(query), &start):
        return OUT_OF_RANGE
    if not size_route(&answer.route, search.depth, query, &context.arena):
        return NO_MEMORY
    if query.job == PATH:
        walk(&search, start, grid.shape[COL], answer.route.cells)
    return DONE


cdef Status small_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    """One search for the goals of each colour; a cell keeps the lesser distance."""
    cdef const Grid* grid = &query.terrain.grid
    cdef Search search
    cdef Colour goals[2]
    cdef Point goal
    cdef size_t i
    cdef unsigned colour, colours = 0
    cdef Status status = set_up(&search, query, context)
    if status != DONE:
        return status
    memset(goals, 0, sizeof(goals))
    for i in range(query.sources.count):
        goal = point_at(grid, query.sources.at[i])
        set_cell(&goals[colour_of(goal)], goal, True)
        colours |= 1 << colour_of(goal)
        if should_stop_at(context, i):
            return INTERRUPTED
    for colour in range(2):
        if colours >> colour & 1:
            spread(&search, &goals[colour], colour, max_steps(query), NULL)
            if context.avx2:
                write_depths_avx2(&search, colour, grid, <uint32_t*>answer.tree.depths)
            else:
                write_depths(&search, colour, grid, <uint32_t*>answer.tree.depths)
    return DONE


cdef inline unsigned colour_of(Point cell) noexcept nogil:
    return (cell.row ^ cell.col) & 1


cdef inline bint has_cell(const Colour* cells, Point cell) noexcept nogil:
    cdef uint16_t column = 0
    memcpy(&column, <const char*>&cells.rows[cell.row & 1] + (cell.col & ~1), 2)
    return column >> (cell.row >> 1) & 1


cdef inline void set_cell(Colour* cells, Point cell, bint value) noexcept nogil:
    set_open(&cells.rows[cell.row & 1], Point(cell.row >> 1, cell.col >> 1), value)


cdef inline Status set_up(Search* search, const Query* query, Context* context) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    cdef uint8_t copy[MOST_CELLS]
    cdef ByteRows view = ByteRows(<const uint8_t*>terrain.walls.data, terrain.walls.strides[ROW])
    search.unreached = <Colour*>allocate(&context.arena, (MOST_CELLS + 2) * sizeof(Colour))
    if search.unreached == NULL:
        return NO_MEMORY
    search.unreached += 2
    if not has_byte_rows(&terrain.walls) or terrain.grid.shape[COL] < SIDE:
        if flatten_walls(&terrain.walls, &terrain.grid, copy, context) != DONE:
            return INTERRUPTED
        view = ByteRows(&copy[0], terrain.grid.shape[COL])
        if view.stride < SIDE:  # packing is fast only if it may read SIDE cells of each row
            memset(copy + cell_count(&terrain.grid), WALL, SIDE)
    pack_floor(search.floor, view, &terrain.grid, context.avx2)
    cdef size_t i
    cdef Edit edit
    cdef Point cell
    for i in range(edit_count(query)):
        edit = edit_at(query, i)
        cell = point_at(&terrain.grid, edit.cell)
        set_cell(&search.floor[colour_of(cell)], cell, not edit.is_wall)
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline void pack_floor(
    Colour* floor, ByteRows view, const Grid* grid, bint avx2
) noexcept nogil:
    cdef uint16_t columns[2][MOST_SIDE]
    cdef uint16_t tiles[4][SIDE]
    cdef int parity, i, rows = grid.shape[ROW], cols = grid.shape[COL]
    memset(columns, 0, sizeof(columns))
    for parity in range(min(rows, 2)):
        pack_columns(view.first + parity * view.stride, 2 * view.stride, (rows + 1 - parity) // 2,
                     0, max(cols, <int>SIDE), <uint8_t*>columns[parity], avx2)
        if cols < SIDE:
            memset(&columns[parity][cols], 0, 2 * SIDE)
    for i in range(SIDE):
        tiles[0][i], tiles[2][i] = columns[0][2 * i], columns[0][2 * i + 1]
        tiles[3][i], tiles[1][i] = columns[1][2 * i], columns[1][2 * i + 1]
    memcpy(floor, tiles, sizeof(tiles))


cdef inline bint spread(
    Search* search, const Colour* goals, unsigned colour, int32_t limit, const Point* start
) noexcept nogil:
    """Go on to the level of `start`, which may be NULL. False if there is no such level."""
    cdef Colour* unreached = search.unreached
    cdef Bits even = goals.rows[0], odd = goals.rows[1], unshifted, to_even, to_odd
    cdef Point target = start[0] if start != NULL else Point(0, 0)
    cdef unsigned target_colour = colour_of(target) if start != NULL else 2
    cdef int32_t depth = 0
    (unreached - 2)[0], (unreached - 1)[0] = search.floor[colour], search.floor[colour ^ 1]
    while True:
        to_even, to_odd = unreached[depth - 2].rows[0], unreached[depth - 2].rows[1]
        even, odd = both(even, to_even), both(odd, to_odd)
        unreached[depth].rows[0] = differing(to_even, even)
        unreached[depth].rows[1] = differing(to_odd, odd)
        search.depth = depth
        if colour == target_colour and not has_cell(&unreached[depth], target):
            return True
        if depth == limit or not has_any(either(even, odd)):
            return False
        unshifted = either(even, odd)
        to_even = either(unshifted, shift_rows(odd, 1))
        to_odd = either(unshifted, shift_rows(even, -1))
        if colour == 0:
            even, odd = either(to_even, shift_cols(even, -1)), either(to_odd, shift_cols(odd, 1))
        else:
            even, odd = either(to_even, shift_cols(even, 1)), either(to_odd, shift_cols(odd, -1))
        depth, colour = depth + 1, colour ^ 1


cdef inline void walk(const Search* search, Point here, int32_t cols, cell_t* cells) noexcept nogil:
    """From the start, always by the first move that gets closer."""
    cdef int32_t depth
    cdef const Colour* unreached
    for depth in range(search.depth - 1, -1, -1):
        cells[0], unreached = here.row * cols + here.col, &search.unreached[depth]
        cells += 1
        if here.col < MOST_SIDE - 1 and is_new(unreached, Point(here.row, here.col + 1)):
            here.col += 1
        elif here.row < MOST_SIDE - 1 and is_new(unreached, Point(here.row + 1, here.col)):
            here.row += 1
        elif here.col > 0 and is_new(unreached, Point(here.row, here.col - 1)):
            here.col -= 1
        else:
            here.row -= 1
    cells[0] = here.row * cols + here.col


cdef inline bint is_new(const Colour* unreached, Point cell) noexcept nogil:
    """Whether the level that left `unreached` was the one that reached `cell`."""
    return has_cell(unreached - 2, cell) ^ has_cell(unreached, cell)


cdef inline for_avx2 write_depths_avx2(
    const Search* search, unsigned first_colour, const Grid* grid, uint32_t* depths
) noexcept nogil:
    write_depths(search, first_colour, grid, depths)


cdef inline inlined write_depths(
    const Search* search, unsigned colour, const Grid* grid, uint32_t* depths
) noexcept nogil:
    """`colour` is that of the goals."""
    cdef int16_t halves[2][MOST_SIDE * SIDE]  # the even columns and the odd ones
    cdef uint32_t whole[MOST_CELLS]
    cdef Bits planes[DEPTH_BITS]
    cdef size_t i, tile, row, col, rows = grid.shape[ROW], cols = grid.shape[COL]
    for tile in range(4):
        row, col = tile // 2, tile % 2
        slice_depths(search, row, row ^ col ^ colour, planes)
        transpose(planes)
        for i in range(<size_t>SIDE):
            memcpy(&halves[col][(2 * i + row) * SIDE], &planes[i], sizeof(Bits))
    for i in range(rows * SIDE):
        whole[2 * i], whole[2 * i + 1] = halves[0][i], halves[1][i]
    for row in range(rows):
        for col in range(cols):  # unsigned, so that -1 is the largest
            depths[row * cols + col] = min(depths[row * cols + col], whole[row * MOST_SIDE + col])


cdef inline inlined slice_depths(
    const Search* search, size_t tile, int32_t first, Bits* planes
) noexcept nogil:
    """For one tile of the colour whose depths are `first`, `first + 2` and so on, make plane k the
    cells whose depth has bit k set. An unreached cell is in every plane, so its depth is -1."""
    cdef const Colour* unreached = search.unreached
    cdef int32_t bit, low, high, last = search.depth - (search.depth + first) % 2
    cdef Bits cells, reached = without(unreached[first - 2].rows[tile], unreached[last].rows[tile])
    cdef Bits missed = without(in_each_column(0xFFFF), reached)
    planes[0] = in_each_column(0xFFFF) if first else missed
    for bit in range(1, DEPTH_BITS):
        cells, low = missed, first + (1 << bit)
        while low <= last:  # the depths from `low` to `high` have the bit
            high = min(low + (1 << bit) - 2, last)
            cells = either(
                cells, without(unreached[low - 2].rows[tile], unreached[high].rows[tile]))
            low += 2 << bit
        planes[bit] = cells


cdef inline inlined transpose(Bits* planes) noexcept nogil:
    """In each column, exchange bit r of plane k with bit k of plane r."""
    swap_blocks(planes, 8, 0x00FF)
    swap_blocks(planes, 4, 0x0F0F)
    swap_blocks(planes, 2, 0x3333)
    swap_blocks(planes, 1, 0x5555)


cdef inline inlined swap_blocks(Bits* planes, int width, uint16_t rows) noexcept nogil:
    cdef Bits changed, mask = in_each_column(rows)
    cdef int pair, low
    for pair in range(DEPTH_BITS // 2):
        low = pair + pair // width * width
        changed = both(differing(shift_rows(planes[low], -width), planes[low + width]), mask)
        planes[low] = differing(planes[low], shift_rows(changed, width))
        planes[low + width] = differing(planes[low + width], changed)
