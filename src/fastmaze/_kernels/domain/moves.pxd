# How things move, as a table that _validation/moves.py fills in. The general kernels know no rule
# by name: 16 or 26 moves, `spacing` and the corner rules are only other tables.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from fastmaze._kernels.domain.grid cimport AXES, Direction, Vector
from fastmaze._kernels.domain.walls cimport WALL


cdef extern from *:
    """
    CYTHON_UNUSED static const int fm_compass[8][2] = {
        {0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    """
    # Right, down, left, up; then move 4 + i is the diagonal between moves i and i + 1.
    const int COMPASS "fm_compass"[8][2]

cdef enum Pattern:  # the tables that an accelerator knows; as in _validation/moves.py
    OTHER_MOVES
    FOUR_MOVES   # the first four of COMPASS, all of one length
    EIGHT_MOVES  # COMPASS, with straight moves of one length
    SIX_MOVES    # the four, then to the next layer and the one before, all of one length

cdef struct Move:
    Vector offset           # all 0 if the move is too long ever to land
    Direction direction     # the offset as the caller gave it, for turns
    double length           # with `move_cost`, the least from any cell
    # Cells beside the move, as a bit for each earlier move that would land on one.
    uint32_t needs_all, needs_any
    bint crosses            # it passes through `needs_all`, whose costs then count toward a mean

cdef struct MoveTable:
    const Move* moves
    size_t count
    size_t side_count          # the first so many moves land on all cells that any other needs
    Pattern pattern
    Vector reach               # the most that one move covers on each axis
    double shortest, longest
    double typical             # `shortest`, unless `move_cost` makes lengths vary
    double spacing[AXES]       # a cell's sides, over the shortest of them
    double norm[1 << AXES]     # see heuristic.pxd
    bint unit_steps
    bint crosses               # some move does
    bint two_way               # every move has its reverse
    bint slips_between_walls   # some move goes where straight ones cannot


cdef inline int passes_corners(const Move* move, uint32_t walls) noexcept nogil:
    """`walls` has a bit for each move that would land on one."""
    return (walls & move.needs_all == 0) & ((move.needs_any & ~walls != 0) | (move.needs_any == 0))


cdef inline const int32_t* steps_past_corners(
    const MoveTable* table, size_t move_count, const uint8_t* here, const int32_t* steps,
    int32_t* allowed,
) noexcept nogil:
    """`steps` from the state at `here`, with 0 for each move that a wall beside it forbids."""
    cdef uint32_t walls = 0
    cdef size_t move
    for move in range(table.side_count):
        walls |= <uint32_t>(here[steps[move]] & WALL & (steps[move] != 0)) << move
    if not walls:
        return steps
    for move in range(move_count):
        allowed[move] = steps[move] * passes_corners(&table.moves[move], walls)
    return allowed
