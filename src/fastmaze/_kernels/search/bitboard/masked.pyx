# Bitboard search with a mask for each move: any moves to the eight cells around, in any order, with
# any corner rule, thin walls, one-way tiles and wrapping. It returns the answers of bfs.pyx.
#
# As in route.pyx, the search spreads from the goal, and the path takes the first move that gets
# closer. But with one-way moves, a few bits cannot tell how a neighbour's level compares. So each
# visit notes what it has claimed, and the walk looks its cells up in those notes.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.answer cimport Route, Tree, size_route
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Point, cell_count, point_at, tile_t,
)
from fastmaze._kernels.domain.moves cimport COMPASS, MoveTable
from fastmaze._kernels.domain.query cimport FLOW, PATH, Terrain, max_steps
from fastmaze._kernels.domain.tile cimport SIDE, Bits, column_of, columns_of, count_quarter
from fastmaze._kernels.search.bitboard.flood_fill cimport (
    FLOOD_AFTER, FLOOD_BUDGET, OPEN, flood_around,
)
from fastmaze._kernels.search.bitboard.masked_field cimport (
    Stamps, point_downhill, stamp, write_depths,
)
from fastmaze._kernels.search.bitboard.masked_levels cimport (
    VISITS_PER_REVIEW, MaskedLevels, MaskedTile, Queues, add_goal, begin_masked_levels,
    begin_next_masked_level, direction_of, estimate_at, has_place, has_run_out,
    is_masked_level_done, make_room, masked_tile, place_in_tile, tile_with, visit_masked,
)
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, should_stop, should_stop_at,
)
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    LEAST_SIDE = 8     # on a thinner grid, the tiles would be mostly ring
    LEAST_CELLS = 400  # BFS has crossed fewer before a few tiles are masked
    LEAST_CLAIM = 2    # cells a visit; with fewer, a search cell by cell is faster
    WIDE_CLAIM = 4     # with fewer, the goal is among corridors

cdef struct Claim:
    Bits cells
    int32_t level
    int32_t previous  # of the same tile, or -1

cdef struct Search:
    MaskedLevels levels
    int64_t level, last_level
    bint is_over
    size_t claimed  # cells; an estimate
    Claim* claims   # for a path; otherwise NULL
    size_t claim_count
    Stamps* stamps  # for a field, those of each tile; otherwise NULL
    bint has_overflowed  # a stamp


cdef bint suits_masks(const Query* query) noexcept nogil:
    """A field does not look out for a window's fringe."""
    cdef const Grid* grid = &query.terrain.grid
    cdef const MoveTable* table = query.terrain.table
    cdef int direction, present = 0
    cdef size_t move
    if (table.reach.on[LAYER] or min(grid.shape[ROW], grid.shape[COL]) < LEAST_SIDE
            or cell_count(grid) < LEAST_CELLS
            or (query.job == FLOW and query.window.margin < INFINITY)):
        return False
    for move in range(table.count):  # on a wrapped grid, two moves can be the same
        direction = direction_of(table.moves[move].offset)
        if direction < 0 or present >> direction & 1:
            return False
        present |= 1 << direction
    return True


cdef Status masked_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Point start = point_at(&query.terrain.grid, query.sources.at[0])
    cdef Point goal = point_at(&query.terrain.grid, query.goals.at[0])
    cdef Search search
    cdef Status status = begin_masked_levels(&search.levels, query, &start, context)
    if status != DONE:
        return status
    add_goal(&search.levels, goal)
    search.level, search.stamps = estimate_at(&search.levels, goal), NULL
    status = spread(&search, query, context)
    if status != DONE:
        return status
    if not has_reached_start(&search.levels):
        return OUT_OF_RANGE
    if not size_route(&answer.route, search.level, query, &context.arena):
        return NO_MEMORY
    return walk(&search, &answer.route, context) if query.job == PATH else DONE


cdef Status masked_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Search search
    cdef Status status = begin_masked_levels(&search.levels, query, NULL, context)
    if status != DONE:
        return status
    cdef uint64_t count = <uint64_t>search.levels.height * search.levels.width
    cdef size_t i
    search.level, search.stamps = 0, <Stamps*>allocate(&context.arena, count * sizeof(Stamps))
    if search.stamps == NULL:
        return NO_MEMORY
    for i in range(query.sources.count):
        add_goal(&search.levels, point_at(&query.terrain.grid, query.sources.at[i]))
        if should_stop_at(context, i):
            return INTERRUPTED
    status = spread(&search, query, context)
    if status == DONE and context.avx2:
        write_field_avx2(&search, &answer.tree, &status, context)
    elif status == DONE:
        write_field(&search, &answer.tree, &status, context, False)
    return status


cdef inline for_avx2 write_field_avx2(
    const Search* search, Tree* tree, Status* status, Context* context
) noexcept nogil:
    write_field(search, tree, status, context, True)


cdef inline inlined write_field(
    const Search* search, Tree* tree, Status* status, Context* context, bint avx2
) noexcept nogil:
    """A tile's next steps need the distances of the tiles around it, so they come second."""
    cdef const Terrain* terrain = &search.levels.terrain
    cdef const MaskedTile* tile
    cdef tile_t i
    cdef int are_depths_done
    for are_depths_done in range(2):
        for i in range(search.levels.height * search.levels.width):
            tile = masked_tile(&search.levels, i)
            if tile != NULL and are_depths_done:
                point_downhill(terrain, tile, tree, avx2)
            elif tile != NULL:
                write_depths(tile, search.stamps + i, terrain.grid.shape[COL], tree.depths)
            if should_stop(context, SIDE * SIDE):
                status[0] = INTERRUPTED
                return


cdef Status spread(Search* search, const Query* query, Context* context) noexcept nogil:
    cdef Block* claims = new_block(&context.arena, 0)
    cdef size_t visits = 0
    search.last_level, search.claims = max_steps(query), NULL
    search.is_over = search.level > search.last_level or has_run_out(&search.levels.queues)
    search.claimed = search.claim_count = 0
    search.has_overflowed = False
    while not search.is_over:
        if search.claimed < LEAST_CLAIM * visits or visits > INT32_MAX - VISITS_PER_REVIEW:
            return GAVE_UP
        if visits == FLOOD_AFTER and is_start_the_narrow_end(search, query, context):
            return GAVE_UP
        visits += VISITS_PER_REVIEW
        make_room(&search.levels.queues)
        if query.job == PATH:
            search.claims = <Claim*>grow(claims, <uint64_t>visits * sizeof(Claim))
            if search.claims == NULL:
                return NO_MEMORY
        if context.avx2:
            advance_avx2(search)
        else:
            advance(search)
        if should_stop(context, 32 * VISITS_PER_REVIEW):
            return INTERRUPTED
    return GAVE_UP if search.has_overflowed else DONE


cdef inline bint is_start_the_narrow_end(
    const Search* search, const Query* query, Context* context
) noexcept nogil:
    """Then a search from there has less to cover."""
    if not search.levels.is_guided or search.claimed < WIDE_CLAIM * FLOOD_AFTER:
        return False
    return flood_around(
        query, query.sources.at[0], query.goals.at[0], FLOOD_BUDGET, context) != OPEN


cdef inline for_avx2 advance_avx2(Search* search) noexcept nogil:
    advance(search)


cdef inline inlined advance(Search* search) noexcept nogil:
    if not search.levels.is_guided:  # a loop compiled for each
        visit_some(search, False, True)
    elif search.levels.has_diagonals:
        visit_some(search, True, True)
    else:
        visit_some(search, True, False)


cdef inline inlined visit_some(Search* search, bint is_guided, bint has_diagonals) noexcept nogil:
    cdef MaskedLevels* levels = &search.levels
    cdef Queues queues = levels.queues  # a copy, which can stay in registers
    cdef MaskedTile* tile
    cdef Claim* claim
    cdef Bits cells
    cdef int _visit
    for _visit in range(<int>VISITS_PER_REVIEW):
        tile = queues.head[0]
        queues.head += 1
        visit_masked(levels, &queues, tile, is_guided, has_diagonals, &cells)
        search.claimed += 3 * count_quarter(cells, 1)  # four of its fourteen inner columns
        if not is_guided:
            stamp(tile, columns_of(cells), search.level, search.stamps + (tile - levels.tiles),
                  &search.has_overflowed)
        elif search.claims != NULL:
            claim = search.claims + search.claim_count
            claim.cells, claim.level, claim.previous = cells, <int32_t>search.level, tile.note
            tile.note = <int32_t>search.claim_count
            search.claim_count += 1
        while is_masked_level_done(&queues):
            search.is_over = (search.level == search.last_level or has_run_out(&queues)
                              or (is_guided and has_reached_start(levels)))
            if search.is_over:
                return
            search.level += 1
            begin_next_masked_level(&queues)
    levels.queues = queues


cdef inline bint has_reached_start(const MaskedLevels* levels) noexcept nogil:
    cdef const MaskedTile* tile = masked_tile(levels, tile_with(levels, levels.estimate.start))
    return tile != NULL and not has_place(&tile.unclaimed, place_in_tile(levels.estimate.start))


cdef inline Status walk(Search* search, Route* route, Context* context) noexcept nogil:
    cdef const Grid* grid = &search.levels.terrain.grid
    cdef Point there, here = search.levels.estimate.start
    cdef size_t i, move
    cdef int direction
    for i in range(route.length - 1):
        route.cells[i] = here.row * grid.shape[COL] + here.col
        for move in range(search.levels.terrain.table.count):
            direction = search.levels.directions[move]
            there = Point(round_edge(here.row + COMPASS[direction][0], grid.shape[ROW]),
                          round_edge(here.col + COMPASS[direction][1], grid.shape[COL]))
            if gets_closer(search, direction, there, route.length - 2 - i):
                here = there
                break
        if should_stop_at(context, i):
            return INTERRUPTED
    route.cells[route.length - 1] = here.row * grid.shape[COL] + here.col
    return DONE


cdef inline int32_t round_edge(int32_t place, int32_t size) noexcept nogil:
    """Where the grid does not wrap, the masks forbid that move."""
    return size - 1 if place < 0 else 0 if place == size else place


cdef inline bint gets_closer(
    Search* search, int direction, Point there, int64_t distance
) noexcept nogil:
    """Whether that move may enter the cell, and the cell is at that distance from the goal. If so,
    the search's level goes down to the cell's."""
    cdef MaskedTile* tile = masked_tile(&search.levels, tile_with(&search.levels, there))
    cdef Point place = place_in_tile(there)
    if tile == NULL or not (
            column_of(&tile.entering[direction], place.col) & ~column_of(&tile.unclaimed, place.col)
            & 1 << place.row):
        return False
    cdef int64_t level = distance + estimate_at(&search.levels, there)
    cdef const Claim* claim
    cdef int32_t link = tile.note
    while link >= 0 and search.claims[link].level >= level:
        claim = search.claims + link
        if (claim.level == level) & has_place(&claim.cells, place):
            search.level = level
            return True
        link = claim.previous
        if claim.level > search.level:  # no later step needs it
            tile.note = link
    return False
