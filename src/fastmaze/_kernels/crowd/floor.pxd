# The map as a crowd sees it: for each cell, the moves that leave it and those that enter it.
# Walls, exits, wrapping and closed cells end here. A set of moves has a bit for each of COMPASS.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.crowd.patches cimport (
    MOVES, Patch, Progress, lay_patches, reverse, toggle_move,
)
from fastmaze._kernels.general.board cimport Board, lay_board, steps_from
from fastmaze._kernels.model.grid cimport COL, ROW, Cells, Grid, cell_count
from fastmaze._kernels.model.moves cimport COMPASS
from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.model.walls cimport WALL
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef enum:
    ALL_MOVES = 15
    CROSSES = 16  # shifted by a move, beside a set of moves: that one crosses a wrapped edge

cdef struct Ways:  # both name the move from this cell toward the neighbour
    uint8_t leaving, entering

cdef struct Floor:
    const Grid* grid
    size_t size, patch_count
    bint wraps  # some move does
    Ways* ways
    Patch* patches
    int32_t steps[256][MOVES]  # for a `leaving` or `entering`: what each move adds to a cell, or 0
    # All 0 between uses, so that no step need go over the whole map.
    Progress* progress  # of each patch
    uint32_t* spots     # of each cell; see plan.pxd


cdef inline int32_t neighbour(const Floor* floor, int32_t cell, int move) noexcept nogil:
    """`cell` itself if the move is forbidden."""
    return cell + floor.steps[floor.ways[cell].leaving][move]


cdef inline int moves_from(const Floor* floor, int32_t cell) noexcept nogil:
    return floor.ways[cell].leaving & ALL_MOVES


cdef inline int two_way_moves(const Floor* floor, int32_t cell) noexcept nogil:
    return moves_from(floor, cell) & floor.ways[cell].entering


cdef inline int32_t side_along(const Grid* grid, int move) noexcept nogil:
    return grid.shape[ROW if COMPASS[move][0] else COL]


cdef inline Status lay_floor(Floor* floor, const Query* query, Scratch* scratch) noexcept nogil:
    """Needs `ways` and `patches` to be all 0."""
    cdef const Grid* grid = &query.terrain.grid
    cdef Board board
    cdef Status status = lay_board(&board, query, scratch)
    if status != DONE:
        return status
    list_steps(floor, grid)
    lay_patches(floor.patches, grid)
    cdef const int32_t* steps
    cdef int32_t cell
    cdef int move
    for cell in range(<int32_t>cell_count(grid)):
        if should_stop(scratch, MOVES):
            return INTERRUPTED
        if board.states[cell] & WALL:
            continue
        steps = steps_from(&board, cell)
        for move in range(MOVES):
            if steps[move] == 0 or board.states[cell + steps[move]] & WALL:
                continue
            if steps[move] == board.steps[move]:
                join(floor, cell, cell + steps[move], move, 1)
            elif side_along(grid, move) == 2:  # the same neighbour both ways: one move names it
                join(floor, cell, cell + steps[move], reverse(move), 1)
            else:
                join(floor, cell, cell + steps[move], move, 1 | CROSSES)
    return DONE


cdef inline void list_steps(Floor* floor, const Grid* grid) noexcept nogil:
    cdef int ways, move
    cdef int32_t step
    for ways in range(256):
        for move in range(MOVES):
            step = COMPASS[move][0] * grid.shape[COL] + COMPASS[move][1]
            if ways & CROSSES << move:
                step *= 1 - side_along(grid, move)
            floor.steps[ways][move] = step if ways >> move & 1 else 0


cdef inline void join(Floor* floor, int32_t cell, int32_t other, int move, int bits) noexcept nogil:
    if not floor.ways[cell].leaving >> move & 1:
        toggle_move(floor.patches, floor.grid, cell, move)
    floor.wraps |= bits & CROSSES != 0
    floor.ways[cell].leaving |= bits << move
    floor.ways[other].entering |= bits << reverse(move)


cdef inline void close_cells(Floor* floor, Cells closed) noexcept nogil:
    """Take away the moves into them, and leave the moves out."""
    cdef int32_t cell, step
    cdef int move
    for cell in closed.at[:closed.count]:
        for move in range(MOVES):
            step = floor.steps[floor.ways[cell].entering][move]
            if step:
                floor.ways[cell + step].leaving &= ~(1 << reverse(move))
                toggle_move(floor.patches, floor.grid, cell + step, reverse(move))
        floor.ways[cell].entering = 0
