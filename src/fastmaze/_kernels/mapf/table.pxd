from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.domain.grid cimport Point, cell_t
from fastmaze._kernels.mapf.graph cimport Graph, moves_t, point_of
from fastmaze._kernels.mapf.patches cimport STRAIGHTS, place_in_patch
from fastmaze._kernels.support.context cimport Context, Status


cdef enum:
    MOST_REGIONS = 4  # after that, a table raises its last bound, which takes a larger search

cdef struct Region:  # what one search covers: the cells whose distance + `estimate` <= bound
    Point aim
    int64_t bound

cdef struct Box:  # of 8x8 patches
    int32_t top, left, rows, cols

cdef struct Table:  # an empty one is all zeros, except for its goal
    uint64_t* closer   # for each patch of the box and each move, the cells it leads closer from
    Box box
    cell_t goal
    bint is_whole      # it covers every cell that has a route; otherwise, exactly its regions
    int region_count
    int32_t distance   # of the first aim, after the first search
    size_t visits      # to patches, by all its searches
    Region regions[MOST_REGIONS]

# Until it covers `wanted`, or is whole. Each search adds half as much work again at least,
# so that a goal with any number of agents needs only a few.
cdef Status grow_table(
    Table* table, const Graph* graph, cell_t wanted, Context* context
) noexcept nogil

# Free its memory. Whoever owns a table must do so at the end.
cdef void clear_table(Table* table) noexcept nogil

# The distance from a cell that the table covers. The first `cached` cells of the way keep theirs
# in `graph.depths`, so that later counts can stop there. Afterwards, call `forget_steps` for each
# cell that was counted from.
cdef int32_t count_steps(
    const Table* table, const Graph* graph, cell_t cell, int32_t cached
) noexcept nogil
cdef void forget_steps(const Table* table, const Graph* graph, cell_t cell) noexcept nogil


cdef inline int64_t estimate(const Graph* graph, Point aim, cell_t cell) noexcept nogil:
    """Of the moves between the two. No move changes it by more than one."""
    cdef Point point = point_of(graph, cell)
    cdef int32_t rows = abs(point.row - aim.row), cols = abs(point.col - aim.col)
    if graph.wraps:
        return 0
    if graph.patches.directions == STRAIGHTS:
        return rows + cols
    return max(rows, cols) >> graph.reach_bits


cdef inline uint64_t* words_at(const Table* table, const Graph* graph, Point point) noexcept nogil:
    """NULL outside the box."""
    cdef uint32_t row = (point.row >> 3) - table.box.top, col = (point.col >> 3) - table.box.left
    if row >= <uint32_t>table.box.rows or col >= <uint32_t>table.box.cols:
        return NULL
    return table.closer + (<size_t>row * table.box.cols + col) * graph.move_count


cdef inline moves_t gather(const uint64_t* words, int place, int count) noexcept nogil:
    cdef moves_t moves = 0
    cdef int move
    for move in range(count):
        moves |= <moves_t>(words[move] >> place & 1) << move
    return moves


cdef inline moves_t known_moves(const Table* table, const Graph* graph, cell_t cell) noexcept nogil:
    """Those that lead closer; none at the goal, or on a cell that the table does not cover."""
    cdef Point point = point_of(graph, cell)
    cdef const uint64_t* words = words_at(table, graph, point)
    if words == NULL:
        return 0
    if graph.move_count == STRAIGHTS:  # a constant lets the compiler unroll the loop
        return gather(words, place_in_patch(point), STRAIGHTS)
    return gather(words, place_in_patch(point), graph.move_count)


cdef inline bint is_covered(const Table* table, const Graph* graph, cell_t cell) noexcept nogil:
    return cell == table.goal or known_moves(table, graph, cell) != 0


cdef inline bint needs_search(const Table* table, const Graph* graph, cell_t cell) noexcept nogil:
    return not table.is_whole and not is_covered(table, graph, cell)


cdef inline void set_known_moves(
    Table* table, const Graph* graph, cell_t cell, uint64_t moves
) noexcept nogil:
    """Needs the cell to be in the box."""
    cdef Point point = point_of(graph, cell)
    cdef uint64_t* words = words_at(table, graph, point)
    cdef int move, place = place_in_patch(point)
    for move in range(graph.move_count):
        words[move] = words[move] & ~(<uint64_t>1 << place) | (moves >> move & 1) << place
