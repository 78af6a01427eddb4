# Four moves over costs of 1 to 255: A* on a circle of buckets, one for each key (Dial's queue).
#
# A cell costs the same from every side, so only the estimate can make a later route to it better:
# a move away from the goal adds twice the least cost to the key, and a move toward it nothing. So
# a cell is expanded twice: toward the goal at its key, and away from it that much later. Then the
# first route to any cell is the best, and no distances need to be stored or compared.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from fastmaze._kernels.bits cimport inlined
from fastmaze._kernels.interrupt cimport should_stop_at
from fastmaze._kernels.padding cimport pad_open_cells, padded_count, padded_index
from fastmaze._kernels.query cimport Query, least_cost, max_total
from fastmaze._kernels.scratch cimport POINTS, QUEUE, STATES, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status, cell_count, point_at,
)


cdef enum:
    BUCKETS = 512  # no key is more than 2 * 255 ahead
    DISCARD = 512  # one more, never read: pushing there saves a branch

cdef struct Find:  # a discovered cell; these are numbered from 1, in the order found
    int32_t cell     # in the padded copy; negated once it has been expanded toward the goal
    uint32_t parent
    uint32_t below   # the next find in its bucket

cdef struct Dial:
    uint8_t* costs  # padded with a rim; 0 for a wall or a discovered cell
    Find* finds
    uint32_t* tops  # of each bucket's stack
    uint32_t now    # the top of the current key's stack, kept apart so that it stays in a register
    uint32_t count, waiting
    int32_t least
    int64_t key


cdef inline Status bucket_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    cdef Grid padded = Grid(NULL, grid.rows + 2, grid.cols + 2)
    cdef uint32_t tops[BUCKETS + 1]
    cdef Dial dial = Dial(
        <uint8_t*>reserve(scratch, STATES, padded_count(grid)),
        <Find*>reserve(scratch, QUEUE, (<uint64_t>cell_count(grid) + 2) * sizeof(Find)),
        &tops[0], 0, 1, 0, <int32_t>least_cost(query), 0)
    if dial.costs == NULL or dial.finds == NULL:
        return NO_MEMORY
    if not pad_open_cells(grid, query.terrain.costs.bytes, dial.costs, scratch):
        return INTERRUPTED
    memset(tops, 0, sizeof(tops))

    cdef Point start = point_at(grid, query.sources.at[0]), goal = point_at(grid, query.goals.at[0])
    cdef int32_t width = padded.cols, first = padded_index(grid, start)
    cdef int32_t last = padded_index(grid, goal), last_cost = dial.costs[last]
    cdef double limit = max_total(query)
    cdef size_t expansions = 0
    if last_cost == 0 or dial.least == 0:  # another thread has just edited the map
        return NO_ROUTE
    dial.key = <int64_t>dial.least * (abs(start.row - goal.row) + abs(start.col - goal.col))
    dial.costs[first] = <uint8_t>dial.least  # which makes the start free
    find_cell(&dial, first, 1)
    while dial.costs[last]:
        if dial.waiting == 0 or dial.key > limit:
            return NO_ROUTE
        while not dial.now:
            dial.key += 1
            dial.now, tops[dial.key & (BUCKETS - 1)] = tops[dial.key & (BUCKETS - 1)], 0
        expand(&dial, width, Point(goal.row + 1, goal.col + 1))
        expansions += 1
        if should_stop_at(scratch, expansions):
            return INTERRUPTED
    route.distance = 0 if first == last else dial.key + last_cost - dial.least
    if route.distance > limit:
        return NO_ROUTE
    if not query.wants_path:
        return DONE
    return trace(dial.finds, dial.count - 1, last, &padded, scratch, route)


cdef inline inlined expand(Dial* dial, int32_t width, Point goal) noexcept nogil:
    cdef uint32_t number = dial.now
    cdef Find* find = &dial.finds[number]
    cdef int32_t sign = 1 if find.cell > 0 else -1, cell = sign * find.cell
    cdef int32_t row = cell // width, col = cell % width
    cdef int32_t drow = (row < goal.row) - (row > goal.row)
    cdef int32_t dcol = (col < goal.col) - (col > goal.col)
    dial.now = find.below
    find.cell = -cell
    cdef int later = (sign > 0) & (  # unless the cells behind it are gone already
        (dial.costs[cell - drow * width] | dial.costs[cell - dcol] != 0) | (drow * dcol == 0))
    push(dial, number, 2 * dial.least, later)
    dial.waiting += later - 1
    find_cell(dial, cell + sign * drow * width, number)
    find_cell(dial, cell + sign * dcol, number)
    if drow == 0 and sign < 0:  # level with the goal, both ways lead away
        find_cell(dial, cell + width, number)
        find_cell(dial, cell - width, number)
    if dcol == 0 and sign < 0:
        find_cell(dial, cell + 1, number)
        find_cell(dial, cell - 1, number)


cdef inline inlined find_cell(Dial* dial, int32_t cell, uint32_t parent) noexcept nogil:
    cdef int32_t cost = dial.costs[cell]
    dial.costs[cell] = 0
    dial.finds[dial.count].cell = cell
    dial.finds[dial.count].parent = parent
    if cost == dial.least:
        dial.finds[dial.count].below, dial.now = dial.now, dial.count
    else:
        push(dial, dial.count, cost - dial.least, cost != 0)
    dial.count += cost != 0
    dial.waiting += cost != 0


cdef inline inlined push(Dial* dial, uint32_t number, int32_t delay, bint wanted) noexcept nogil:
    cdef uint32_t bucket = (dial.key + delay) & (BUCKETS - 1) & -wanted | DISCARD * (1 - wanted)
    dial.finds[number].below = dial.tops[bucket]
    dial.tops[bucket] = number


cdef inline Status trace(
    const Find* finds, uint32_t number, int32_t last, const Grid* padded, Scratch* scratch,
    Route* route,
) noexcept nogil:
    """`last` is among the latest finds, up to `number`."""
    while finds[number].cell != last:
        number -= 1
    cdef uint32_t earlier = number
    cdef size_t place, length = 1
    cdef Point point
    while earlier != 1:
        earlier = finds[earlier].parent
        length += 1
    route.points = <Point*>reserve(scratch, POINTS, <uint64_t>length * sizeof(Point))
    if route.points == NULL:
        return NO_MEMORY
    route.length = length
    for place in range(length):
        point = point_at(padded, abs(finds[number].cell))
        route.points[length - 1 - place] = Point(point.row - 1, point.col - 1)
        number = finds[number].parent
        if should_stop_at(scratch, place):
            return INTERRUPTED
    return DONE
