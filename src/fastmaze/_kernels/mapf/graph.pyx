# The map as a crowd sees it: for each cell, the moves that leave it and those that enter it.
# Walls, exits, wrapping and closed cells end here. A set of moves has a bit for each of COMPASS.

from fastmaze._kernels.domain.board cimport Board, lay_board, steps_from
from fastmaze._kernels.domain.grid cimport COL, ROW, cell_count
from fastmaze._kernels.domain.moves cimport COMPASS
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.mapf.patches cimport lay_patches, reverse, toggle_move
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef inline int32_t side_along(const Grid* grid, int move) noexcept nogil:
    return grid.shape[ROW if COMPASS[move][0] else COL]


cdef Status lay_graph(Graph* graph, const Query* query, Context* context) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Board board
    cdef Status status = lay_board(&board, query, context)
    if status != DONE:
        return status
    list_steps(graph, grid)
    lay_patches(graph.patches, grid)
    cdef const int32_t* steps
    cdef cell_t cell
    cdef int move
    for cell in range(<cell_t>cell_count(grid)):
        if should_stop(context, MOVES):
            return INTERRUPTED
        if board.states[cell] & WALL:
            continue
        steps = steps_from(&board, cell)
        for move in range(MOVES):
            if steps[move] == 0 or board.states[cell + steps[move]] & WALL:
                continue
            if steps[move] == board.steps[move]:
                join(graph, cell, cell + steps[move], move, 1)
            elif side_along(grid, move) == 2:  # the same neighbour both edges: one move names it
                join(graph, cell, cell + steps[move], reverse(move), 1)
            else:
                join(graph, cell, cell + steps[move], move, 1 | CROSSES)
    return DONE


cdef inline void list_steps(Graph* graph, const Grid* grid) noexcept nogil:
    cdef int edges, move
    cdef int32_t offset
    for edges in range(256):
        for move in range(MOVES):
            offset = COMPASS[move][0] * grid.shape[COL] + COMPASS[move][1]
            if edges & CROSSES << move:
                offset *= 1 - side_along(grid, move)
            graph.steps[edges][move] = offset if edges >> move & 1 else 0


cdef inline void join(Graph* graph, cell_t cell, int32_t other, int move, int bits) noexcept nogil:
    if not graph.edges[cell].leaving >> move & 1:
        toggle_move(graph.patches, graph.grid, cell, move)
    graph.wraps |= bits & CROSSES != 0
    graph.edges[cell].leaving |= bits << move
    graph.edges[other].entering |= bits << reverse(move)


cdef void close_cells(Graph* graph, Cells closed) noexcept nogil:
    cdef cell_t cell
    cdef int32_t offset
    cdef int move
    for cell in closed.at[:closed.count]:
        for move in range(MOVES):
            offset = graph.steps[graph.edges[cell].entering][move]
            if offset:
                graph.edges[cell + offset].leaving &= ~(1 << reverse(move))
                toggle_move(graph.patches, graph.grid, cell + offset, reverse(move))
        graph.edges[cell].entering = 0
