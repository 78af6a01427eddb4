# Spreads back from a goal toward one agent in order of detour (Hadlock's algorithm), as
# search/bitboard/route.pyx does: a move that leads away from the agent stays in its level, and any
# other costs one. Once a level is finished, all shortest paths from its cells are known. On a
# wrapped graph every move costs one, which is plain breadth-first search.

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.ring cimport ring_length_for, ring_pop
from fastmaze._kernels.mapf.patches cimport (
    BOTTOM_ROW, DOWN, LEFT, MOVES, RIGHT, TOP_ROW, UP, behind, behind_edge, reverse, slide,
)
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef bint begin_search(
    Spread* search, const Graph* graph, Point aim, Context* context
) noexcept nogil:
    cdef size_t length = ring_length_for(graph.patch_count + 1)
    cdef int32_t* slots = <int32_t*>allocate(&context.arena, 12 * <uint64_t>length)
    if slots == NULL:
        return False
    search.patches, search.progress = graph.patches, graph.progress
    search.aim, search.is_aimed = aim, not graph.wraps
    search.queue = Ring(slots, length - 1, 0, 0)
    search.level, search.reached = slots + length, slots + 2 * length
    search.reached_count = search.visits = 0
    return True


cdef inline void seed_beside(
    Spread* search, int32_t number, uint64_t cells, int move
) noexcept nogil:
    """The cells of the next patch from which `move` leads to these."""
    cdef int32_t other = search.patches[number].beside[reverse(move)]
    cdef const Patch* patch = search.patches + other
    seed_patch(search, other, behind_edge(patch, cells, move) & patch.leaving[move])


cdef Status run_level(Spread* search, Context* context) noexcept nogil:
    cdef int32_t number
    search.level_count = 0
    while not is_exhausted(search):
        visit(search, ring_pop(&search.queue))
        if should_stop(context, 32):
            return INTERRUPTED
    for number in search.level[:search.level_count]:
        finish(search, number)
    for number in search.level[:search.level_count]:
        search.progress[number].before = search.progress[number].seen
    return DONE


cdef inline void find_outward(const Spread* search, int32_t number, uint64_t* cells) noexcept nogil:
    """For each move, the cells of the patch from which it leads away from the aim."""
    cdef Point corner = search.patches[number].corner
    cdef int32_t row = search.aim.row - corner.row, col = search.aim.col - corner.col
    cdef uint64_t every = -<uint64_t>search.is_aimed
    cells[RIGHT], cells[LEFT] = every & ~first_cols(col), every & first_cols(col + 1)
    cells[DOWN], cells[UP] = every & ~first_rows(row), every & first_rows(row + 1)


cdef inline uint64_t first_cols(int32_t count) noexcept nogil:
    cdef int half = 4 * min(max(count, 0), 8)  # C cannot shift by 64 at once
    return (<uint64_t>1 << half << half) - 1


cdef inline uint64_t first_rows(int32_t count) noexcept nogil:
    return (TOP_ROW << min(max(count, 0), 8)) - TOP_ROW


cdef inline void visit(Spread* search, int32_t number) noexcept nogil:
    cdef const Patch* patch = search.patches + number
    cdef Progress* progress = search.progress + number
    cdef uint64_t free[MOVES]
    cdef int move
    find_outward(search, number, free)
    for move in range(MOVES):
        free[move] &= patch.leaving[move] & ~progress.seen
    cdef uint64_t cells = flood_back(progress.seeds, free)
    search.level[search.level_count] = search.reached[search.reached_count] = number
    search.level_count += progress.seen == progress.before
    search.reached_count += progress.seen == 0
    search.visits += 1
    progress.seeds, progress.seen = 0, progress.seen | cells
    if search.is_aimed:
        seed_beside(search, number, cells * (search.aim.col < patch.corner.col), RIGHT)
        seed_beside(search, number, cells * (search.aim.row < patch.corner.row), DOWN)
        seed_beside(search, number, cells * (search.aim.col - 8 >= patch.corner.col), LEFT)
        seed_beside(search, number, cells * (search.aim.row - 8 >= patch.corner.row), UP)


cdef inline uint64_t flood_back(uint64_t cells, const uint64_t* free) noexcept nogil:
    """With all from which a chain of `free` moves leads to them."""
    while ~cells & (behind(cells, RIGHT) & free[RIGHT] | behind(cells, DOWN) & free[DOWN]
                    | behind(cells, LEFT) & free[LEFT] | behind(cells, UP) & free[UP]):
        cells = slide(cells, free[RIGHT], -8) | slide(cells, free[LEFT], 8)
        cells = slide(cells, free[DOWN] & ~BOTTOM_ROW, -1) | slide(cells, free[UP] & ~TOP_ROW, 1)
    return cells


cdef inline void finish(Spread* search, int32_t number) noexcept nogil:
    """A move leads closer if it lands in an earlier level, or is outward and lands in this one."""
    cdef const Patch* patch = search.patches + number
    cdef Progress* progress = search.progress + number
    cdef const Progress* other
    cdef uint64_t outward[MOVES]
    cdef uint64_t to_seen, to_earlier, inside = 0, cells = progress.seen & ~progress.before
    cdef int move
    find_outward(search, number, outward)
    for move in range(MOVES):
        other = search.progress + patch.beside[move]
        to_seen = behind(progress.seen, move) | behind_edge(patch, other.seen, move)
        to_earlier = behind(progress.before, move) | behind_edge(patch, other.before, move)
        progress.closer[move] |= (
            cells & patch.leaving[move] & (to_earlier | to_seen & outward[move]))
        inside |= behind(cells, move) & patch.leaving[move]
    seed_patch(search, number, inside)
    for move in range(MOVES):
        seed_beside(search, number, cells, move)
