from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport COL, ROW, Cells, Point, cell_t
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.mapf.patches cimport DIRECTIONS, Patches
from fastmaze._kernels.mapf.pool cimport Budget
from fastmaze._kernels.support.context cimport Context, Status


ctypedef uint32_t moves_t  # a set of moves, with a bit for each

cdef enum:
    MOST_MOVES = 32  # as in _validation/agents.py

cdef struct Vertex:
    moves_t leaving
    uint32_t occupancy  # see step.pxd; 0 between uses

cdef struct Change:  # what opening or closing cells has done to the moves from one cell
    cell_t cell
    moves_t gained, lost

cdef struct Graph:
    const Terrain* terrain  # with contiguous walls
    Board board             # on which the closed cells are walls too
    int32_t rows, cols
    size_t size, patch_count
    uint64_t reciprocal     # of `cols`, in fixed point; a multiplication is quicker than a division
    int reciprocal_bits
    bint wraps
    bint has_usual_moves  # the four, in their usual order
    int move_count
    int reach_bits              # no move covers more than 2**reach_bits cells of an axis
    Point offsets[MOST_MOVES]   # the short way round, on a wrapped axis
    int32_t steps[MOST_MOVES]   # what each move adds to a cell, if nothing wraps
    moves_t same[MOST_MOVES]    # the first move with the same offset; only that one is ever made
    moves_t back[MOST_MOVES]    # the move that undoes it, or none
    moves_t diagonals           # the moves across a square of four cells
    Vertex* vertices
    uint8_t* closed             # of each cell
    Patches patches
    moves_t headed[DIRECTIONS]  # the move in each direction of the patches, or none
    Budget* budget              # for the tables on it and the rest of a plan; NULL for a crowd
    # Working memory. It is all 0 between uses, so that no search need go over the whole map.
    int32_t* depths             # of each cell

# Fills in all but the board and the arrays. The caller can then tell how large those must be.
cdef void outline_graph(Graph* graph, const Terrain* terrain) noexcept nogil

# Needs the board to be laid, and the arrays to be in place and all 0.
cdef Status lay_graph(Graph* graph, Context* context) noexcept nogil

# Bring the moves near `cells` into line with `closed` and the terrain, and list what has changed.
cdef Status update_moves(
    Graph* graph, Cells cells, Block* changes, size_t* change_count, Context* context
) noexcept nogil

cdef cell_t wrapped_neighbour(const Graph* graph, cell_t cell, int move) noexcept nogil


cdef inline Point point_of(const Graph* graph, cell_t cell) noexcept nogil:
    cdef int32_t row = <int32_t>(<uint32_t>cell * graph.reciprocal >> graph.reciprocal_bits)
    return Point(row, cell - row * graph.cols)


cdef inline int32_t shifted_along(int32_t at, int32_t by, int32_t side, bint wraps) noexcept nogil:
    """Negative if that is off the grid."""
    if by >= side - at:
        return by - (side - at) if wraps else -1
    return at + by + side if wraps and at + by < 0 else at + by


cdef inline cell_t cell_beside(
    const Graph* graph, Point point, int32_t drow, int32_t dcol
) noexcept nogil:
    """Negative if that is off the grid."""
    cdef int32_t row = shifted_along(point.row, drow, graph.rows, graph.terrain.wrap[ROW])
    cdef int32_t col = shifted_along(point.col, dcol, graph.cols, graph.terrain.wrap[COL])
    return row * graph.cols + col if row | col >= 0 else -1


cdef inline cell_t cell_before(const Graph* graph, Point point, int move) noexcept nogil:
    """From which `move` would land on `point`, walls aside; negative if there is none."""
    return cell_beside(graph, point, -graph.offsets[move].row, -graph.offsets[move].col)


cdef inline moves_t only(int move) noexcept nogil:
    return <moves_t>1 << move


cdef inline moves_t moves_from(const Graph* graph, cell_t cell) noexcept nogil:
    return graph.vertices[cell].leaving


cdef inline cell_t neighbour(const Graph* graph, cell_t cell, int move) noexcept nogil:
    """`cell` itself if the move is forbidden."""
    cdef int32_t is_allowed = moves_from(graph, cell) >> move & 1
    if graph.wraps:
        return wrapped_neighbour(graph, cell, move)
    return cell + (graph.steps[move] & -is_allowed)


cdef inline bint can_return(const Graph* graph, cell_t there, int move) noexcept nogil:
    """From the cell that `move` has led to."""
    return moves_from(graph, there) & graph.back[move] != 0


cdef inline moves_t two_way_moves(const Graph* graph, cell_t cell) noexcept nogil:
    cdef moves_t moves = 0
    cdef int move
    for move in range(graph.move_count):
        moves |= <moves_t>can_return(graph, neighbour(graph, cell, move), move) << move
    return moves & moves_from(graph, cell)
