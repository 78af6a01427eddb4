# Runs one query from end to end, for Python and the C interface alike: open a window, run the
# kernels that dispatch.pyx names, and widen the window until the answer is sure. A stack of grids
# is searched a layer at a time.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from fastmaze._kernels.containers.arena cimport mark, release
from fastmaze._kernels.dispatch cimport (
    LIMITED, Kernel, can_flood_around, kernel_before_windows, next_kernel,
)
from fastmaze._kernels.domain.answer cimport Tree, empty_route, empty_tree
from fastmaze._kernels.domain.features cimport features_of
from fastmaze._kernels.domain.grid cimport LAYER, Grid, cell_count, cell_t
from fastmaze._kernels.domain.heuristic cimport Heuristic, estimate, heuristic_for
from fastmaze._kernels.domain.query cimport (
    BY_ASTAR, BY_DIJKSTRA, CLOSEST, EIKONAL, FIELD, FLOW, OPEN_ALREADY, PAIRS, ROUTE,
    TIE_EPSILONS, TO_BE_OPENED, has_unit_steps, is_closed, with_rounding,
)
from fastmaze._kernels.domain.stack cimport (
    ByLayer, cells_at, is_stack, layer_of, layer_size, lie_in_layer, may_connect, narrow_query,
    narrow_to_layer, sort_by_layer,
)
from fastmaze._kernels.domain.window cimport (
    first_margin, is_cropped, limit_inside, move_to_grid, open_window,
)
from fastmaze._kernels.ends cimport add_steps_from_walls, choose_ends, include_costs_of_ends
from fastmaze._kernels.search.bitboard.flood_fill cimport SEALED, flood_around
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, NO_MEMORY, NO_ROUTE, OUT_OF_RANGE, fill_bytes,
)


cdef enum:
    GROWTH = 4  # of a window's margin; with less, more searches are wasted
    CELLS_PER_FLOODED_TILE = 1 << 17  # so a flood fill costs little beside laying out the grid


cdef void describe_query(Query* query) noexcept nogil:
    cdef size_t i
    cdef int epsilons = 1 + TIE_EPSILONS if query.job & (ROUTE | PAIRS) else 1
    query.least_cost, query.most_cost = query.terrain.costs.least, query.terrain.costs.most
    cdef bint ends_have_costs = not query.open_ends or include_costs_of_ends(query)
    query.limit, query.least_initial, query.ends = query.max_distance, 0, OPEN_ALREADY
    if query.initial != NULL:
        for i in range(query.sources.count):
            query.least_initial = min(query.least_initial, query.initial[i])
    if not has_unit_steps(query):
        query.limit = max(query.limit, query.least_initial + with_rounding(
            query, query.limit - query.least_initial, epsilons))
    query.features = features_of(query)
    if query.open_ends:
        query.ends = choose_ends(query, ends_have_costs)
        query.features = features_of(query)


cdef Status run_query(Query* query, Answer* answer, Context* context) noexcept nogil:
    describe_query(query)
    cdef Status status = run_job(query, answer, context)
    if status != NO_ROUTE or not query.partial:
        return status
    cdef Query closest = query[0]
    closest.job, closest.method = CLOSEST, BY_DIJKSTRA if query.method == BY_ASTAR else query.method
    return run_job(&closest, answer, context)


cdef Status run_job(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef const Kernel* kernel = kernel_before_windows(query)
    cdef size_t before = mark(&context.arena)
    cdef Status status
    if kernel != NULL:
        status = run_kernel(kernel, query, answer, context)
        if status != GAVE_UP:
            return status
        release(&context.arena, before)
    if query.job == PAIRS:  # a batch has its own ways to search for them
        return GAVE_UP
    if query.job & ROUTE and not may_reach_a_goal(query):
        return NO_ROUTE
    if not is_stack(&query.terrain) or query.sources.count == 0:
        return run_in_windows(query, answer, context)
    cdef const Grid* grid = &query.terrain.grid
    cdef int32_t layer = layer_of(grid, query.sources.at[0])
    # `partial` heads for a goal in another layer too.
    if lie_in_layer(grid, query.sources, layer) and (
            query.job != CLOSEST or lie_in_layer(grid, query.goals, layer)):
        return run_on_layer(query, layer, answer, context)
    return run_in_windows(query, answer, context)


cdef inline Status run_on_layer(
    const Query* query, int32_t layer, Answer* answer, Context* context
) noexcept nogil:
    cdef Query flat = query[0]
    cdef size_t i
    if not narrow_query(&flat, layer, &context.arena):
        return NO_MEMORY
    cdef Status status = run_in_windows(&flat, answer, context)
    if status == DONE:
        for i in range(answer.route.length):
            answer.route.cells[i] += layer * <cell_t>layer_size(&flat.terrain.grid)
    return status


cdef Status run_in_windows(const Query* query, Answer* answer, Context* context) noexcept nogil:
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
        if status == DONE and part.job == FLOW and is_stack(&part.terrain):
            status = flow_by_layers(&part, answer, context)
        elif status == DONE:
            status = run_kernels(&part, answer, context)
        if status == DONE:
            move_to_grid(&part, &answer.route)
            return DONE
        if status == OUT_OF_RANGE and part.window.margin == INFINITY:
            status = NO_ROUTE
        release(&context.arena, before)
        margin, is_first = GROWTH * margin, False
    return status


cdef inline Status flow_by_layers(
    const Query* part, Answer* answer, Context* context
) noexcept nogil:
    """The layers fill their own slices of one set of arrays."""
    cdef const Grid* grid = &part.terrain.grid
    cdef ByLayer sources, blocked
    cdef Status status = sort_by_layer(grid, part.sources, part.initial, &sources, context)
    if status == DONE:
        status = sort_by_layer(grid, part.blocked, NULL, &blocked, context)
    if status != DONE:
        return status
    cdef Query flat
    cdef Answer one
    cdef Tree rest  # of the arrays, from this layer on
    cdef size_t before = mark(&context.arena)
    cdef int32_t layer
    one.provide, one.owner, answer.route = provide_slices, &rest, empty_route()
    for layer in range(grid.shape[LAYER]):
        flat = part[0]
        narrow_to_layer(&flat, layer)
        flat.sources, flat.blocked = cells_at(&sources, layer), cells_at(&blocked, layer)
        if part.initial != NULL:
            flat.initial = sources.initial + sources.firsts[layer]
        flat.features = features_of(&flat)
        if layer == 0:
            status = ask_for_arrays(part, next_kernel(&flat, NULL).arrays, answer)
            rest = answer.tree
        if status == DONE:
            status = run_kernels(&flat, &one, context)
        if status != DONE:
            break
        release(&context.arena, before)
        pass_layer(&rest, layer, layer_size(grid))
    return status


cdef Status provide_slices(
    void* owner, const Query* window, unsigned arrays, Tree* tree
) noexcept nogil:
    tree[0] = (<Tree*>owner)[0]
    return DONE


cdef inline void pass_layer(Tree* rest, int32_t layer, cell_t size) noexcept nogil:
    """Number the first layer's next steps as cells of the stack, and go on to the next layer."""
    cdef cell_t* parent = rest.parent
    cdef cell_t cell
    if parent != NULL:
        for cell in range(size):
            parent[cell] += layer * size if parent[cell] >= 0 else 0
        rest.parent += size
    if rest.depths != NULL:
        rest.depths += size
    else:
        rest.distances += size


cdef inline Status run_kernels(Query* part, Answer* answer, Context* context) noexcept nogil:
    cdef const Kernel* last = NULL
    cdef const Kernel* kernel
    cdef size_t before = mark(&context.arena)
    cdef double limit = part.limit
    cdef Heuristic heuristic
    cdef Status status = OUT_OF_RANGE if part.job & ROUTE and part.goals.count == 0 else GAVE_UP
    while status == GAVE_UP:
        release(&context.arena, before)
        kernel = next_kernel(part, last)
        if not part.job & (FIELD | EIKONAL):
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
        status, last = run_kernel(kernel, part, answer, context), kernel
    # A flow with no next steps reads them off its distances, from walls too.
    if (status == DONE and part.job == FLOW and part.open_ends and answer.tree.parent != NULL
            and not part.turns.counted):
        return add_steps_from_walls(part[0], &answer.tree, context)
    return status


cdef inline Status run_kernel(
    const Kernel* kernel, const Query* query, Answer* answer, Context* context
) noexcept nogil:
    context.kernels_run |= kernel.bit
    answer.route = empty_route()
    return kernel.run(query, answer, context)


cdef inline Status provide_arrays(
    const Query* part, unsigned arrays, Answer* answer, Context* context
) noexcept nogil:
    cdef Tree* tree = &answer.tree
    cdef size_t size = 4 * cell_count(&part.terrain.grid)
    cdef Status status = ask_for_arrays(part, arrays, answer)
    if status == DONE and tree.depths != NULL:
        status = fill_bytes(tree.depths, 0xFF, size, context)
        if status == DONE and tree.parent != NULL:
            status = fill_bytes(tree.parent, 0xFF, size, context)
    return status


cdef inline Status ask_for_arrays(
    const Query* part, unsigned arrays, Answer* answer
) noexcept nogil:
    """The caller learns where the window lies in its own grid, which may be a stack."""
    cdef Query window = part[0]
    window.window.origin.on[LAYER] += part.window.whole.window.origin.on[LAYER]
    return answer.provide(answer.owner, &window, arrays, &answer.tree)


cdef inline bint may_reach_a_goal(const Query* query) noexcept nogil:
    cdef size_t i
    if query.goal_mask.data != NULL:
        return True
    if query.partial and not query.open_ends and is_closed(query, query.goals.at[0]):
        return False
    for i in range(query.goals.count):
        if may_connect(query, query.sources.at[0], query.goals.at[i]):
            return True
    return False


cdef inline bint has_sealed_end(const Query* query, Context* context) noexcept nogil:
    cdef size_t budget = cell_count(&query.terrain.grid) // CELLS_PER_FLOODED_TILE
    if budget == 0 or not can_flood_around(query):
        return False
    cdef cell_t start = query.sources.at[0], goal = query.goals.at[0]
    cdef Query opened = query[0]  # what is sealed then is surely sealed
    opened.ends = TO_BE_OPENED
    return (flood_around(&opened, start, goal, budget, context) == SEALED
            or flood_around(&opened, goal, start, budget, context) == SEALED)
