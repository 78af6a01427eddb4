# Carves a maze. A seed must give the same maze in every release, so nothing here may change the
# order in which random numbers are drawn. Rooms are the cells at (odd, odd).

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from fastmaze._kernels.model.grid cimport Point
from fastmaze._kernels.model.moves cimport COMPASS
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef enum:
    FLOOR = 0
    ROCK = 1
    CAME_BY = 2  # plus a move: marks the rooms on the way back, so that no stack is needed

cdef struct Carver:
    uint8_t* cells  # all ROCK at first
    int32_t rows, cols
    uint64_t random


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


cdef inline Status carve_tree(Carver* carver, Scratch* scratch) noexcept nogil:
    """A random depth-first search, which leaves one route between any two rooms."""
    cdef Point room = Point(1, 1)
    cdef int move
    cell(carver, room)[0] = FLOOR
    while not should_stop(scratch, 4):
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
    return (here - 1)[0] + here[1] + (here - carver.cols)[0] + here[carver.cols] == 3


cdef inline Status open_dead_ends(Carver* carver, double share, Scratch* scratch) noexcept nogil:
    """Each dead end in turn is chosen with the odds that still leave `share` of them opened."""
    cdef int64_t wanted, ahead = 0
    cdef int32_t row, col
    cdef int move
    cdef Point room, other
    for row in range(1, carver.rows - 1, 2):
        for col in range(1, carver.cols - 1, 2):
            ahead += is_dead_end(carver, Point(row, col))
            if should_stop(scratch, 1):
                return INTERRUPTED
    wanted = <int64_t>(share * ahead + 0.5)
    for row in range(1, carver.rows - 1, 2):
        for col in range(1, carver.cols - 1, 2):
            if should_stop(scratch, 1):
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
                if is_dead_end(carver, other):  # one door opens two
                    wanted -= 1
                    ahead -= move < 2
                wanted -= 1
                cell(carver, moved(room, move, 1))[0] = FLOOR
    return DONE
