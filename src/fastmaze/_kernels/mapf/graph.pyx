# The map as a crowd sees it: for each cell, the set of moves that the board lets leave it.
# A closed cell is a wall, except that it keeps its own moves. So a wall that has been built on an
# agent counts as closed until the agent has left.

from libc.stdlib cimport abs

from fastmaze._kernels.containers.arena cimport grow
from fastmaze._kernels.domain.board cimport steps_from
from fastmaze._kernels.domain.grid cimport COL, ROW, Vector, cell_count, in_first_layer
from fastmaze._kernels.domain.moves cimport COMPASS, FOUR_MOVES, Move, MoveTable
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.mapf.patches cimport (
    STRAIGHTS, Lane, lanes_of, lay_patches, patch_at, patch_count, patch_of, place_in_patch,
)
from fastmaze._kernels.support.bits cimport highest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop


cdef void outline_graph(Graph* graph, const Terrain* terrain) noexcept nogil:
    graph.terrain = terrain
    graph.rows, graph.cols = terrain.grid.shape[ROW], terrain.grid.shape[COL]
    graph.size, graph.patch_count = cell_count(&terrain.grid), patch_count(&terrain.grid)
    graph.reciprocal_bits = 32 + highest_bit(graph.cols)  # exact for every cell below 2**31
    graph.reciprocal = (<uint64_t>1 << graph.reciprocal_bits) // graph.cols + 1
    graph.wraps = (terrain.wrap[ROW] and graph.rows > 1) or (terrain.wrap[COL] and graph.cols > 1)
    graph.has_usual_moves = terrain.table.pattern == FOUR_MOVES
    list_moves(graph)
    list_directions(graph)


cdef Status lay_graph(Graph* graph, Context* context) noexcept nogil:
    if graph.patches.directions:
        lay_patches(graph.patches, &graph.terrain.grid)
    cdef cell_t cell
    for cell in range(<cell_t>graph.size):
        update_cell(graph, cell)
        if should_stop(context, graph.move_count):
            return INTERRUPTED
    return DONE


cdef inline Point shortened(const Graph* graph, int32_t drow, int32_t dcol) noexcept nogil:
    """One name for all the offsets that are the same on a wrapped grid."""
    return Point(short_way(drow, graph.rows) if graph.terrain.wrap[ROW] else drow,
                 short_way(dcol, graph.cols) if graph.terrain.wrap[COL] else dcol)


cdef inline int32_t short_way(int32_t offset, int32_t side) noexcept nogil:
    offset = (offset % side + side) % side
    return offset - side if 2 * offset > side else offset


cdef inline moves_t first_move_by(const Graph* graph, Point offset) noexcept nogil:
    cdef int move
    if offset.row == 0 and offset.col == 0:
        return 0
    for move in range(graph.move_count):
        if graph.offsets[move].row == offset.row and graph.offsets[move].col == offset.col:
            return only(move)
    return 0


cdef inline void list_moves(Graph* graph) noexcept nogil:
    cdef const Move* moves = graph.terrain.table.moves
    cdef int32_t reach = 1
    cdef Point offset
    cdef int move
    graph.move_count, graph.diagonals = <int>graph.terrain.table.count, 0
    for move in range(graph.move_count):
        graph.offsets[move] = shortened(
            graph, moves[move].offset.on[ROW], moves[move].offset.on[COL])
    for move in range(graph.move_count):
        offset = graph.offsets[move]
        graph.steps[move] = offset.row * graph.cols + offset.col
        graph.same[move] = first_move_by(graph, offset)
        graph.back[move] = first_move_by(graph, shortened(graph, -offset.row, -offset.col))
        if offset.row in (-1, 1) and offset.col in (-1, 1):
            graph.diagonals |= only(move)
        reach = max(reach, abs(offset.row), abs(offset.col))
    graph.reach_bits = highest_bit(2 * <uint64_t>reach - 1)


cdef inline void list_directions(Graph* graph) noexcept nogil:
    cdef int direction
    for direction in range(DIRECTIONS):
        graph.headed[direction] = first_move_by(
            graph, Point(COMPASS[direction][0], COMPASS[direction][1]))
    if graph.reach_bits == 0:
        graph.patches.directions = DIRECTIONS if graph.diagonals else STRAIGHTS


cdef inline moves_t allowed_moves(const Graph* graph, cell_t cell) noexcept nogil:
    cdef uint8_t* here = graph.board.states + cell
    cdef uint8_t state = here[0]
    # Open a closed cell for now: on a wrapped axis of one cell, it is a corner of its diagonals.
    if state & WALL:
        here[0] = state & ~WALL
    cdef const int32_t* steps = steps_from(&graph.board, cell)
    cdef moves_t allowed = 0
    cdef int move
    for move in range(graph.move_count):
        allowed |= graph.same[move] * ((steps[move] != 0) & (here[steps[move]] & WALL == 0))
    here[0] = state
    return allowed


cdef inline Change update_cell(Graph* graph, cell_t cell) noexcept nogil:
    cdef Point point = point_of(graph, cell)
    cdef moves_t before = moves_from(graph, cell)
    cdef bint is_solid = graph.terrain.walls.data[cell] and not graph.closed[cell]
    cdef moves_t after = 0 if is_solid else allowed_moves(graph, cell)
    graph.vertices[cell].leaving = after
    if graph.patches.directions:
        toggle_lanes(graph, point, before ^ after)
    return Change(cell, after & ~before, before & ~after)


cdef inline void toggle_lanes(Graph* graph, Point point, moves_t moves) noexcept nogil:
    cdef Lane* lanes = lanes_of(patch_of(graph.patches, patch_at(&graph.terrain.grid, point)))
    cdef int direction
    for direction in range(graph.patches.directions):
        lanes[direction].leaving ^= (
            <uint64_t>(moves & graph.headed[direction] != 0) << place_in_patch(point))


cdef cell_t wrapped_neighbour(const Graph* graph, cell_t cell, int move) noexcept nogil:
    if not moves_from(graph, cell) & only(move):
        return cell
    cdef Point offset = graph.offsets[move]
    return cell_beside(graph, point_of(graph, cell), offset.row, offset.col)


cdef Status update_moves(
    Graph* graph, Cells cells, Block* changes, size_t* change_count, Context* context
) noexcept nogil:
    cdef const MoveTable* table = graph.terrain.table
    cdef uint8_t* states = graph.board.states
    cdef cell_t cell, other
    cdef Change change
    cdef Vector offset
    cdef size_t i, around = table.count + table.side_count
    for cell in cells.at[:cells.count]:
        if graph.terrain.walls.data[cell] or graph.closed[cell]:
            states[cell] |= WALL
        else:
            states[cell] &= ~WALL
    for cell in cells.at[:cells.count]:
        if grow(changes, (<uint64_t>change_count[0] + around + 1) * sizeof(Change)) == NULL:
            return NO_MEMORY
        for i in range(around + 1):  # the cells from which a move enters or passes it; then itself
            offset = table.moves[i].offset if i < around else in_first_layer(0, 0)
            other = cell_beside(graph, point_of(graph, cell), -offset.on[ROW], -offset.on[COL])
            if other >= 0:
                change = update_cell(graph, other)
                if change.gained or change.lost:
                    (<Change*>changes.data)[change_count[0]] = change
                    change_count[0] += 1
        if should_stop(context, graph.move_count * graph.move_count):
            return INTERRUPTED
    return DONE
