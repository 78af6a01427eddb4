# Which moves a canonical route may make next (Harabor and Grastien, 2011 and 2012).
#
# Among equally short routes there is always a canonical one, which makes its diagonal moves as
# early as it can. After a straight move it goes straight on, and after a diagonal it goes on or
# takes one of that diagonal's two sides. It makes other turns only round the end of a wall.
#
# A set of moves has a bit for each of COMPASS. So has the set of a cell's open neighbours.

from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.moves cimport MoveTable


cdef enum Corners:  # how many of the two cells beside a diagonal must be open
    IGNORE, CUT, AVOID

cdef enum:
    NO_MOVE = 8  # "arrives" at a source

cdef struct Pruning:
    uint8_t onward[NO_MOVE + 1][256]  # by the move that arrived, and by the open neighbours


cdef inline double plus_rounding(double distance) noexcept nogil:
    """Equal distances that were added up in another order differ by rounding. If one replaced the
    other, all the ground behind it would be searched again."""
    return distance * (1 + 1e-13)


cdef inline Corners corners_of(const MoveTable* table) noexcept nogil:
    if table.side_count == 0:
        return IGNORE
    return AVOID if table.moves[4].ways[0].sides == table.moves[4].ways[1].sides else CUT


cdef inline void tabulate_pruning(Pruning* by_corners) noexcept nogil:
    cdef int corners, move, around
    for corners in range(AVOID + 1):
        for move in range(NO_MOVE + 1):
            for around in range(256):
                by_corners[corners].onward[move][around] = (
                    legal_moves(around, corners) & canonical_moves(around, corners, move))


cdef inline unsigned legal_moves(unsigned around, int corners) noexcept nogil:
    cdef int side
    for side in range(4):
        if <int>((around >> side & 1) + (around >> (side + 1) % 4 & 1)) < corners:
            around &= ~(1 << 4 + side)
    return around


cdef inline unsigned canonical_moves(unsigned around, int corners, int move) noexcept nogil:
    cdef int left = (move + 3) % 4, right = (move + 1) % 4, back = (move + 2) % 4
    cdef unsigned moves = 1 << move, walls = ~around
    if move == NO_MOVE:
        return 0xFF
    if move >= 4:  # a wall beside the diagonal just made has had its corner cut
        return (moves | 1 << move - 4 | 1 << right
                | (walls >> left & 1) << 4 + left | (walls >> back & 1) << 4 + right)
    if corners != AVOID:
        return moves | (walls >> left & 1) << 4 + left | (walls >> right & 1) << 4 + move
    return (moves | (walls >> 4 + back & 1) * (1 << left | 1 << 4 + left)
            | (walls >> 4 + right & 1) * (1 << right | 1 << 4 + move))
