# The board's counterpart for a tile of bits: for each move, the cells that it may leave. It reads
# the same table, and serves any moves to the eight cells around, in one layer.
#
#   r r r r r     A tile has 14x14 inner cells, or fewer at the far edges of the grid. The ring
#   r . . . r     round them repeats cells of the tiles beside it, from the opposite edge where the
#   r . . . r     grid wraps. So every move from or to an inner cell stays inside the 16x16 bits.
#   r r r r r

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.domain.grid cimport AXES, COL, ROW, Point, Vector, in_first_layer
from fastmaze._kernels.domain.moves cimport Leg, Move, MoveArray, MoveTable, Way, bytes_to
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, Columns, both, cells_of, either, shift_cols, shift_rows, without,
)
from fastmaze._kernels.domain.walls cimport ByteRows, view_rows
from fastmaze._kernels.support.bits cimport inlined, lowest_bit
from fastmaze._kernels.support.pack cimport pack_columns


cdef enum:
    INNER = SIDE - 2
    MOST_MASKS = 8

cdef struct Span:  # rows or columns that lie side by side both in the grid and in a tile
    int32_t in_grid, in_tile, count

cdef struct Spans:  # all of a tile's on one axis
    Span at[3]
    int count


cdef inline Spans spans_of(const Terrain* terrain, int axis, int32_t first) noexcept nogil:
    """`first` is the tile's first inner row or column."""
    cdef int32_t size = terrain.grid.shape[axis], end = first + min(size - first, <int32_t>INNER)
    cdef int32_t low = max(first - 1, 0)
    cdef Spans spans
    memset(&spans, 0, sizeof(Spans))
    spans.at[0], spans.count = Span(low, low - first + 1, min(end + 1, size) - low), 1
    if terrain.wrap[axis] and first == 0:
        spans.at[spans.count] = Span(size - 1, 0, 1)
        spans.count += 1
    if terrain.wrap[axis] and end == size:
        spans.at[spans.count] = Span(0, end - first + 1, 1)
        spans.count += 1
    return spans


cdef inline inlined read_move_masks(
    const Terrain* terrain, Point first, Bits* leaving, bint avx2
) noexcept nogil:
    """For the tile with that first inner cell. They hold for moves from or to an inner cell."""
    cdef const MoveTable* table = terrain.table
    cdef Spans rows = spans_of(terrain, ROW, first.row), cols = spans_of(terrain, COL, first.col)
    cdef Columns floor
    cdef Columns closed[MOST_MASKS]
    cdef Span row, col
    memset(&floor, 0, sizeof(floor))
    memset(closed, 0, sizeof(closed))
    for row in rows.at[:rows.count]:
        for col in cols.at[:cols.count]:
            add_floor(terrain, row, col, &floor, avx2)
            if terrain.exits.data != NULL:
                add_closed_exits(&terrain.exits, table.count, row, col, closed, avx2)

    cdef Bits first_way, second_way, open_cells = cells_of(&floor)
    cdef const Move* move
    cdef size_t i
    for i in range(table.count):
        move = &table.moves[i]
        first_way = second_way = without(
            both(open_cells, seen_at(open_cells, move.offset)), cells_of(&closed[i]))
        if move.ways[0].sides:
            keep_clear(&first_way, terrain, move.ways[0], open_cells, closed)
            if move.ways[1].sides != move.ways[0].sides:
                keep_clear(&second_way, terrain, move.ways[1], open_cells, closed)
                first_way = either(first_way, second_way)
        leaving[i] = first_way


cdef inline inlined keep_clear(
    Bits* cells, const Terrain* terrain, Way way, Bits open_cells, const Columns* closed
) noexcept nogil:
    """Keep those from which that way is clear."""
    cdef const MoveTable* table = terrain.table
    cdef uint32_t sides = way.sides
    cdef uint64_t legs = way.legs if terrain.exits.data != NULL else 0
    cdef const Leg* leg
    while sides:
        cells[0] = both(cells[0], seen_at(
            open_cells, table.moves[table.count + lowest_bit(sides)].offset))
        sides &= sides - 1
    while legs:
        leg = &table.legs[table.count + lowest_bit(legs)]
        cells[0] = without(cells[0], seen_at(cells_of(&closed[leg.move]), leg.start))
        legs &= legs - 1


cdef inline Bits seen_at(Bits cells, Vector offset) noexcept nogil:
    """For each cell, the bit of the cell at that offset from it."""
    return moved(cells, -offset.on[ROW], -offset.on[COL])


cdef inline Bits moved(Bits cells, int drow, int dcol) noexcept nogil:
    if dcol > 0:
        cells = shift_cols(cells, 1)
    elif dcol < 0:
        cells = shift_cols(cells, -1)
    return shift_rows(cells, drow)


cdef inline inlined add_floor(
    const Terrain* terrain, Span rows, Span cols, Columns* floor, bint avx2
) noexcept nogil:
    cdef uint8_t converted[SIDE * SIDE]
    cdef uint16_t words[SIDE]
    cdef ByteRows view = view_rows(&terrain.walls, in_first_layer(rows.in_grid, cols.in_grid),
                                   rows.count, cols.count, converted, avx2)
    cdef int32_t col
    pack_columns(
        view.first, view.stride, rows.count, rows.in_tile, cols.count, <uint8_t*>words, avx2)
    for col in range(cols.count):
        floor.at[cols.in_tile + col] |= words[col]


cdef inline inlined add_closed_exits(
    const MoveArray* exits, Py_ssize_t count, Span rows, Span cols, Columns* closed, bint avx2
) noexcept nogil:
    """The entries of a row are packed as if each were a cell, and then sorted by move."""
    cdef uint8_t gathered[SIDE * SIDE * MOST_MASKS]
    cdef uint16_t words[SIDE * MOST_MASKS]
    cdef const uint8_t* first = <const uint8_t*>exits.data + bytes_to(
        exits, in_first_layer(rows.in_grid, cols.in_grid))
    cdef Py_ssize_t row, col, move
    cdef Py_ssize_t down = exits.strides[ROW], right = exits.strides[COL], on = exits.strides[AXES]
    if not (0 <= right <= MOST_MASKS and 0 <= on <= 1):
        for move in range(count):
            for col in range(cols.count):
                for row in range(rows.count):
                    gathered[(row * SIDE + col) * count + move] = first[
                        row * down + col * right + move * on]
        first, down, right, on = &gathered[0], SIDE * count, count, 1
    pack_columns(first, down, rows.count, rows.in_tile,
                 (cols.count - 1) * right + (count - 1) * on + 1, <uint8_t*>words, avx2)
    for move in range(count):
        for col in range(cols.count):
            closed[move].at[cols.in_tile + col] |= words[col * right + move * on]
