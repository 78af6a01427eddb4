# Spreading backward over the tiles of move_masks.pxd, in the order of A*.
#
# A cell's level is its distance plus its estimate. A move changes the estimate by one at most, so
# it is free, or leads one or two levels on. A visit claims all that its seeds reach by free moves,
# and leaves seeds for the next two levels. Cells that it claims in the ring become seeds of the
# tiles beside it. Without an estimate no move is free, and this is breadth-first search.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memmove, memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.board cimport copy_edited_walls
from fastmaze._kernels.domain.grid cimport COL, ROW, Grid, Point, Vector, cell_count, tile_t
from fastmaze._kernels.domain.move_masks cimport INNER, MOST_MASKS, moved, read_move_masks
from fastmaze._kernels.domain.moves cimport COMPASS, MoveTable
from fastmaze._kernels.domain.query cimport Query, Terrain, edit_count, wraps
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, Columns, both, cells_of, column_of, column_sums, columns_of, differing, either,
    has_any, in_each_column, is_empty, no_cells, one_cell, shift_cols, shift_rows, without,
)
from fastmaze._kernels.domain.walls cimport contiguous_walls
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY, Context, Status
from fastmaze._kernels.support.pack cimport for_avx2


cdef extern from *:
    """
    CYTHON_UNUSED static const uint16_t fm_places[16] = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    """
    const uint16_t PLACES "fm_places"[16]  # a vector has no shift by another count in each lane

cdef enum:
    VISITS_PER_REVIEW = 256  # the most that may be made before `make_room` is called again

cdef enum:  # sets of the moves of COMPASS
    MAIN_DIAGONAL = 1 << 4 | 1 << 6
    ANTI_DIAGONAL = 1 << 5 | 1 << 7

cdef struct MaskedTile:
    Bits unclaimed
    Bits seeds[3]  # by the level modulo 3
    uint32_t is_queued[3]
    int32_t rows, cols  # of its inner cells
    Point first         # of those
    int32_t note        # -1 at first; then a route's last claim here, or a field's first level
    MaskedTile* beside[4]  # in the order of COMPASS; the first is NULL until it has its masks
    Bits odd  # the cells with an odd estimate
    Bits entering[8]  # for each of COMPASS, the inner cells that it may enter
    Bits free[8]      # those of them whose estimate it raises

cdef struct Queue:  # holds no tile twice; bare pointers are quicker here than a Ring
    MaskedTile** base
    MaskedTile** tail
    size_t slot  # of its seeds

cdef struct Queues:
    MaskedTile** head
    Queue now, next, later

cdef struct Estimate:  # of the steps from the start: the greatest of some sums of the gaps
    Point start
    int32_t sum_weight, difference_weight  # 1, or 0 if a diagonal would change that term by two

cdef struct Gaps:  # from the start, of a tile's rows or columns; each flag fills its word
    uint16_t low[SIDE]  # the lowest bit of its size
    uint16_t high[SIDE]
    uint16_t negative[SIDE]
    int16_t size[SIDE]  # less a base, and only as far as the rows and columns can be compared

cdef struct MaskedLevels:
    Terrain terrain  # with the query's edits among its walls
    MaskedTile* tiles
    uint8_t* is_cleared  # for each tile; the others hold nothing yet
    tile_t height, width
    Queues queues
    bint is_guided, has_diagonals, avx2
    Estimate estimate
    int directions[MOST_MASKS]  # of each move, its place in COMPASS


cdef inline int direction_of(Vector offset) noexcept nogil:
    """-1 if it is not in COMPASS."""
    cdef int direction
    for direction in range(8):
        if COMPASS[direction][0] == offset.on[ROW] and COMPASS[direction][1] == offset.on[COL]:
            return direction
    return -1


cdef inline Status begin_masked_levels(
    MaskedLevels* levels, const Query* query, const Point* start, Context* context
) noexcept nogil:
    """`start` is NULL for no estimate."""
    cdef const Grid* grid = &query.terrain.grid
    levels.terrain, levels.avx2 = query.terrain, context.avx2
    levels.height = (grid.shape[ROW] - 1) // INNER + 1
    levels.width = (grid.shape[COL] - 1) // INNER + 1
    cdef size_t count = <size_t>levels.height * levels.width, room = count + VISITS_PER_REVIEW + 1
    levels.tiles = <MaskedTile*>allocate(&context.arena, <uint64_t>count * sizeof(MaskedTile))
    cdef MaskedTile** slots = <MaskedTile**>allocate(
        &context.arena, 3 * <uint64_t>room * sizeof(MaskedTile*) + count)
    cdef uint8_t* walls = <uint8_t*>allocate(
        &context.arena, cell_count(grid) if edit_count(query) else 0)
    if levels.tiles == NULL or slots == NULL or walls == NULL:
        return NO_MEMORY
    levels.is_cleared = <uint8_t*>(slots + 3 * room)
    memset(levels.is_cleared, False, count)
    levels.queues.head, levels.queues.now = slots, Queue(slots, slots, 0)
    levels.queues.next = Queue(slots + room, slots + room, 1)
    levels.queues.later = Queue(slots + 2 * room, slots + 2 * room, 2)
    read_directions(levels, start)
    if edit_count(query) == 0:
        return DONE
    levels.terrain.walls = contiguous_walls(walls, grid)
    return copy_edited_walls(query, walls, context)


cdef inline void read_directions(MaskedLevels* levels, const Point* start) noexcept nogil:
    cdef const MoveTable* table = levels.terrain.table
    cdef unsigned present = 0
    cdef size_t move
    for move in range(table.count):
        levels.directions[move] = direction_of(table.moves[move].offset)
        present |= 1 << levels.directions[move]
    levels.is_guided = start != NULL
    levels.has_diagonals = present & (MAIN_DIAGONAL | ANTI_DIAGONAL) != 0
    if levels.has_diagonals and wraps(&levels.terrain):  # gaps round a torus have no sign
        present = MAIN_DIAGONAL | ANTI_DIAGONAL
    if levels.is_guided:
        levels.estimate.start = start[0]
    levels.estimate.sum_weight = not present & MAIN_DIAGONAL
    levels.estimate.difference_weight = not present & ANTI_DIAGONAL


cdef inline int32_t gap_on(const MaskedLevels* levels, int axis, int32_t place) noexcept nogil:
    """The short way round, which has no sign if the axis wraps."""
    cdef int32_t gap = place - (levels.estimate.start.row if axis == ROW
                                else levels.estimate.start.col)
    cdef int32_t round_gap = min(abs(gap), levels.terrain.grid.shape[axis] - abs(gap))
    return gap ^ (gap ^ round_gap) & -<int32_t>levels.terrain.wrap[axis]


cdef inline int32_t steps_over(Estimate estimate, int32_t rows, int32_t cols) noexcept nogil:
    return max(max(abs(rows), abs(cols)), max(abs(rows + cols) & -estimate.sum_weight,
                                              abs(rows - cols) & -estimate.difference_weight))


cdef inline int32_t estimate_at(const MaskedLevels* levels, Point cell) noexcept nogil:
    return steps_over(levels.estimate, gap_on(levels, ROW, cell.row), gap_on(levels, COL, cell.col))


cdef inline tile_t tile_with(const MaskedLevels* levels, Point cell) noexcept nogil:
    return <tile_t>cell.row // INNER * levels.width + <tile_t>cell.col // INNER


cdef inline Point place_in_tile(Point cell) noexcept nogil:
    return Point(<tile_t>cell.row % INNER + 1, <tile_t>cell.col % INNER + 1)


cdef inline MaskedTile* masked_tile(const MaskedLevels* levels, tile_t index) noexcept nogil:
    """NULL if it has not been visited."""
    if levels.is_cleared[index] and levels.tiles[index].beside[0] != NULL:
        return levels.tiles + index
    return NULL


cdef inline bint has_place(const Bits* cells, Point place) noexcept nogil:
    return column_of(cells, place.col) >> place.row & 1


cdef inline void add_goal(MaskedLevels* levels, Point cell) noexcept nogil:
    seed_tile(&levels.queues.now, cleared_tile(levels, tile_with(levels, cell)),
              one_cell(place_in_tile(cell)))


cdef inline MaskedTile* cleared_tile(MaskedLevels* levels, tile_t index) noexcept nogil:
    cdef MaskedTile* tile = levels.tiles + index
    if levels.is_cleared[index]:
        return tile
    levels.is_cleared[index], tile.note, tile.beside[0] = True, -1, NULL
    memset(&tile.unclaimed, 0xFF, sizeof(Bits))
    tile.seeds[0] = tile.seeds[1] = tile.seeds[2] = no_cells()
    tile.is_queued[0] = tile.is_queued[1] = tile.is_queued[2] = False
    tile.first = Point(INNER * (index // levels.width), INNER * (index % levels.width))
    tile.rows = min(levels.terrain.grid.shape[ROW] - tile.first.row, <int32_t>INNER)
    tile.cols = min(levels.terrain.grid.shape[COL] - tile.first.col, <int32_t>INNER)
    return tile


cdef inline for_avx2 fill_masks_avx2(MaskedLevels* levels, MaskedTile* tile) noexcept nogil:
    fill_masks(levels, tile, True)


cdef inline void mask_tile(MaskedLevels* levels, MaskedTile* tile) noexcept nogil:
    """Where the grid does not wrap, the ring at its edge is wall, and passes nothing on."""
    cdef tile_t index = <tile_t>(tile - levels.tiles), col = <tile_t>tile.first.col // INNER
    cdef tile_t width = levels.width, count = levels.height * width
    tile.beside[0] = cleared_tile(levels, index + 1 if col + 1 < width else index - col)
    tile.beside[1] = cleared_tile(levels, index + width if index + width < count else col)
    tile.beside[2] = cleared_tile(levels, index - 1 if col else index + width - 1)
    tile.beside[3] = cleared_tile(levels, index - width if index >= width else count - width + col)
    if levels.avx2:
        fill_masks_avx2(levels, tile)
    else:
        fill_masks(levels, tile, False)


cdef inline Bits inner_cells(const MaskedTile* tile) noexcept nogil:
    cdef Columns inner
    cdef uint16_t rows = (2 << tile.rows) - 2
    cdef int col
    for col in range(<int>SIDE):
        inner.at[col] = rows & -<uint16_t>(PLACES[col] & (2 << tile.cols) - 2 != 0)
    return cells_of(&inner)


cdef inline inlined fill_masks(MaskedLevels* levels, MaskedTile* tile, bint avx2) noexcept nogil:
    cdef Bits leaving[MOST_MASKS]
    cdef Bits inner = inner_cells(tile)
    cdef int i, drow, dcol, direction
    read_move_masks(&levels.terrain, tile.first, leaving, avx2)
    for direction in range(8):
        tile.entering[direction] = tile.free[direction] = no_cells()
    cdef Bits low = no_cells(), high = no_cells(), low_before
    if levels.is_guided:
        slice_estimates(levels, tile.first, &low, &high)
    tile.odd = low
    for i in range(<int>levels.terrain.table.count):
        direction = levels.directions[i]
        drow, dcol = COMPASS[direction][0], COMPASS[direction][1]
        tile.entering[direction] = both(moved(leaving[i], drow, dcol), inner)
        # Adding one changes the low bit, and carries the old one into the high bit.
        low_before = moved(low, drow, dcol)
        tile.free[direction] = without(
            both(tile.entering[direction], differing(low, low_before)),
            differing(differing(high, moved(high, drow, dcol)), low_before))


cdef inline inlined slice_estimates(
    const MaskedLevels* levels, Point first, Bits* low, Bits* high
) noexcept nogil:
    """The two lowest bits of each cell's, which is the sum of its gaps, or the greater of them."""
    cdef int32_t base = abs(gap_on(levels, ROW, first.row))
    cdef Gaps rows, cols
    read_gaps(levels, ROW, first.row - 1, base, &rows)
    read_gaps(levels, COL, first.col - 1, base, &cols)
    cdef Columns lows, highs, by_row
    cdef uint16_t row_low = 0, row_high = 0, row_negative = 0
    cdef uint16_t differ, is_sum, with_row, with_col
    cdef int row, col
    for row in range(<int>SIDE):
        row_low |= rows.low[row] & PLACES[row]
        row_high |= rows.high[row] & PLACES[row]
        row_negative |= rows.negative[row] & PLACES[row]
    cdef Bits greater = no_cells(), sizes = no_cells()
    memcpy(&sizes, cols.size, sizeof(Bits))
    if levels.has_diagonals:
        for row in range(<int>SIDE):  # the sign of each difference is shifted in from below
            greater = either(shift_rows(greater, -1), both(
                column_sums(sizes, in_each_column(-rows.size[row])), in_each_column(0x8000)))
    by_row = columns_of(greater)
    for col in range(<int>SIDE):
        differ = row_negative ^ cols.negative[col]
        is_sum = (differ & -levels.estimate.difference_weight
                  | ~differ & -levels.estimate.sum_weight)
        with_row, with_col = is_sum | by_row.at[col], is_sum | ~by_row.at[col]
        lows.at[col] = row_low & with_row ^ cols.low[col] & with_col
        highs.at[col] = (row_high & with_row ^ cols.high[col] & with_col
                         ^ row_low & cols.low[col] & is_sum)
    low[0], high[0] = cells_of(&lows), cells_of(&highs)


cdef inline inlined read_gaps(
    const MaskedLevels* levels, int axis, int32_t first, int32_t base, Gaps* gaps
) noexcept nogil:
    cdef int32_t i, gap, size
    for i in range(<int32_t>SIDE):
        gap = gap_on(levels, axis, first + i)
        size = abs(gap)
        gaps.low[i], gaps.high[i], gaps.negative[i] = -(size & 1), -(size >> 1 & 1), gap >> 31
        gaps.size[i] = <int16_t>max(min(size - base, 2 * SIDE), -2 * SIDE)


cdef inline bint is_masked_level_done(const Queues* queues) noexcept nogil:
    return queues.head == queues.now.tail


cdef inline bint has_run_out(const Queues* queues) noexcept nogil:
    return (is_masked_level_done(queues) and queues.next.tail == queues.next.base
            and queues.later.tail == queues.later.base)


cdef inline inlined begin_next_masked_level(Queues* queues) noexcept nogil:
    cdef Queue spare = queues.now
    spare.tail = spare.base
    queues.now, queues.next, queues.later = queues.next, queues.later, spare
    queues.head = queues.now.base


cdef inline void make_room(Queues* queues) noexcept nogil:
    cdef size_t waiting = queues.now.tail - queues.head
    memmove(queues.now.base, queues.head, waiting * sizeof(MaskedTile*))
    queues.head, queues.now.tail = queues.now.base, queues.now.base + waiting


cdef inline inlined visit_masked(
    MaskedLevels* levels, Queues* queues, MaskedTile* tile, bint is_guided, bint has_diagonals,
    Bits* claimed,
) noexcept nogil:
    """Claim the cells that the tile's seeds reach, in its ring too."""
    cdef size_t slot = queues.now.slot
    if tile.beside[0] == NULL:
        mask_tile(levels, tile)
    cdef Bits front = both(tile.seeds[slot], tile.unclaimed), cells = front
    cdef Bits from_even, from_odd
    tile.seeds[slot], tile.is_queued[slot] = no_cells(), False
    tile.unclaimed = without(tile.unclaimed, front)
    # Volatile, or the compiler would first copy all the masks to the stack, for a loop that
    # usually runs once.
    cdef volatile size_t free = <size_t>tile.free
    while is_guided:
        step_back(front, <const Bits*>free, has_diagonals, &front)
        front = both(front, tile.unclaimed)
        if not has_any(front):
            break
        cells, tile.unclaimed = either(cells, front), without(tile.unclaimed, front)
    pass_ring(&queues.now, tile, cells)
    claimed[0] = cells
    if is_guided:  # a move leads one level on if it keeps the parity of the estimate
        step_back(without(cells, tile.odd), tile.entering, has_diagonals, &from_even)
        step_back(both(cells, tile.odd), tile.entering, has_diagonals, &from_odd)
        front = either(without(from_even, tile.odd), both(from_odd, tile.odd))
        seed_tile(&queues.later, tile, without(either(from_even, from_odd), front))
    else:
        step_back(cells, tile.entering, has_diagonals, &front)
    seed_tile(&queues.next, tile, front)


cdef inline inlined step_back(
    Bits cells, const Bits* masks, bint has_diagonals, Bits* before
) noexcept nogil:
    """The cells from which a move enters `cells`."""
    cdef Bits left = both(cells, masks[0]), right = both(cells, masks[2])
    if has_diagonals:
        left = either(left, either(shift_rows(both(cells, masks[4]), -1),
                                   shift_rows(both(cells, masks[7]), 1)))
        right = either(right, either(shift_rows(both(cells, masks[5]), -1),
                                     shift_rows(both(cells, masks[6]), 1)))
    before[0] = either(
        either(shift_cols(left, -1), shift_cols(right, 1)),
        either(shift_rows(both(cells, masks[1]), -1), shift_rows(both(cells, masks[3]), 1)))


cdef inline inlined pass_ring(Queue* queue, const MaskedTile* tile, Bits cells) noexcept nogil:
    """A corner goes up or down, into the ring of that tile, which passes it on."""
    cdef uint16_t rows = (2 << tile.rows) - 2
    cdef MaskedTile* above = tile.beside[3]
    cdef MaskedTile* left = tile.beside[2]
    seed_column(queue, tile.beside[0], 1, column_of(&cells, tile.cols + 1) & rows)
    seed_column(queue, left, left.cols, column_of(&cells, 0) & rows)
    # The compiler knows the sign of these shifts only by the `& 15`.
    seed_tile(queue, tile.beside[1], shift_rows(shift_rows(cells, -1 - (tile.rows & 15)), 1))
    seed_tile(queue, above, shift_rows(shift_rows(cells, 15), (above.rows & 15) - 15))


cdef inline inlined seed_tile(Queue* queue, MaskedTile* tile, Bits cells) noexcept nogil:
    cells = both(cells, tile.unclaimed)
    tile.seeds[queue.slot] = either(tile.seeds[queue.slot], cells)
    queue_if(queue, tile, 1 - <uint32_t>is_empty(cells))


cdef inline inlined seed_column(
    Queue* queue, MaskedTile* tile, size_t col, uint16_t rows
) noexcept nogil:
    rows &= column_of(&tile.unclaimed, col)
    cdef uint16_t seeds = column_of(&tile.seeds[queue.slot], col) | rows
    memcpy(<char*>&tile.seeds[queue.slot] + 2 * col, &seeds, 2)
    queue_if(queue, tile, rows != 0)


cdef inline inlined queue_if(Queue* queue, MaskedTile* tile, uint32_t wanted) noexcept nogil:
    """Without a branch, since whether there is anything to seed is unpredictable."""
    cdef uint32_t was_queued = tile.is_queued[queue.slot]
    queue.tail[0] = tile
    queue.tail += wanted & ~was_queued
    tile.is_queued[queue.slot] = was_queued | wanted
