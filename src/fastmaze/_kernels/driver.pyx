# Runs one query from end to end, for Python and the C interface alike: open a window, run the
# kernels that dispatch.pyx names, and widen the window until the answer is sure.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from fastmaze._kernels.containers.arena cimport mark, release
from fastmaze._kernels.dispatch cimport LIMITED, Kernel, can_flood_around, next_kernel
from fastmaze._kernels.domain.answer cimport Tree, empty_route, empty_tree
from fastmaze._kernels.domain.grid cimport cell_count, cell_t
from fastmaze._kernels.domain.heuristic cimport Heuristic, estimate, heuristic_for
from fastmaze._kernels.domain.query cimport (
    BY_ASTAR, BY_DIJKSTRA, CLOSEST, FIELD, ROUTE, is_closed, work_out_bounds,
)
from fastmaze._kernels.domain.window cimport (
    first_margin, is_cropped, limit_inside, move_to_grid, open_window,
)
from fastmaze._kernels.search.bitboard.flood_fill cimport SEALED, flood_around
from fastmaze._kernels.support.context cimport DONE, GAVE_UP, NO_ROUTE, OUT_OF_RANGE, fill_bytes


cdef enum:
    GROWTH = 4  # of a window's margin; with less, more searches are wasted
    CELLS_PER_FLOODED_TILE = 1 << 17  # so a flood fill costs little beside laying out the grid


cdef Status run_query(Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Status status = NO_ROUTE
    cdef Query closest
    work_out_bounds(query)
    if not query.job & ROUTE or may_connect(query):
        status = run_in_windows(query, answer, context)
    if status != NO_ROUTE or not query.partial:
        return status
    closest = query[0]
    closest.job, closest.method = CLOSEST, BY_DIJKSTRA if query.method == BY_ASTAR else query.method
    return run_in_windows(&closest, answer, context)


cdef inline Status run_in_windows(
    const Query* query, Answer* answer, Context* context
) noexcept nogil:
    cdef Query part
    cdef size_t before = mark(&context.arena)
    cdef double margin = first_margin(query)
    cdef bint is_first = True, has_flooded = False
    cdef Status status = OUT_OF_RANGE
    while status == OUT_OF_RANGE:
        status = open_window(query, margin, &part, context)
        if status != DONE:
            return status
        if not (has_flooded or (is_first and is_cropped(&part))):  # a short search goes first
            has_flooded = True
            status = NO_ROUTE if has_sealed_end(query, context) else DONE
        if status == DONE:
            status = run_kernels(&part, answer, context)
        if status == DONE:
            move_to_grid(&part, &answer.route)
            return DONE
        if status == OUT_OF_RANGE and part.window.margin == INFINITY:
            status = NO_ROUTE
        release(&context.arena, before)
        margin, is_first = GROWTH * margin, False
    return status


cdef inline Status run_kernels(Query* part, Answer* answer, Context* context) noexcept nogil:
    cdef const Kernel* last = NULL
    cdef const Kernel* kernel
    cdef size_t before = mark(&context.arena)
    cdef double limit = part.limit
    cdef Heuristic heuristic
    cdef Status status = OUT_OF_RANGE if part.job & ROUTE and part.goals.count == 0 else GAVE_UP
    while status == GAVE_UP:
        release(&context.arena, before)
        kernel, answer.route = next_kernel(part, last), empty_route()
        if not part.job & FIELD:
            answer.tree = empty_tree()
        elif last == NULL or kernel.arrays != last.arrays:
            status = provide_arrays(part, kernel.arrays, answer, context)
            if status != DONE:
                return status
        part.limit = limit
        if kernel.window_rule == LIMITED and part.window.margin < INFINITY:
            part.limit, heuristic = min(limit, limit_inside(part)), heuristic_for(part, True)
            if estimate(&heuristic, part.sources.at[0]) > part.limit:
                return OUT_OF_RANGE
        context.kernels_run |= kernel.bit
        status, last = kernel.run(part, answer, context), kernel
    return status


cdef inline Status provide_arrays(
    const Query* part, unsigned arrays, Answer* answer, Context* context
) noexcept nogil:
    cdef Tree* tree = &answer.tree
    cdef size_t size = 4 * cell_count(&part.terrain.grid)
    cdef Status status = answer.provide(answer.owner, part, arrays, tree)
    if status == DONE and tree.depths != NULL:
        status = fill_bytes(tree.depths, 0xFF, size, context)
        if status == DONE and tree.parent != NULL:
            status = fill_bytes(tree.parent, 0xFF, size, context)
    return status


cdef inline bint may_connect(const Query* query) noexcept nogil:
    cdef const int32_t* regions = query.terrain.regions
    cdef cell_t start = query.sources.at[0], goal
    cdef size_t i
    if query.partial and not query.open_ends and is_closed(query, query.goals.at[0]):
        return False
    if regions == NULL:
        return query.goals.count > 0
    for i in range(query.goals.count):
        goal = query.goals.at[i]
        if regions[goal] == regions[start]:
            return True
        if query.open_ends and not (regions[goal] and regions[start]):
            return True  # an opened wall may join two regions
    return False


cdef inline bint has_sealed_end(const Query* query, Context* context) noexcept nogil:
    cdef size_t budget = cell_count(&query.terrain.grid) // CELLS_PER_FLOODED_TILE
    if budget == 0 or not can_flood_around(query):
        return False
    cdef cell_t start = query.sources.at[0], goal = query.goals.at[0]
    return (flood_around(query, start, goal, budget, context) == SEALED
            or flood_around(query, goal, start, budget, context) == SEALED)
