# What fields and routes share: one visit to a tile, with all that the tile itself cannot see.
#
# A tile knows only the moves inside its box, between open cells. The board supplies the rest, cell
# by cell: links, moves round a wrapped edge, and moves from an end that lies on a wall.

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.board cimport EDGE, FRINGE, LINKED, Board
from fastmaze._kernels.domain.cost_tile cimport CostTile, Slices, cost_tile_size, open_cost_tile
from fastmaze._kernels.domain.departures cimport Departures, departures_from, price_of, target_of
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Cells, Vector, cell_at, cell_count, cell_t, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport Link, Query, cheapest_move, initial_at, wraps
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.sweeps.front cimport (
    Front, Notice, fill_around, first_tile_with, lower_cell, post, potential_at, state_of,
    write_notices,
)
from fastmaze._kernels.search.sweeps.tiling cimport MOST_AROUND, Tiling, origin_of
from fastmaze._kernels.search.sweeps.visit cimport Visit, take_in_hand, visit_tile
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, Context, Status, should_stop, should_stop_at,
)
from fastmaze._kernels.support.strip cimport STRIP


cdef struct Meeting:  # the best route so far
    double distance
    cell_t cells[2]  # where its halves from the start and from the goal end: one cell, or two

cdef struct Search:
    const Query* query
    int front_count
    Front fronts[2]    # from the sources; and in a route, from the goals
    uint8_t special    # the flags of the cells that the board must see, once they are lowered
    bint has_plateaus  # or may have
    Meeting meeting

cdef struct Visitor:  # the working memory of one thread
    CostTile tile
    Notice notice       # that the visit answers
    cell_t likely_next  # the tile to prefetch, or -1
    Visit visit
    size_t notice_count
    Notice notices[MOST_AROUND]


cdef inline void begin_search(Search* search, const Query* query, int front_count) noexcept nogil:
    search.query, search.front_count, search.meeting.distance = query, front_count, INFINITY
    search.special = (FRINGE * (query.window.margin < INFINITY) | LINKED * query.terrain.has_links
                      | EDGE * wraps(&query.terrain))
    search.has_plateaus = may_have_plateaus(query)


cdef inline bint may_have_plateaus(const Query* query) noexcept nogil:
    """Whether some move or link may add nothing to a distance."""
    cdef double least = cheapest_move(query), most = query.most_cost * query.terrain.table.longest
    cdef double head_start = 0
    cdef Link link
    cdef size_t i
    for link in query.terrain.leaving.at[:query.terrain.leaving.count]:
        least, most = min(least, link.cost), max(most, link.cost)
    if query.initial != NULL:
        for i in range(query.sources.count):
            head_start = max(head_start, query.initial[i], -query.initial[i])
    return least <= (head_start + most * cell_count(&query.terrain.grid)) * DBL_EPSILON


cdef inline bint make_visitors(
    const Search* search, Visitor** visitors, int count, Arena* arena
) noexcept nogil:
    """False if memory ran out."""
    cdef size_t size = sizeof(Visitor) + cost_tile_size(&search.fronts[0].stencil)
    cdef char* memory = <char*>allocate(arena, <uint64_t>count * size)
    cdef int i
    if memory == NULL:
        return False
    for i in range(count):
        visitors[i] = <Visitor*>(memory + i * size)
        open_cost_tile(&visitors[i].tile, &search.fronts[0].stencil, <char*>(visitors[i] + 1))
    return True


cdef inline Status add_ends(
    Search* search, int side, Cells ends, const double* initial, Context* context
) noexcept nogil:
    cdef Front* front = &search.fronts[side]
    cdef cell_t cell
    cdef double distance
    cdef size_t i
    for i in range(ends.count):
        cell, distance = ends.at[i], initial_at(initial, i)
        if distance <= search.query.limit:
            meet(search, side, cell, cell, distance)
            if not lower_cell(front, cell, distance) or (
                    front.stencil.board.states[cell] & WALL and not leave(search, side, cell)):
                return NO_MEMORY
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline bint leave(Search* search, int side, cell_t cell) noexcept nogil:
    """Relax the board's moves and links from a cell. False if memory ran out."""
    cdef Front* front = &search.fronts[side]
    cdef const Board* board = &front.stencil.board
    cdef double distance, so_far = front.distances[cell]
    if board.states[cell] & FRINGE:
        front.fringe = min(
            front.fringe, so_far + potential_at(front, coordinates(&front.tiling.grid, cell)))
        if not board.states[cell] & (WALL | search.special & ~FRINGE):
            return True
    cdef Departures out = departures_from(board, cell)
    cdef cell_t other
    cdef size_t i
    for i in range(out.count):
        other, distance = target_of(&out, i), so_far + price_of(&out, i)
        if other == cell or not distance <= search.query.limit:
            continue
        meet(search, side, cell, other, distance)
        if not board.states[other] & WALL and not lower_cell(front, other, distance):
            return False
    return True


cdef inline void meet(
    Search* search, int side, cell_t cell, cell_t other, double distance
) noexcept nogil:
    """Note the route by which this side reaches `other` from `cell`, if the other side has too."""
    if search.front_count == 1:
        return
    cdef const Front* front = &search.fronts[1 - side]
    cdef Vector tile = first_tile_with(front, other)
    if state_of(front, tile).is_near:
        fill_around(front, tile)
        note_meeting(search, side, cell, other, distance + front.distances[other])


cdef inline void note_meeting(
    Search* search, int side, cell_t cell, cell_t other, double distance
) noexcept nogil:
    cdef Meeting* best = &search.meeting
    if distance < best.distance:
        best.distance, best.cells[side], best.cells[1 - side] = distance, cell, other


cdef inline Status pay_visit(
    const Search* search, int side, Visitor* visitor, Context* context
) noexcept nogil:
    """It touches only the distances in the tile's box, so threads may visit tiles apart."""
    cdef const Front* front = &search.fronts[side]
    cdef const Tiling* tiling = &front.tiling
    cdef Vector next_origin, tile = visitor.notice.tile
    if visitor.likely_next >= 0:
        next_origin = origin_of(tiling, coordinates(&tiling.tiles, visitor.likely_next))
    take_in_hand(&visitor.tile, &front.stencil, origin_of(tiling, tile),
                 &next_origin if visitor.likely_next >= 0 else NULL, front.distances, context.avx2)
    visit_tile(&visitor.tile, &front.cones[0], visitor.notice.news, search.query.limit,
               front.distances, &visitor.visit, context.avx2)
    visitor.notice_count = write_notices(
        front, tile, &visitor.tile, &visitor.visit, visitor.notices)
    return INTERRUPTED if should_stop(context, STRIP * work_of(visitor)) else DONE


cdef inline size_t work_of(const Visitor* visitor) noexcept nogil:
    """In strips relaxed. Copying the tile counts as a sweep, and corners make a flat one slow."""
    cdef const CostTile* tile = &visitor.tile
    cdef size_t strips = visitor.visit.strips + cell_count(&tile.extent) // STRIP
    cdef bint has_corners = tile.has_walls and tile.stencil.board.table.side_count > 0
    return 2 * strips if has_corners and tile.extent.shape[LAYER] == 1 else strips


cdef inline bint follow_up(Search* search, int side, const Visitor* visitor) noexcept nogil:
    """Pass on the news of a visit. False if memory ran out."""
    cdef size_t i
    for i in range(visitor.notice_count):
        if not post(&search.fronts[side], &visitor.notices[i]):
            return False
    cdef bint may_meet = search.front_count == 2 and state_of(
        &search.fronts[1 - side], visitor.notice.tile).is_near
    if may_meet:
        fill_around(&search.fronts[1 - side], visitor.notice.tile)
    elif not search.special:
        return True
    cdef Vector start
    cdef int32_t layer, row
    for layer in range(visitor.tile.extent.shape[LAYER]):
        for row in range(visitor.tile.extent.shape[ROW]):
            start.on = [layer, row, 0]
            if not follow_row(search, side, visitor, start, may_meet):
                return False
    return True


cdef inline bint follow_row(
    Search* search, int side, const Visitor* visitor, Vector start, bint may_meet
) noexcept nogil:
    cdef const Front* front = &search.fronts[side]
    cdef const double* own = front.distances
    cdef cell_t cell, first = cell_at(&front.tiling.grid, shifted(visitor.tile.origin, start, 1))
    # Where the news crosses on all three axes, the board may have lowered a cell.
    cdef uint32_t cols = visitor.notice.news.on[COL] * has_row(visitor.notice.news, start)
    if has_row(visitor.visit.changed, start):
        cols |= visitor.visit.lowered[start.on[LAYER]][start.on[ROW]]
    while cols:
        cell, cols = first + lowest_bit(cols), cols & (cols - 1)
        if may_meet:
            note_meeting(
                search, side, cell, cell, own[cell] + search.fronts[1 - side].distances[cell])
        if (front.stencil.board.states[cell] & search.special and own[cell] < INFINITY
                and not leave(search, side, cell)):
            return False
    return True


cdef inline uint32_t has_row(Slices slices, Vector start) noexcept nogil:
    return slices.on[LAYER] >> start.on[LAYER] & slices.on[ROW] >> start.on[ROW] & 1
