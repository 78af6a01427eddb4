# A field: fill the distances with infinity, visit tiles until none has news, and choose parents.
# A team of threads shares each of the three. Its members take tiles that do not touch.

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.heap cimport HeapEntry
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport (
    COL, Vector, cell_at, cell_count, cell_t, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport Query, initial_at, wraps
from fastmaze._kernels.search.sweeps.front cimport (
    Front, first_waiting, least_key, open_front, take_tile,
)
from fastmaze._kernels.search.sweeps.search cimport (
    Search, Visitor, add_ends, begin_search, follow_up, make_visitors, pay_visit,
)
from fastmaze._kernels.search.sweeps.tight cimport END, adopt_orphans
from fastmaze._kernels.search.sweeps.tiling cimport (
    Span, Tiling, advance, before, middle_of, origin_of,
)
from fastmaze._kernels.search.sweeps.trial cimport Trial, fails, new_trial
from fastmaze._kernels.search.sweeps.visit cimport find_parents, take_in_hand
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, Context, Status, should_stop,
    should_stop_at,
)
from fastmaze._kernels.support.team cimport (
    MOST_MEMBERS, Team, lock_team, pause, run_team, take_job, unlock_team,
)


cdef enum:
    CELLS_PER_WORKER = 1 << 16  # fewer are searched before a thread has paid for its start
    FILLED_AT_A_TIME = 1 << 18  # cells: a huge page, so that two threads seldom fault on one
    QUEUE_HEAD = 31             # entries that a worker chooses from; later ones are too early
    STRIPE_ROWS = 6             # of tiles; with more, the frontier is shared less evenly
    NOWHERE = -2                # the place of a tile that is next to none
    TRIAL_PARTS = 32            # the trial lasts for one such part of the cells at most
    FIELD_WAGE = 52             # see trial.pxd; delta-stepping is about as fast at this rate

cdef struct Field:
    Search search
    Tree* tree
    int workers
    Visitor* visitors[MOST_MEMBERS]
    size_t roots[MOST_MEMBERS]  # the cells that each worker has left as their own parents
    # Under the team's lock.
    int busy_count
    Vector busy[MOST_MEMBERS]   # the tile that each worker has in hand


cdef inline Status find_field(
    const Query* query, Board board, bint on_trial, Tree* tree, Context* context
) noexcept nogil:
    cdef Field* field = <Field*>allocate(&context.arena, sizeof(Field))
    if field == NULL:
        return NO_MEMORY
    cdef Status status = set_up_field(field, query, board, tree, context)
    if status == DONE:
        status = run_team(fill_distances, field, field.workers, context)
    if status == DONE:
        status = add_ends(&field.search, 0, query.sources, query.initial, context)
    if status == DONE and on_trial:  # in one thread, so that the verdict is always the same
        status = run_trial(field, context)
    # A link or a wrapped edge could lead into a tile that another worker has in hand.
    cdef bint has_far_moves = query.terrain.has_links or wraps(&query.terrain)
    if status == DONE:
        status = run_team(visit_tiles, field, 1 if has_far_moves else field.workers, context)
    if status == DONE:
        status = run_team(choose_parents, field, field.workers, context)
    return complete_parents(field, context) if status == DONE else status


cdef inline Status set_up_field(
    Field* field, const Query* query, Board board, Tree* tree, Context* context
) noexcept nogil:
    cdef int i, useful = cell_count(&query.terrain.grid) // CELLS_PER_WORKER
    begin_search(&field.search, query, 1)
    field.tree, field.busy_count = tree, 0
    field.workers = max(min(query.workers, useful, <int>MOST_MEMBERS), 1)
    for i in range(field.workers):
        field.roots[i], field.busy[i].on = 0, [NOWHERE, NOWHERE, NOWHERE]
    cdef Status status = open_front(&field.search.fronts[0], board, tree.distances, context)
    field.search.fronts[0].is_filled = True
    if status == DONE and not make_visitors(
            &field.search, field.visitors, field.workers, &context.arena):
        return NO_MEMORY
    return status


cdef inline Status fill_distances(Team* team, int member, Context* context) noexcept nogil:
    cdef const Front* front = &(<Field*>team.shared).search.fronts[0]
    cdef double* distances = front.distances
    cdef size_t cell, count = cell_count(&front.tiling.grid)
    cdef size_t first = take_job(team) * FILLED_AT_A_TIME
    while first < count:
        for cell in range(first, min(first + FILLED_AT_A_TIME, count)):
            distances[cell] = INFINITY
        if should_stop(context, min(count - first, <size_t>FILLED_AT_A_TIME)):
            return INTERRUPTED
        first = take_job(team) * FILLED_AT_A_TIME
    return DONE


cdef inline Status run_trial(Field* field, Context* context) noexcept nogil:
    cdef size_t count = cell_count(&field.search.query.terrain.grid)
    cdef Trial trial = new_trial(
        &field.search, min(count // TRIAL_PARTS + 1, <size_t>CELLS_PER_WORKER), FIELD_WAGE, context)
    cdef Status status = DONE
    while status == DONE and trial.cells_left and take_free_tile(field, 0, True):
        status = pay_visit(&field.search, 0, field.visitors[0], context)
        if status == DONE:
            status = GAVE_UP if fails(&trial, field.visitors[0]) else hand_back(field, 0)
    return status


cdef inline Status visit_tiles(Team* team, int member, Context* context) noexcept nogil:
    cdef Field* field = <Field*>team.shared
    cdef bint has_ended, has_tile = False
    cdef Status status = DONE
    while status == DONE:
        lock_team(team)
        if has_tile:
            status = hand_back(field, member)
        has_tile = status == team.status == DONE and take_free_tile(
            field, member, team.lock == NULL)
        has_ended = status != DONE or team.status != DONE or field.busy_count == 0
        unlock_team(team)
        if has_ended:
            break
        if has_tile:
            status = pay_visit(&field.search, 0, field.visitors[member], context)
        else:
            pause(team)
    return status


cdef inline bint take_free_tile(Field* field, int member, bint is_alone) noexcept nogil:
    cdef Front* front = &field.search.fronts[0]
    cdef Visitor* visitor = field.visitors[member]
    cdef cell_t tile = first_waiting(front) if is_alone else free_tile_for(field, member)
    if tile < 0:
        return False
    visitor.notice = take_tile(front, tile)
    visitor.likely_next = first_waiting(front) if is_alone else free_tile_for(field, member)
    field.busy[member] = visitor.notice.tile
    field.busy_count += 1
    return True


cdef inline cell_t free_tile_for(Field* field, int member) noexcept nogil:
    """One near the head of the queue that touches none in a worker's hand; or -1. The workers
    own stripes of the grid and prefer those, since memory moves slowly between their caches."""
    cdef Front* front = &field.search.fronts[0]
    cdef int32_t stripe = STRIPE_ROWS * front.tiling.tiles.shape[COL]
    cdef cell_t[2] best = [-1, -1]  # of the other workers' stripes, and of its own
    cdef int64_t[2] least = [INT64_MAX, INT64_MAX]
    cdef HeapEntry entry
    cdef int is_own
    least_key(front)
    for entry in front.queue.entries[:min(front.queue.count, <size_t>QUEUE_HEAD)]:
        is_own = entry.cell // stripe % field.workers == member
        if (entry.key < least[is_own] and front.tiles[entry.cell].is_queued
                and not is_beside_busy(field, entry.cell)):
            best[is_own], least[is_own] = entry.cell, entry.key
    return best[True] if best[True] >= 0 else best[False]


cdef inline bint is_beside_busy(const Field* field, cell_t tile) noexcept nogil:
    cdef Vector gap, position = coordinates(&field.search.fronts[0].tiling.tiles, tile)
    cdef int i
    for i in range(field.workers):
        gap = shifted(position, field.busy[i], -1)
        if min(gap.on[0], gap.on[1], gap.on[2]) >= -1 and max(gap.on[0], gap.on[1], gap.on[2]) <= 1:
            return True
    return False


cdef inline Status hand_back(Field* field, int member) noexcept nogil:
    field.busy[member].on = [NOWHERE, NOWHERE, NOWHERE]
    field.busy_count -= 1
    if not follow_up(&field.search, 0, field.visitors[member]):
        return NO_MEMORY
    return OUT_OF_RANGE if field.search.fronts[0].fringe < INFINITY else DONE


cdef inline Status choose_parents(Team* team, int member, Context* context) noexcept nogil:
    """A job is a row of tiles."""
    cdef Field* field = <Field*>team.shared
    cdef const Tiling* tiling = &field.search.fronts[0].tiling
    cdef size_t tile, cols = tiling.tiles.shape[COL], first = take_job(team) * cols
    while first < cell_count(&tiling.tiles):
        for tile in range(first, first + cols):
            choose_parents_in(field, member, coordinates(&tiling.tiles, tile), context.avx2)
            if should_stop(context, 4 * cell_count(&tiling.box)):
                return INTERRUPTED
        first = take_job(team) * cols
    return DONE


cdef inline void choose_parents_in(Field* field, int member, Vector tile, bint avx2) noexcept nogil:
    cdef const Front* front = &field.search.fronts[0]
    cdef Visitor* visitor = field.visitors[member]
    cdef Span middle = middle_of(&front.tiling, tile)
    cdef Vector origin = origin_of(&front.tiling, tile), beside = origin
    if clear_if_unreached(field, origin, middle):
        return
    beside.on[COL] += front.tiling.pitch.on[COL]
    take_in_hand(&visitor.tile, &front.stencil, origin,
                 &beside if beside.on[COL] < front.tiling.grid.shape[COL] else NULL,
                 front.distances, avx2)
    field.roots[member] += find_parents(
        &visitor.tile, middle.first, middle.end, field.search.has_plateaus, field.tree.parent, avx2)


cdef inline bint clear_if_unreached(const Field* field, Vector origin, Span span) noexcept nogil:
    """Give these cells of a tile no parent, unless one of them has a distance."""
    cdef const double* distances = field.tree.distances
    cdef cell_t* parent = field.tree.parent
    cdef size_t cell, first, cols = span.end.on[COL] - span.first.on[COL]
    span.end.on[COL] = span.first.on[COL] + 1
    cdef Vector start = before(&span)
    while advance(&span, &start):
        first = cell_at(&field.search.query.terrain.grid, shifted(origin, start, 1))
        for cell in range(first, first + cols):
            if distances[cell] < INFINITY:
                return False
            parent[cell] = -1
    return True


cdef inline Status complete_parents(Field* field, Context* context) noexcept nogil:
    """A source is its own parent, unless another reaches it for less."""
    cdef const Query* query = field.search.query
    cdef const Board* board = &field.search.fronts[0].stencil.board
    cdef Tree* tree = field.tree
    cdef size_t i, orphans = 0
    cdef cell_t cell
    for i in range(<size_t>field.workers):
        orphans += field.roots[i]
    for i in range(query.sources.count):
        cell = query.sources.at[i]
        if tree.distances[cell] == initial_at(query.initial, i) and not board.states[cell] & END:
            orphans -= tree.parent[cell] == cell
            tree.parent[cell] = cell
            board.states[cell] |= END
        if should_stop_at(context, i):
            return INTERRUPTED
    return adopt_orphans(board, tree, orphans, context) if orphans else DONE
