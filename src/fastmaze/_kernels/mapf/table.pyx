# The way to one goal: for each cell, the set of moves that lead closer, at one bit a move. (A
# distance modulo 3 would be smaller, but cannot rank the far end of a one-way move.)
#
# A table covers only the ground that its agents have needed, and grows when it is asked about
# another cell. What it answers never depends on how it has grown, so it need not be pickled.
# Moves to adjacent cells are searched by hadlock.pyx. Longer ones are searched here, by A* from the
# goal toward the agent (Silver's "reverse resumable A*", 2005, though this one starts again).

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from fastmaze._kernels.containers.arena cimport Block, grow, mark, new_block, release
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.mapf.graph cimport MOST_MOVES, cell_before, moves_from, neighbour, only
from fastmaze._kernels.mapf.hadlock cimport (
    Spread, begin_search, end_search, is_exhausted, run_level,
)
from fastmaze._kernels.mapf.patches cimport Patch, bit_of, lanes_of, patch_at, patch_of
from fastmaze._kernels.mapf.pool cimport spend
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop


cdef enum:
    SPARE_LEVELS = 2     # past the wanted cell. With more, a pushed agent needs fewer new searches
    CELLS_PER_VISIT = 8  # A* handles about so many in the time of a visit to a patch
    LEVELS = 3           # a move adds 0, 1 or 2 to the sum of a cell's depth and its estimate

cdef struct CellList:
    Block* block
    size_t count

cdef struct Search:  # `graph.depths` holds each cell's depth + 1, negated once it is expanded
    const Graph* graph
    Point aim
    CellList open[LEVELS]   # by level, modulo LEVELS
    CellList reached


cdef void clear_table(Table* table) noexcept nogil:
    free(table.closer)
    table.closer, table.box = NULL, Box(top=0, left=0, rows=0, cols=0)
    table.is_whole, table.region_count, table.visits = False, 0, 0


cdef Status grow_table(
    Table* table, const Graph* graph, cell_t wanted, Context* context
) noexcept nogil:
    cdef size_t before = mark(&context.arena)
    if table.region_count < MOST_REGIONS:
        table.regions[table.region_count].aim = point_of(graph, wanted)
        table.region_count += 1
    cdef Region* region = table.regions + table.region_count - 1
    cdef Status status
    if graph.patches.directions:
        status = grow_by_patches(table, graph, region, point_of(graph, wanted), context)
    else:
        status = grow_by_cells(table, graph, region, wanted, context)
    if status != DONE:
        clear_table(table)
    release(&context.arena, before)
    return status


cdef inline Box enlarged(Box box, Point point) noexcept nogil:
    cdef int32_t row = point.row >> 3, col = point.col >> 3
    if box.rows == 0:
        return Box(top=row, left=col, rows=1, cols=1)
    cdef int32_t top = min(box.top, row), left = min(box.left, col)
    return Box(
        top=top, left=left, rows=max(box.top + box.rows, row + 1) - top,
        cols=max(box.left + box.cols, col + 1) - left)


cdef Status move_to_box(Table* table, const Graph* graph, Box box) noexcept nogil:
    """Needs `box` to contain the old one."""
    if box.rows == table.box.rows and box.cols == table.box.cols:
        return DONE
    cdef Table old = table[0]
    cdef int64_t patch_bytes = graph.move_count * sizeof(uint64_t)
    if not spend(graph.budget, patch_bytes * (
            <int64_t>box.rows * box.cols - <int64_t>old.box.rows * old.box.cols)):
        return NO_MEMORY
    cdef void* words = calloc(<size_t>box.rows * box.cols, patch_bytes)
    if words == NULL:
        return NO_MEMORY
    table.closer, table.box = <uint64_t*>words, box
    cdef Point corner
    cdef int32_t row
    for row in range(old.box.top, old.box.top + old.box.rows):
        corner = Point(8 * row, 8 * old.box.left)
        memcpy(words_at(table, graph, corner), words_at(&old, graph, corner),
               <size_t>old.box.cols * patch_bytes)
    free(old.closer)
    return DONE


cdef Status grow_by_patches(
    Table* table, const Graph* graph, Region* region, Point wanted, Context* context
) noexcept nogil:
    cdef Spread search
    if not begin_search(&search, graph, point_of(graph, table.goal), region.aim, context):
        return NO_MEMORY
    cdef const Patch* at_wanted = patch_of(graph.patches, patch_at(&graph.terrain.grid, wanted))
    cdef Status status = DONE
    cdef int64_t spare = SPARE_LEVELS
    cdef int64_t per_level = 2 if graph.patches.directions == STRAIGHTS and not graph.wraps else 1
    region.bound = estimate(graph, region.aim, table.goal) - per_level
    while status == DONE and not is_exhausted(&search) and (
            spare >= 0 or search.visits < table.visits // 2):
        status = run_level(&search, context)
        region.bound += per_level
        if spare == SPARE_LEVELS:
            table.distance = <int32_t>region.bound
        if at_wanted.progress.seen & bit_of(wanted):
            spare -= 1
    table.is_whole, table.visits = is_exhausted(&search), table.visits + search.visits
    if status == DONE:
        status = copy_patches(table, graph, Cells(search.reached, search.reached_count))
    end_search(&search)
    return status


cdef inline Status copy_patches(Table* table, const Graph* graph, Cells reached) noexcept nogil:
    cdef Box box = table.box
    cdef int32_t number
    for number in reached.at[:reached.count]:
        box = enlarged(box, patch_of(graph.patches, number).corner)
    if move_to_box(table, graph, box) != DONE:
        return NO_MEMORY
    cdef const Patch* patch
    cdef uint64_t* words
    cdef int direction
    for number in reached.at[:reached.count]:
        patch = patch_of(graph.patches, number)
        words = words_at(table, graph, patch.corner)
        for direction in range(graph.patches.directions):
            if graph.headed[direction]:
                words[lowest_bit(graph.headed[direction])] |= lanes_of(patch)[direction].closer
    return DONE


cdef Status grow_by_cells(
    Table* table, const Graph* graph, Region* region, cell_t wanted, Context* context
) noexcept nogil:
    cdef Search search
    cdef int64_t level, spare = SPARE_LEVELS
    search.graph, search.aim = graph, region.aim
    search.reached = CellList(new_block(&context.arena, 0), 0)
    for level in range(LEVELS):
        search.open[level] = CellList(new_block(&context.arena, 0), 0)
    if not make_room(&search):
        return NO_MEMORY
    level = estimate(graph, region.aim, table.goal)
    reach_cell(&search, table.goal, 0)
    cdef Status status = DONE
    while status == DONE and has_open_cells(&search) and (
            spare >= 0 or search.reached.count // CELLS_PER_VISIT < table.visits // 2):
        status = expand_level(&search, &search.open[level % LEVELS], context)
        level += 1
        if graph.depths[wanted] < 0:
            spare -= 1
    cdef Cells reached = Cells(<cell_t*>search.reached.block.data, search.reached.count)
    if status == DONE:
        status = note_closer_moves(table, graph, reached, context)
    table.distance = -graph.depths[wanted] - 1
    region.bound, table.is_whole = level - 1, not has_open_cells(&search)
    table.visits += reached.count // CELLS_PER_VISIT + 1
    cdef cell_t cell
    for cell in reached.at[:reached.count]:
        graph.depths[cell] = 0
    return status


cdef inline bint has_open_cells(const Search* search) noexcept nogil:
    return search.open[0].count | search.open[1].count | search.open[2].count != 0


cdef inline bint make_room(Search* search) noexcept nogil:
    """For one expansion."""
    return (extend(&search.open[0]) and extend(&search.open[1]) and extend(&search.open[2])
            and extend(&search.reached))


cdef inline bint extend(CellList* cells) noexcept nogil:
    return grow(cells.block, (<uint64_t>cells.count + MOST_MOVES) * sizeof(cell_t)) != NULL


cdef inline void append(CellList* cells, cell_t cell) noexcept nogil:
    (<cell_t*>cells.block.data)[cells.count] = cell
    cells.count += 1


cdef inline void reach_cell(Search* search, cell_t cell, int32_t depth) noexcept nogil:
    if search.graph.depths[cell] == 0:
        append(&search.reached, cell)
    search.graph.depths[cell] = depth + 1
    append(&search.open[(depth + estimate(search.graph, search.aim, cell)) % LEVELS], cell)


cdef inline Status expand_level(Search* search, CellList* level, Context* context) noexcept nogil:
    cdef const Graph* graph = search.graph
    cdef cell_t cell, other
    cdef Point point
    cdef int32_t depth
    cdef int move
    while level.count:
        level.count -= 1
        cell = (<cell_t*>level.block.data)[level.count]
        depth, point = graph.depths[cell], point_of(graph, cell)
        if depth < 0:
            continue
        if not make_room(search):
            return NO_MEMORY
        graph.depths[cell] = -depth
        for move in range(graph.move_count):
            other = cell_before(graph, point, move)
            if other >= 0 and (graph.depths[other] == 0 or graph.depths[other] > depth + 1):
                if moves_from(graph, other) & only(move):
                    reach_cell(search, other, depth)
        if should_stop(context, graph.move_count):
            return INTERRUPTED
    return DONE


cdef Status note_closer_moves(
    Table* table, const Graph* graph, Cells reached, Context* context
) noexcept nogil:
    cdef Box box = table.box
    cdef cell_t cell
    cdef moves_t moves
    cdef int move
    for cell in reached.at[:reached.count]:
        box = enlarged(box, point_of(graph, cell))
    if move_to_box(table, graph, box) != DONE:
        return NO_MEMORY
    for cell in reached.at[:reached.count]:
        if graph.depths[cell] < -1:  # expanded, and not the goal
            moves = 0
            for move in range(graph.move_count):
                moves |= <moves_t>(
                    graph.depths[neighbour(graph, cell, move)] == graph.depths[cell] + 1) << move
            set_known_moves(table, graph, cell, moves)
        if should_stop(context, graph.move_count):
            return INTERRUPTED
    return DONE


cdef inline cell_t next_on_route(
    const Table* table, const Graph* graph, cell_t cell
) noexcept nogil:
    cdef int move = lowest_bit(known_moves(table, graph, cell))
    return neighbour(graph, cell, move) if graph.wraps else cell + graph.steps[move]


cdef int32_t count_steps(
    const Table* table, const Graph* graph, cell_t cell, int32_t cached
) noexcept nogil:
    cdef cell_t ahead = cell
    cdef int32_t step, steps = 0
    while ahead != table.goal and (steps >= cached or graph.depths[ahead] == 0):
        ahead, steps = next_on_route(table, graph, ahead), steps + 1
    cdef int32_t distance = steps + graph.depths[ahead]
    for step in range(min(steps, cached)):
        graph.depths[cell] = distance - step
        cell = next_on_route(table, graph, cell)
    return distance


cdef void forget_steps(const Table* table, const Graph* graph, cell_t cell) noexcept nogil:
    while graph.depths[cell]:
        graph.depths[cell] = 0
        cell = next_on_route(table, graph, cell)
