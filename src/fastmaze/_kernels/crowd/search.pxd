# Spreads back from a goal toward one agent, in levels, as tiles/search.pxd does: a move that leads
# away from the agent stays in its level, and any other costs one. So level n holds the routes with
# a detour of 2n, and once a level is finished, all shortest paths from its cells are known.
# On a wrapped floor every move costs one, which is plain breadth-first search.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.crowd.floor cimport Floor
from fastmaze._kernels.crowd.patches cimport (
    DOWN, LEFT, MOVES, RIGHT, UP, Patch, Progress, behind, behind_edge, reverse,
)
from fastmaze._kernels.model.grid cimport Point
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.ring cimport Ring, ring_length_for, ring_pop, ring_push
from fastmaze._kernels.support.scratch cimport QUEUE, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status
from fastmaze._kernels.crowd.bits cimport BOTTOM_ROW, TOP_ROW, slide


cdef struct Search:
    const Patch* patches
    Progress* progress
    Point aim
    bint is_aimed
    Ring queue
    int32_t* level    # the patches that this level has reached
    int32_t* reached  # and that any has
    size_t level_count, reached_count, visits


cdef inline bint begin_search(
    Search* search, const Floor* floor, Point aim, Scratch* scratch
) noexcept nogil:
    """False if memory ran out."""
    cdef size_t length = ring_length_for(floor.patch_count + 1)
    cdef int32_t* slots = <int32_t*>reserve(scratch, QUEUE, 12 * <uint64_t>length)
    if slots == NULL:
        return False
    search.patches, search.progress = floor.patches, floor.progress
    search.aim, search.is_aimed = aim, not floor.wraps
    search.queue = Ring(slots, length - 1, 0, 0)
    search.level, search.reached = slots + length, slots + 2 * length
    search.reached_count = search.visits = 0
    return True


cdef inline bint is_exhausted(const Search* search) noexcept nogil:
    return search.queue.head == search.queue.tail


cdef inline void seed(Search* search, int32_t place, uint64_t cells) noexcept nogil:
    cdef Progress* progress = search.progress + place
    cdef bint was_queued = progress.seeds != 0
    progress.seeds |= cells & ~progress.seen
    ring_push(&search.queue, place)
    search.queue.tail -= was_queued | (progress.seeds == 0)  # a branch would be unpredictable


cdef inline void seed_beside(
    Search* search, int32_t place, uint64_t cells, int move
) noexcept nogil:
    """The cells of the next patch from which `move` leads to these."""
    cdef int32_t other = search.patches[place].beside[reverse(move)]
    cdef const Patch* patch = search.patches + other
    seed(search, other, behind_edge(patch, cells, move) & patch.leaving[move])


cdef inline Status run_level(Search* search, Scratch* scratch) noexcept nogil:
    """Spread the seeds, note the `closer` moves of all that they reach, and seed the next level."""
    cdef int32_t place
    search.level_count = 0
    while not is_exhausted(search):
        visit(search, ring_pop(&search.queue))
        if should_stop(scratch, 32):
            return INTERRUPTED
    for place in search.level[:search.level_count]:
        finish(search, place)
    for place in search.level[:search.level_count]:
        search.progress[place].before = search.progress[place].seen
    return DONE


cdef inline void find_outward(const Search* search, int32_t place, uint64_t* cells) noexcept nogil:
    """For each move, the cells of the patch from which it leads away from the aim."""
    cdef Point corner = search.patches[place].corner
    cdef int32_t row = search.aim.row - corner.row, col = search.aim.col - corner.col
    cdef uint64_t every = -<uint64_t>search.is_aimed
    cells[RIGHT], cells[LEFT] = every & ~first_cols(col), every & first_cols(col + 1)
    cells[DOWN], cells[UP] = every & ~first_rows(row), every & first_rows(row + 1)


cdef inline uint64_t first_cols(int32_t count) noexcept nogil:
    cdef int half = 4 * min(max(count, 0), 8)  # C cannot shift by 64 at once
    return (<uint64_t>1 << half << half) - 1


cdef inline uint64_t first_rows(int32_t count) noexcept nogil:
    return (TOP_ROW << min(max(count, 0), 8)) - TOP_ROW


cdef inline void visit(Search* search, int32_t place) noexcept nogil:
    cdef const Patch* patch = search.patches + place
    cdef Progress* progress = search.progress + place
    cdef uint64_t free[MOVES]
    cdef int move
    find_outward(search, place, free)
    for move in range(MOVES):
        free[move] &= patch.leaving[move] & ~progress.seen
    cdef uint64_t cells = flood_back(progress.seeds, free)
    search.level[search.level_count] = search.reached[search.reached_count] = place
    search.level_count += progress.seen == progress.before
    search.reached_count += progress.seen == 0
    search.visits += 1
    progress.seeds, progress.seen = 0, progress.seen | cells
    if search.is_aimed:
        seed_beside(search, place, cells * (search.aim.col < patch.corner.col), RIGHT)
        seed_beside(search, place, cells * (search.aim.row < patch.corner.row), DOWN)
        seed_beside(search, place, cells * (search.aim.col - 8 >= patch.corner.col), LEFT)
        seed_beside(search, place, cells * (search.aim.row - 8 >= patch.corner.row), UP)


cdef inline uint64_t flood_back(uint64_t cells, const uint64_t* free) noexcept nogil:
    """With all from which a chain of `free` moves leads to them."""
    while ~cells & (behind(cells, RIGHT) & free[RIGHT] | behind(cells, DOWN) & free[DOWN]
                    | behind(cells, LEFT) & free[LEFT] | behind(cells, UP) & free[UP]):
        cells = slide(cells, free[RIGHT], -8) | slide(cells, free[LEFT], 8)
        cells = slide(cells, free[DOWN] & ~BOTTOM_ROW, -1) | slide(cells, free[UP] & ~TOP_ROW, 1)
    return cells


cdef inline void finish(Search* search, int32_t place) noexcept nogil:
    """A move leads closer if it lands in an earlier level, or is outward and lands in this one."""
    cdef const Patch* patch = search.patches + place
    cdef Progress* progress = search.progress + place
    cdef const Progress* other
    cdef uint64_t outward[MOVES]
    cdef uint64_t to_seen, to_earlier, inside = 0, cells = progress.seen & ~progress.before
    cdef int move
    find_outward(search, place, outward)
    for move in range(MOVES):
        other = search.progress + patch.beside[move]
        to_seen = behind(progress.seen, move) | behind_edge(patch, other.seen, move)
        to_earlier = behind(progress.before, move) | behind_edge(patch, other.before, move)
        progress.closer[move] |= (
            cells & patch.leaving[move] & (to_earlier | to_seen & outward[move]))
        inside |= behind(cells, move) & patch.leaving[move]
    seed(search, place, inside)
    for move in range(MOVES):
        seed_beside(search, place, cells, move)
