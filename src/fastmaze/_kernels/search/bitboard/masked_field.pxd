# A field from the levels of masked_levels.pxd, which are distances if there is no estimate. Each
# visit stamps its level on the cells that it claims. At the end, the stamps are copied out, and the
# distances give the next steps.
#
# The loops are in the forms that compilers turn into vectors.

from libc.stdint cimport UINT16_MAX, int16_t, int32_t, int64_t, uint16_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.grid cimport COL, ROW, Point, Vector, cell_t
from fastmaze._kernels.domain.move_masks cimport (
    INNER, MOST_MASKS, Span, Spans, read_move_masks, spans_of,
)
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.domain.tile cimport SIDE, Bits, Columns, column_of
from fastmaze._kernels.search.bitboard.masked_levels cimport MaskedTile
from fastmaze._kernels.support.bits cimport inlined


cdef struct Stamps:  # of a tile's inner rows
    uint16_t at[INNER][SIDE]  # 0 for an unclaimed cell, 1 for the tile's first level, and so on

cdef struct Around:  # a tile's cells, with a spare column on each side for whole vectors
    int32_t depths[SIDE][SIDE + 2]
    cell_t rows[SIDE]      # the first cell of each
    cell_t cols[SIDE + 2]  # what each adds to that

cdef struct Choices:  # for a tile's inner rows
    int32_t closer[INNER][SIDE]  # the depth that the next step must have
    cell_t steps[INNER][SIDE]


cdef inline inlined stamp(
    MaskedTile* tile, Columns cells, int64_t level, Stamps* stamps, bint* has_overflowed
) noexcept nogil:
    if tile.note < 0:
        tile.note = <int32_t>level
        memset(stamps, 0, sizeof(Stamps))
    cdef int64_t mark = 1 + level - tile.note
    cdef int row, col
    has_overflowed[0] |= mark > UINT16_MAX
    for col in range(<int>SIDE):
        for row in range(<int>INNER):  # the row's bit is shifted up to be the sign
            stamps.at[row][col] |= <uint16_t>mark & <int16_t>(cells.at[col] << INNER - row) >> 15


cdef inline inlined write_depths(
    const MaskedTile* tile, const Stamps* stamps, Py_ssize_t cols, int32_t* depths
) noexcept nogil:
    cdef Py_ssize_t row, col
    cdef int32_t line[SIDE]
    cdef int32_t mark, base = tile.note - 1
    for row in range(tile.rows):
        for col in range(<Py_ssize_t>SIDE):
            mark = stamps.at[row][col]
            line[col] = base + mark if mark else -1
        copy_inner(depths + (tile.first.row + row) * cols + tile.first.col, line, tile.cols)


cdef inline inlined copy_inner(int32_t* target, const int32_t* line, size_t count) noexcept nogil:
    if count == INNER:  # the usual count, which needs no call
        memcpy(target, line + 1, INNER * sizeof(int32_t))
    else:
        memcpy(target, line + 1, count * sizeof(int32_t))


cdef inline inlined point_downhill(
    const Terrain* terrain, const MaskedTile* tile, Tree* tree, bint avx2
) noexcept nogil:
    """Give each reached cell of the tile the first move that gets closer."""
    cdef Around around
    cdef Choices choices
    cdef Bits leaving[MOST_MASKS]
    cdef Py_ssize_t row, col
    cdef int32_t depth
    cdef size_t move
    read_move_masks(terrain, tile.first, leaving, avx2)
    read_around(terrain, tile.first, tree.depths, &around)
    for row in range(<Py_ssize_t>INNER):
        for col in range(<Py_ssize_t>SIDE):
            depth = around.depths[row + 1][col + 1]
            choices.closer[row][col] = depth - 1 - (depth == 0)  # no cell has the depth -2
            choices.steps[row][col] = around.rows[row + 1] + around.cols[col + 1] | depth >> 31
    for move in reversed(range(terrain.table.count)):
        choose_if_closer(&choices, &around, &leaving[move], terrain.table.moves[move].offset)
    for row in range(tile.rows):
        copy_inner(
            tree.parent + around.rows[row + 1] + tile.first.col, choices.steps[row], tile.cols)


cdef inline inlined choose_if_closer(
    Choices* choices, const Around* around, const Bits* leaving, Vector offset
) noexcept nogil:
    cdef int32_t allowed[SIDE]
    cdef const int32_t* there
    cdef const cell_t* cols = &around.cols[1 + offset.on[COL]]
    cdef cell_t row_start
    cdef Py_ssize_t row, col
    cdef int32_t is_closer
    for col in range(<Py_ssize_t>SIDE):
        allowed[col] = column_of(leaving, col) >> 1
    for row in range(<Py_ssize_t>INNER):
        there = &around.depths[1 + row + offset.on[ROW]][1 + offset.on[COL]]
        row_start = around.rows[1 + row + offset.on[ROW]]
        for col in range(<Py_ssize_t>SIDE):
            is_closer = allowed[col] >> <int>row & (there[col] == choices.closer[row][col])
            choices.steps[row][col] ^= -is_closer & (
                choices.steps[row][col] ^ row_start + cols[col])


cdef inline inlined read_around(
    const Terrain* terrain, Point first, const int32_t* depths, Around* around
) noexcept nogil:
    cdef Spans rows = spans_of(terrain, ROW, first.row), cols = spans_of(terrain, COL, first.col)
    cdef Span row, col
    cdef int32_t i
    cdef const int32_t* source
    cdef int32_t* target
    memset(around, 0xFF, sizeof(Around))
    for col in cols.at[:cols.count]:
        for i in range(col.count):
            around.cols[col.in_tile + i + 1] = col.in_grid + i
        for row in rows.at[:rows.count]:
            for i in range(row.count):
                around.rows[row.in_tile + i] = (row.in_grid + i) * terrain.grid.shape[COL]
                source = depths + around.rows[row.in_tile + i] + col.in_grid
                target = &around.depths[row.in_tile + i][col.in_tile + 1]
                if col.count == SIDE:  # the usual count, which needs no call
                    memcpy(target, source, SIDE * sizeof(int32_t))
                else:
                    memcpy(target, source, col.count * sizeof(int32_t))
