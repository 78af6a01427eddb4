# How things move, as a table that _validation/moves.py fills in. No kernel knows a rule by name:
# 16 or 26 moves, `spacing` and the corner rules are only other tables.
#
# A diagonal or knight's move depends on the ways round it. A way goes by straight moves, its legs,
# through cells beside the move, its sides.
#
#   a - s     The move from a to b has two ways: through the side s, and through the side t.
#   | \ |     With corners="cut", `ways` holds these two. With "avoid", both entries hold all the
#   t - b     sides and legs. With "ignore", both are empty.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.domain.grid cimport AXES, Direction, Vector, offset_by


cdef extern from *:
    """
    CYTHON_UNUSED static const int fm_compass[8][2] = {
        {0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    """
    # Right, down, left, up; then move 4 + i is the diagonal between moves i and i + 1.
    const int COMPASS "fm_compass"[8][2]

cdef enum:
    MOST_SIDES = 26

cdef enum Pattern:  # the tables that an accelerator knows; as in _validation/moves.py
    OTHER_MOVES
    FOUR_MOVES   # the first four of COMPASS, all of one length
    EIGHT_MOVES  # COMPASS, with straight moves of one length
    SIX_MOVES    # the four, then to the next layer and the one before, all of one length

cdef struct Leg:  # both ends are offsets from the cell that is being left
    Vector start, end
    size_t move

cdef struct Way:  # a bit for each side that must be open, and each leg that must be allowed
    uint32_t sides
    uint64_t legs

cdef struct Move:
    Vector offset        # all 0 if the move is too long ever to land
    Direction direction  # the offset as the caller gave it, for turns
    double length        # with `move_cost`, the least from any cell
    Way ways[2]          # one of them must be clear
    uint32_t crossed     # the sides that it passes through, and pays for

cdef struct MoveTable:
    const Move* moves  # `count` of them; then the sides, which have only an offset
    const Leg* legs    # each move as a leg of its own; then the `leg_count` legs of the ways
    size_t count, side_count, leg_count
    Pattern pattern
    Vector reach               # the most that one move covers on each axis
    double shortest, longest
    double typical             # `shortest`, unless `move_cost` makes lengths vary
    double spacing[AXES]       # a cell's sides, over the shortest of them
    double norm[1 << AXES]     # see heuristic.pxd
    bint unit_steps
    bint two_way               # every move has its reverse
    bint slips_between_walls   # some move goes where straight ones cannot

cdef struct MoveArray:  # an entry for each move from each cell; a broadcast axis has stride 0
    const char* data    # NULL if the map has no such array
    Py_ssize_t strides[AXES + 1]
    int itemsize


cdef inline Py_ssize_t bytes_to(const MoveArray* array, Vector offset) noexcept nogil:
    return offset_by(array.strides, offset)


cdef inline Vector start_of(const Leg* leg, int32_t sign) noexcept nogil:
    """From the cell that a move leaves; or with a `sign` of -1, from the one that it enters. Seen
    from there, a move has the same ways, turned half round."""
    cdef Vector start
    cdef int axis
    for axis in range(AXES):
        start.on[axis] = leg.start.on[axis] if sign > 0 else -leg.end.on[axis]
    return start


cdef inline int has_clear_way(const Move* move, uint32_t walls, uint64_t forbidden) noexcept nogil:
    """`walls` has a bit for each side that is one, and `forbidden` for each such leg."""
    return ((move.ways[0].sides & walls | move.ways[0].legs & forbidden == 0)
            | (move.ways[1].sides & walls | move.ways[1].legs & forbidden == 0))


cdef inline uint32_t walls_beside(
    const MoveTable* table, const uint8_t* here, const int32_t* steps, uint8_t wall_flags
) noexcept nogil:
    """`steps` lead from the state at `here` by each move, and then to each side."""
    cdef uint32_t walls = 0
    cdef size_t side
    for side in range(table.side_count):
        walls |= <uint32_t>(here[steps[table.count + side]] & wall_flags != 0) << side
    return walls


cdef inline const int32_t* steps_past_corners(
    const MoveTable* table, uint32_t walls, uint64_t forbidden, const int32_t* steps,
    int32_t* allowed,
) noexcept nogil:
    """`steps`, with 0 for each move that has no clear way."""
    cdef size_t move
    if not (walls or forbidden):
        return steps
    for move in range(table.count):
        allowed[move] = steps[move] * has_clear_way(&table.moves[move], walls, forbidden)
    return allowed
