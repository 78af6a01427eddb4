# Bitboard search with a mask for each move: any moves to the eight cells around, in any order, with
# any corner rule, thin walls, one-way tiles and wrapping. It returns the answers of bfs.pyx.
#
# As in route.pyx, the search spreads from the goal, and the path takes the first move that gets
# closer. But with one-way moves, a few bits cannot tell how a neighbour's level compares. So each
# visit notes what it has claimed, and the walk looks its cells up in those notes.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy, memset

from fastmaze._kernels.containers.arena cimport Block, grow, new_block
from fastmaze._kernels.domain.answer cimport Route, Tree, size_route
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Point, Vector, cell_count, cell_t, point_at, tile_t,
)
from fastmaze._kernels.domain.move_masks cimport (
    MOST_MASKS, Span, Spans, read_move_masks, spans_of,
)
from fastmaze._kernels.domain.moves cimport COMPASS, MoveTable
from fastmaze._kernels.domain.query cimport FLOW, PATH, Terrain, max_steps
from fastmaze._kernels.domain.tile cimport (
    SIDE, Bits, Columns, both, column_of, columns_of, count_quarter, shift_rows,
)
from fastmaze._kernels.search.bitboard.flood_fill cimport (
    FLOOD_AFTER, FLOOD_BUDGET, OPEN, flood_around,
)
from fastmaze._kernels.search.bitboard.masked_levels cimport (
    VISITS_PER_REVIEW, MaskedLevels, MaskedTile, Queues, add_goal, begin_masked_levels,
    begin_next_masked_level, direction_of, estimate_at, has_place, has_run_out, inner_cells,
    is_masked_level_done, make_room, masked_tile, place_in_tile, tile_with, visit_masked,
)
from fastmaze._kernels.support.bits cimport inlined, lowest_bit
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

cdef struct TileDepths:  # a tile's cells, with a spare column on each side for whole vectors
    int32_t depths[SIDE][SIDE + 2]
    cell_t rows[SIDE]      # the first cell of each
    cell_t cols[SIDE + 2]  # what each adds to that

cdef struct Search:
    MaskedLevels levels
    int64_t level, last_level
    bint is_over
    size_t claimed  # cells; an estimate
    Claim* claims   # for a path; otherwise NULL
    size_t claim_count
    int32_t* depths  # for a field; otherwise NULL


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
    search.level, search.depths = estimate_at(&search.levels, goal), NULL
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
    cdef const MaskedTile* tile
    cdef size_t i
    cdef Status status = begin_masked_levels(&search.levels, query, NULL, context)
    if status != DONE:
        return status
    for i in range(query.sources.count):
        add_goal(&search.levels, point_at(&query.terrain.grid, query.sources.at[i]))
        if should_stop_at(context, i):
            return INTERRUPTED
    search.level, search.depths = 0, answer.tree.depths
    status = spread(&search, query, context)
    if status != DONE:
        return status
    for i in range(<size_t>search.levels.height * search.levels.width):
        tile = masked_tile(&search.levels, <tile_t>i)
        if tile != NULL and context.avx2:
            point_downhill_avx2(&search.levels.terrain, tile, &answer.tree)
        elif tile != NULL:
            point_downhill(&search.levels.terrain, tile, &answer.tree, False)
        if should_stop(context, SIDE * SIDE):
            return INTERRUPTED
    return DONE


cdef Status spread(Search* search, const Query* query, Context* context) noexcept nogil:
    cdef Block* claims = new_block(&context.arena, 0)
    cdef size_t visits = 0
    search.last_level, search.claims = max_steps(query), NULL
    search.is_over = search.level > search.last_level or has_run_out(&search.levels.queues)
    search.claimed = search.claim_count = 0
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
    return DONE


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
            write_depths(search, tile.first, columns_of(both(cells, inner_cells(tile))))
        elif search.claims != NULL:
            claim = search.claims + search.claim_count
            claim.cells, claim.level, claim.previous = cells, <int32_t>search.level, tile.last_claim
            tile.last_claim = <int32_t>search.claim_count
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
    cdef int32_t link = tile.last_claim
    while link >= 0 and search.claims[link].level >= level:
        claim = search.claims + link
        if (claim.level == level) & has_place(&claim.cells, place):
            search.level = level
            return True
        link = claim.previous
        if claim.level > search.level:  # no later step needs it
            tile.last_claim = link
    return False


cdef inline inlined write_depths(Search* search, Point first, Columns cells) noexcept nogil:
    cdef Py_ssize_t cols = search.levels.terrain.grid.shape[COL]
    cdef Py_ssize_t corner = (first.row - 1) * cols + first.col - 1
    cdef int32_t col, bit, depth = <int32_t>search.level
    cdef uint64_t bits
    for col in range(0, <int32_t>SIDE, 4):
        bits = (cells.at[col] | <uint64_t>cells.at[col + 1] << 16
                | <uint64_t>cells.at[col + 2] << 32 | <uint64_t>cells.at[col + 3] << 48)
        while bits:
            bit, bits = lowest_bit(bits), bits & bits - 1
            search.depths[corner + (bit & 15) * cols + col + (bit >> 4)] = depth


cdef inline for_avx2 point_downhill_avx2(
    const Terrain* terrain, const MaskedTile* tile, Tree* tree
) noexcept nogil:
    point_downhill(terrain, tile, tree, True)


cdef inline inlined point_downhill(
    const Terrain* terrain, const MaskedTile* tile, Tree* tree, bint avx2
) noexcept nogil:
    """Give each reached cell of the tile the first move that gets closer."""
    cdef Point first = tile.first
    cdef TileDepths around
    cdef Bits leaving[MOST_MASKS]
    cdef cell_t chosen[SIDE]
    cdef Vector offset
    cdef Py_ssize_t row, col
    cdef size_t move
    read_move_masks(terrain, first, leaving, avx2)
    read_depths(terrain, first, tree.depths, &around)
    for row in range(1, tile.rows + 1):
        for col in range(<Py_ssize_t>SIDE):
            chosen[col] = around.rows[row] + around.cols[col + 1]
            chosen[col] |= around.depths[row][col + 1] >> 31  # -1 if it is unreached
        for move in reversed(range(terrain.table.count)):
            offset = terrain.table.moves[move].offset
            choose_if_closer(
                chosen, columns_of(shift_rows(leaving[move], -<int>row)), &around.depths[row][1],
                &around.depths[row + offset.on[ROW]][1 + offset.on[COL]],
                around.rows[row + offset.on[ROW]], &around.cols[1 + offset.on[COL]])
        memcpy(tree.parent + around.rows[row] + first.col, &chosen[1], tile.cols * sizeof(cell_t))


cdef inline inlined choose_if_closer(
    cell_t* chosen, Columns allowed, const int32_t* here, const int32_t* there, cell_t row_start,
    const cell_t* cols,
) noexcept nogil:
    """One move from each cell of a row, which is the top row of `allowed`."""
    cdef size_t col
    cdef int32_t is_closer
    for col in range(<size_t>SIDE):
        is_closer = allowed.at[col] & (here[col] > 0) & (there[col] == here[col] - 1)
        chosen[col] ^= -is_closer & (chosen[col] ^ row_start + cols[col])


cdef inline void read_depths(
    const Terrain* terrain, Point first, const int32_t* depths, TileDepths* around
) noexcept nogil:
    cdef Spans rows = spans_of(terrain, ROW, first.row), cols = spans_of(terrain, COL, first.col)
    cdef Span row, col
    cdef int32_t i
    memset(around, 0xFF, sizeof(TileDepths))
    for col in cols.at[:cols.count]:
        for i in range(col.count):
            around.cols[col.in_tile + i + 1] = col.in_grid + i
    for row in rows.at[:rows.count]:
        for i in range(row.count):
            around.rows[row.in_tile + i] = (row.in_grid + i) * terrain.grid.shape[COL]
            for col in cols.at[:cols.count]:
                memcpy(&around.depths[row.in_tile + i][col.in_tile + 1],
                       depths + around.rows[row.in_tile + i] + col.in_grid, 4 * col.count)
