# Carves a maze by the recursive backtracker, a random depth-first search. Rooms are the cells at
# (odd, odd). A seed must give the same maze in every release, so nothing here may change the order
# in which random numbers are drawn.

from libc.stdint cimport int64_t

from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.domain.moves cimport COMPASS
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, fill_bytes, should_stop


cdef enum:
    FLOOR = 0
    ROCK = 1
    CAME_BY = 2  # plus a move: marks the rooms on the way back, so that no stack is needed


cdef inline uint64_t random_below(Carver* carver, uint64_t bound) noexcept nogil:
    """SplitMix64 (Steele, Lea and Flood). Needs a bound below 2**32."""
    carver.random += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = carver.random
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return ((mixed ^ mixed >> 31) >> 32) * bound >> 32


cdef inline Point moved(Point point, int move, int count) noexcept nogil:
    return Point(point.row + count * COMPASS[move][0], point.col + count * COMPASS[move][1])


cdef inline uint8_t* cell(const Carver* carver, Point point) noexcept nogil:
    return carver.cells + <size_t>point.row * carver.cols + point.col


cdef inline int pick_move(Carver* carver, Point room, int count) noexcept nogil:
    """A random move toward another room that meets rock after `count` cells; -1 if none does."""
    cdef int moves[4]
    cdef int move, choices = 0
    cdef Point other
    for move in range(4):
        other = moved(room, move, 2)
        if 0 < other.row < carver.rows - 1 and 0 < other.col < carver.cols - 1:
            moves[choices] = move
            choices += cell(carver, moved(room, move, count))[0] == ROCK
    return moves[random_below(carver, choices)] if choices else -1


cdef inline Status carve_tree(Carver* carver, Context* context) noexcept nogil:
    """A random depth-first search, which leaves one route between any two rooms."""
    cdef Point room = Point(1, 1)
    cdef int move
    cell(carver, room)[0] = FLOOR
    while not should_stop(context, 4):
        move = pick_move(carver, room, 2)
        if move >= 0:
            cell(carver, moved(room, move, 1))[0] = FLOOR
            room = moved(room, move, 2)
            cell(carver, room)[0] = CAME_BY + move
        elif cell(carver, room)[0] == FLOOR:
            return DONE
        else:
            move = cell(carver, room)[0] - CAME_BY
            cell(carver, room)[0] = FLOOR
            room = moved(room, move, -2)
    return INTERRUPTED


cdef inline bint is_dead_end(const Carver* carver, Point room) noexcept nogil:
    cdef const uint8_t* here = cell(carver, room)
    return (here - 1)[0] + here[1] + (here - carver.cols)[0] + here[carver.cols] == 3 * ROCK


cdef inline Status open_dead_ends(Carver* carver, double share, Context* context) noexcept nogil:
    """Selection sampling: each dead end is opened with the probability `wanted / ahead`."""
    cdef int64_t wanted, ahead = 0  # the dead ends still to open, and still to look at
    cdef int32_t row, col
    cdef int move
    cdef Point room, other
    for row in range(1, carver.rows - 1, 2):
        for col in range(1, carver.cols - 1, 2):
            ahead += is_dead_end(carver, Point(row, col))
            if should_stop(context, 1):
                return INTERRUPTED
    wanted = <int64_t>(share * ahead + 0.5)
    for row in range(1, carver.rows - 1, 2):
        for col in range(1, carver.cols - 1, 2):
            if should_stop(context, 1):
                return INTERRUPTED
            room = Point(row, col)
            if not is_dead_end(carver, room):
                continue
            move = -1
            if <int64_t>random_below(carver, ahead) < wanted:
                move = pick_move(carver, room, 1)
            ahead -= 1
            if move >= 0:
                other = moved(room, move, 2)
                if is_dead_end(carver, other):  # the same door opens that one too
                    wanted -= 1
                    if other.row > row or other.col > col:
                        ahead -= 1
                wanted -= 1
                cell(carver, moved(room, move, 1))[0] = FLOOR
    return DONE


cdef Status carve_maze(Carver* carver, double loops, Context* context) noexcept nogil:
    cdef Status status = fill_bytes(carver.cells, ROCK, <size_t>carver.rows * carver.cols, context)
    if status == DONE:
        status = carve_tree(carver, context)
    if status == DONE and loops > 0:
        status = open_dead_ends(carver, loops, context)
    return status
