# For `partial`: of the cells that a search reached, the one closest to the goal.

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from fastmaze._kernels.board cimport Board
from fastmaze._kernels.interrupt cimport should_stop_at
from fastmaze._kernels.query cimport Terrain, with_rounding
from fastmaze._kernels.rules cimport gap
from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.tree cimport Tree, distance_at
from fastmaze._kernels.types cimport DONE, INTERRUPTED, Point, Status, point_at


cdef inline Status find_closest(
    const Terrain* terrain, Point goal, Point origin, const Board* board, Tree* tree,
    Scratch* scratch,
) noexcept nogil:
    """Set `tree.found`. Ties go to the shorter route, then to the smaller (row, col)."""
    cdef int64_t rows, cols, square, least = INT64_MAX
    cdef size_t place
    cdef int32_t cell
    cdef Point point
    cdef double distance
    for place in range(tree.visited):
        if should_stop_at(scratch, place):
            return INTERRUPTED
        cell = tree.order[place]
        point = point_at(&board.grid, cell)
        rows = gap(origin.row + point.row, goal.row, terrain.grid.rows, terrain.rules.wrap_rows)
        cols = gap(origin.col + point.col, goal.col, terrain.grid.cols, terrain.rules.wrap_cols)
        square = rows * rows + cols * cols
        if square > least:
            continue
        distance = distance_at(tree, cell)  # never less than an earlier cell's
        if square < least or (distance <= with_rounding(tree.distance) and cell < tree.found):
            least, tree.found, tree.distance = square, cell, distance
    return DONE
