# Spreads back from a goal toward one agent in order of detour (Hadlock's algorithm), as
# search/bitboard/route.pyx does. A cell's level is its distance from the goal plus its `estimate`
# to the agent. So spreading toward the agent stays in a level, spreading across costs one, and
# spreading away costs two. With only straight moves nothing is across, and two count as one level.
# On a wrapped graph every move costs one, which is plain breadth-first search.
#
# A cell is offered to its neighbours in the level that they would get from it. If a neighbour is in
# no earlier level, its move to that cell leads closer.

from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.ring cimport ring_length_for, ring_pop, ring_push
from fastmaze._kernels.mapf.patches cimport (
    DIRECTIONS, DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT, STRAIGHTS, UP, UP_LEFT, UP_RIGHT, Lane,
    Patch, Progress, beyond, bit_of, bits_along, inside, lanes_of, patch_at, patch_of, reverse,
    shift,
)
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef enum:
    # The estimate is the Manhattan distance along two axes: the first two for straight moves. With
    # diagonals it is max(rows, cols), which is half of that distance along the other two.
    ROWS, COLS, SUMS, DIFFERENCES, AXES
    FAR = 18  # from a patch's corner along an axis; beyond that, all its cells are on one side

cdef uint64_t below[AXES][2 * FAR + 1]  # at FAR + n: the cells of a patch with a coordinate < n


cdef inline int64_t along(int axis, int64_t row, int64_t col) noexcept nogil:
    if axis in (ROWS, COLS):
        return row if axis == ROWS else col
    return row + col if axis == SUMS else row - col


cdef void fill_below() noexcept:
    cdef int axis, limit, row, col
    for axis in range(AXES):
        for row in range(8):
            for col in range(8):
                for limit in range(along(axis, row, col) + 1, FAR + 1):
                    below[axis][FAR + limit] |= bit_of(Point(row, col))


fill_below()


cdef bint begin_search(
    Spread* search, const Graph* graph, Point goal, Point aim, Context* context
) noexcept nogil:
    cdef size_t length = ring_length_for(graph.patch_count + 1)
    cdef int32_t* slots = <int32_t*>allocate(&context.arena, 3 * <uint64_t>length * sizeof(int32_t))
    if slots == NULL:
        return False
    search.patches, search.aim, search.is_aimed = graph.patches, aim, not graph.wraps
    search.queue = Ring(slots=slots, mask=length - 1, head=0, tail=0)
    search.active, search.reached = slots + length, slots + 2 * length
    search.active_count = search.reached_count = search.visits = 0
    cdef int32_t number = patch_at(&graph.terrain.grid, goal)
    seed(search, number, patch_of(graph.patches, number), bit_of(goal))
    return True


cdef void end_search(Spread* search) noexcept nogil:
    cdef int32_t number
    while search.queue.head != search.queue.tail:
        clear_patch(search.patches, ring_pop(&search.queue))
    for number in search.reached[:search.reached_count]:
        clear_patch(search.patches, number)


cdef inline void clear_patch(Patches patches, int32_t number) noexcept nogil:
    cdef Patch* patch = patch_of(patches, number)
    cdef int direction
    patch.progress = Progress(seeds=0, seen=0, before=0, latest=0)
    for direction in range(patches.directions):
        lanes_of(patch)[direction].closer = 0


cdef Status run_level(Spread* search, Context* context) noexcept nogil:
    cdef Spread copy = search[0]  # which the compiler can keep in registers
    cdef Status status = DONE
    if search.patches.directions == STRAIGHTS:
        spread(&copy, Patches(search.patches.data, STRAIGHTS), context, &status)
    else:
        spread(&copy, Patches(search.patches.data, DIRECTIONS), context, &status)
    search[0] = copy
    return status


cdef inline inlined spread(
    Spread* search, Patches patches, Context* context, Status* status
) noexcept nogil:
    cdef size_t kept = 0
    cdef int32_t number
    for number in search.active[:search.active_count]:
        offer_earlier_levels(search, patches, number)
        search.active[kept] = number
        kept += patch_of(patches, number).progress.latest != 0
    search.active_count = kept
    while search.queue.head != search.queue.tail:
        visit(search, patches, ring_pop(&search.queue))
        if should_stop(context, 32):
            status[0] = INTERRUPTED
            return


cdef inline const uint64_t* from_aim(Point aim, const Patch* patch, int axis) noexcept nogil:
    """At n, from -2 to 2: the cells of the patch whose coordinate, less the aim's, is below n."""
    cdef int64_t limit = along(axis, aim.row - patch.corner.row, aim.col - patch.corner.col)
    return below[axis] + FAR + min(max(limit, 2 - FAR), FAR - 2)


cdef inline inlined find_toward(
    Point aim, Patches patches, const Patch* patch, uint64_t* cells
) noexcept nogil:
    """For each direction, the cells from which a step lowers the estimate."""
    cdef const uint64_t* u = from_aim(aim, patch, ROWS if patches.directions == STRAIGHTS else SUMS)
    cdef const uint64_t* v = from_aim(
        aim, patch, COLS if patches.directions == STRAIGHTS else DIFFERENCES)
    if patches.directions == STRAIGHTS:
        cells[RIGHT], cells[DOWN], cells[LEFT], cells[UP] = v[0], u[0], ~v[1], ~u[1]
        return
    cells[RIGHT], cells[DOWN] = u[0] & ~v[1], u[0] & v[0]
    cells[LEFT], cells[UP] = ~u[1] & v[0], ~u[1] & ~v[1]
    cells[DOWN_RIGHT], cells[DOWN_LEFT] = (u - 1)[0], (v - 1)[0]
    cells[UP_LEFT], cells[UP_RIGHT] = ~u[2], ~v[2]


cdef inline inlined find_away(Point aim, const Patch* patch, uint64_t* cells) noexcept nogil:
    """For each of the eight directions, the cells from which a step raises the estimate."""
    cdef const uint64_t* u = from_aim(aim, patch, SUMS)
    cdef const uint64_t* v = from_aim(aim, patch, DIFFERENCES)
    cells[RIGHT], cells[DOWN] = ~u[0] & v[1], ~u[0] & ~v[0]
    cells[LEFT], cells[UP] = u[1] & ~v[0], u[1] & v[1]
    cells[DOWN_RIGHT], cells[DOWN_LEFT], cells[UP_LEFT], cells[UP_RIGHT] = ~u[0], ~v[0], u[1], v[1]


cdef inline inlined offer_earlier_levels(
    Spread* search, Patches patches, int32_t number
) noexcept nogil:
    """The last level is offered across, and the one before it away."""
    cdef Patch* patch = patch_of(patches, number)
    cdef uint64_t cells = patch.progress.seen & ~patch.progress.before, offered = 0
    cdef uint64_t away[DIRECTIONS]
    cdef uint64_t sources[DIRECTIONS]
    cdef int direction
    for direction in range(patches.directions):
        sources[direction] = cells
    if patches.directions == DIRECTIONS and search.is_aimed:
        find_away(search.aim, patch, away)
        for direction in range(DIRECTIONS):
            sources[direction] = cells & ~away[direction] | patch.progress.latest & away[direction]
        patch.progress.latest = cells
    cdef uint64_t unseen = ~patch.progress.seen
    patch.progress.before = patch.progress.seen
    for direction in range(patches.directions):
        offered |= note(patch, inside(sources[direction], direction) & unseen, direction)
    seed(search, number, patch, offered)
    offer_around(search, patches, number, sources, True)


cdef inline inlined visit(Spread* search, Patches patches, int32_t number) noexcept nogil:
    """Spread the seeds toward the aim."""
    cdef Patch* patch = patch_of(patches, number)
    cdef Progress progress = patch.progress
    cdef uint64_t cells = progress.seeds
    cdef uint64_t toward[DIRECTIONS]
    cdef uint64_t free[DIRECTIONS]
    cdef int direction
    search.active[search.active_count] = search.reached[search.reached_count] = number
    search.active_count += (progress.seen == progress.before) & (progress.latest == 0)
    search.reached_count += progress.seen == 0
    search.visits += 1
    patch.progress.seeds = 0
    if not search.is_aimed:
        patch.progress.seen |= cells
        return
    find_toward(search.aim, patches, patch, toward)
    for direction in range(patches.directions):
        free[direction] = (inside(toward[direction], direction) & ~progress.before
                           & lanes_of(patch)[reverse(direction)].leaving)
    cells = flood(patches, cells, free)
    patch.progress.seen |= cells
    for direction in range(patches.directions):
        toward[direction] &= cells
        lanes_of(patch)[reverse(direction)].closer |= (
            shift(cells, bits_along(direction)) & free[direction])
    offer_around(search, patches, number, toward, False)


cdef inline uint64_t flood(Patches patches, uint64_t cells, const uint64_t* free) noexcept nogil:
    """With all that a chain of steps leads to, each onto a cell that is `free` in its direction."""
    cdef uint64_t more
    cdef int direction
    while True:
        more = cells
        for direction in range(patches.directions):
            more |= shift(cells, bits_along(direction)) & free[direction]
        if more == cells:
            return cells
        cells = more
        if patches.directions == STRAIGHTS:  # a chain may be twice as long as with diagonals
            cells = slide(cells, free, RIGHT) | slide(cells, free, LEFT)
            cells = slide(cells, free, DOWN) | slide(cells, free, UP)


cdef inline uint64_t slide(uint64_t cells, const uint64_t* free, int direction) noexcept nogil:
    """Along whole lines of free cells, in strides of 1, 2 and 4 (Kogge-Stone)."""
    cdef uint64_t enterable = free[direction]
    cdef int bits = bits_along(direction)
    cells |= enterable & shift(cells, bits)
    enterable &= shift(enterable, bits)
    cells |= enterable & shift(cells, 2 * bits)
    enterable &= shift(enterable, 2 * bits)
    return cells | enterable & shift(cells, 4 * bits)


cdef inline uint64_t note(Patch* patch, uint64_t cells, int direction) noexcept nogil:
    """Those of `cells` that can step back against `direction`. That move leads closer."""
    cdef Lane* lane = lanes_of(patch) + reverse(direction)
    cells &= lane.leaving
    lane.closer |= cells
    return cells


cdef inline inlined offer_around(
    Spread* search, Patches patches, int32_t number, const uint64_t* sources, bint is_new_level
) noexcept nogil:
    """Offer the `sources` of each direction to the cells of other patches that lie that way."""
    offer_beside(search, patches, number, sources, is_new_level, 0, 1)
    offer_beside(search, patches, number, sources, is_new_level, 1, 0)
    offer_beside(search, patches, number, sources, is_new_level, 0, -1)
    offer_beside(search, patches, number, sources, is_new_level, -1, 0)
    if patches.directions == DIRECTIONS:
        offer_beside(search, patches, number, sources, is_new_level, 1, 1)
        offer_beside(search, patches, number, sources, is_new_level, 1, -1)
        offer_beside(search, patches, number, sources, is_new_level, -1, -1)
        offer_beside(search, patches, number, sources, is_new_level, -1, 1)


cdef inline inlined offer_beside(
    Spread* search, Patches patches, int32_t number, const uint64_t* sources, bint is_new_level,
    int down, int right,
) noexcept nogil:
    cdef const Patch* patch = patch_of(patches, number)
    cdef uint64_t cells[DIRECTIONS]
    cdef uint64_t entering = 0, offered = 0
    cdef int direction
    for direction in range(patches.directions):
        cells[direction] = beyond(patch, sources[direction], direction, down, right)
        entering |= cells[direction]
    if entering == 0:
        return
    cdef int32_t other = number
    if down:
        other += patch.beside[DOWN if down > 0 else UP] - number
    if right:
        other += patch.beside[RIGHT if right > 0 else LEFT] - number
    cdef Patch* target = patch_of(patches, other)
    cdef uint64_t earlier = target.progress.seen if is_new_level else target.progress.before
    for direction in range(patches.directions):
        offered |= note(target, cells[direction] & ~earlier, direction)
    seed(search, other, target, offered & ~target.progress.seen)


cdef inline void seed(Spread* search, int32_t number, Patch* patch, uint64_t cells) noexcept nogil:
    cdef bint was_queued = patch.progress.seeds != 0
    patch.progress.seeds |= cells
    ring_push(&search.queue, number)
    search.queue.tail -= was_queued | (cells == 0)  # a branch would be unpredictable
