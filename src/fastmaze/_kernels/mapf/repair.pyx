# Mends a table when cells open or close: Ramalingam and Reps, "An incremental algorithm for a
# generalization of the shortest-path problem" (1996).
#
# 1. Take the lost moves out. A cell that has no closer move left is an orphan, and the moves into
#    it are taken out too.
# 2. Run Dijkstra's algorithm from the orphans' neighbours and the gained moves, as far as it finds
#    routes that are as short as the old ones, and within the table's regions.
#
# If the work grows larger than a new search, or leaves the table's box, the table is cleared.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, mark, new_block, release
from fastmaze._kernels.containers.heap cimport Heap, heap_make_room, heap_pop, heap_push, new_heap
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.graph cimport (
    Change, cell_before, moves_from, moves_t, neighbour, only, point_of, update_moves,
)
from fastmaze._kernels.mapf.table cimport (
    Table, clear_table, count_steps, estimate, forget_steps, is_covered, known_moves,
    set_known_moves, words_at,
)
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, should_stop


cdef enum:
    UNREACHED = 0x7FFFFFFF
    # For each visit that the table cost, a repair may take one note and read this many changes.
    CHANGES_PER_VISIT = 64
    SPARE_VISITS = 32  # are added, so that a small table is mended too
    CACHED_STEPS = 24  # the routes of cells that lie side by side have mostly met by then

cdef struct Note:  # what a cell's entry is going to be; its vertex's `occupancy` is its number + 1
    cell_t cell
    int32_t distance
    moves_t closer

cdef struct Repair:
    Table* table
    const Graph* graph
    Note* notes
    size_t count, capacity
    Heap heap


cdef Status close_cells(
    Graph* graph, Cells stale, Cells closed, Guide** guides, size_t guide_count, Context* context
) noexcept nogil:
    cdef cell_t cell
    for cell in stale.at[:stale.count]:
        graph.closed[cell] = False
    for cell in closed.at[:closed.count]:
        graph.closed[cell] = True
    cdef Block* changes = new_block(&context.arena, 0)
    cdef size_t i, count = 0
    cdef Status status = update_moves(graph, stale, changes, &count, context)
    for i in range(guide_count):
        if status != DONE:
            clear_table(&guides[i].table)
        elif count:
            repair_table(&guides[i].table, graph, <const Change*>changes.data, count, context)
            status = INTERRUPTED if should_stop(context, 1) else DONE
    return status


cdef void repair_table(
    Table* table, const Graph* graph, const Change* changes, size_t count, Context* context
) noexcept nogil:
    if table.closer == NULL:
        return
    cdef size_t i, before = mark(&context.arena)
    cdef uint64_t visits = table.visits + SPARE_VISITS
    cdef Repair repair
    repair.table, repair.graph, repair.count = table, graph, 0
    repair.capacity = <size_t>min(visits, graph.size + 2)
    repair.notes = <Note*>allocate(&context.arena, <uint64_t>repair.capacity * sizeof(Note))
    repair.heap = new_heap(&context.arena)
    cdef bint is_mended = (
        repair.notes != NULL and count <= CHANGES_PER_VISIT * visits
        and find_orphans(&repair, changes, count) and find_routes(&repair, changes, count))
    for i in range(repair.count):
        graph.vertices[repair.notes[i].cell].occupancy = 0
        forget_steps(table, graph, repair.notes[i].cell)
        is_mended &= words_at(table, graph, point_of(graph, repair.notes[i].cell)) != NULL
    if is_mended:
        for i in range(repair.count):
            set_known_moves(table, graph, repair.notes[i].cell, repair.notes[i].closer)
    else:
        clear_table(table)
    context.work += count + 16 * repair.count
    release(&context.arena, before)


cdef inline Note* add_note(
    Repair* repair, cell_t cell, int32_t distance, moves_t closer
) noexcept nogil:
    """Needs room."""
    repair.notes[repair.count] = Note(cell, distance, closer)
    repair.count += 1
    repair.graph.vertices[cell].occupancy = <uint32_t>repair.count
    return repair.notes + repair.count - 1


cdef inline Note* note_on(const Repair* repair, cell_t cell) noexcept nogil:
    """Or NULL."""
    cdef uint32_t number = repair.graph.vertices[cell].occupancy
    return repair.notes + number - 1 if number else NULL


cdef int32_t distance_of(Repair* repair, cell_t cell) noexcept nogil:
    """The best known so far. Needs room for a note: `forget_steps` is called for each note."""
    cdef Note* note = note_on(repair, cell) if repair.count else NULL
    if note == NULL and is_covered(repair.table, repair.graph, cell):
        note = add_note(repair, cell, count_steps(repair.table, repair.graph, cell, CACHED_STEPS),
                        known_moves(repair.table, repair.graph, cell))
    return note.distance if note != NULL else UNREACHED


cdef inline bint take_out(Repair* repair, cell_t cell, moves_t moves) noexcept nogil:
    cdef moves_t closer = known_moves(repair.table, repair.graph, cell)
    if closer & moves:
        set_known_moves(repair.table, repair.graph, cell, closer & ~moves)
        if closer & ~moves == 0:
            if repair.count == repair.capacity:
                return False
            add_note(repair, cell, UNREACHED, 0)
    return True


cdef bint find_orphans(Repair* repair, const Change* changes, size_t count) noexcept nogil:
    cdef size_t i
    cdef cell_t other
    cdef int move
    for i in range(count):
        if changes[i].lost and not take_out(repair, changes[i].cell, changes[i].lost):
            return False
    i = 0
    while i < repair.count:
        for move in range(repair.graph.move_count):
            other = cell_before(repair.graph, point_of(repair.graph, repair.notes[i].cell), move)
            if other >= 0 and not take_out(repair, other, only(move)):
                return False
        i += 1
    return True


cdef inline bint is_in_regions(
    const Table* table, const Graph* graph, cell_t cell, int32_t distance
) noexcept nogil:
    cdef int i
    for i in range(table.region_count):
        if distance + estimate(graph, table.regions[i].aim, cell) <= table.regions[i].bound:
            return True
    return table.is_whole


cdef bint relax(Repair* repair, cell_t cell, moves_t moves) noexcept nogil:
    cdef const Table* table = repair.table
    cdef const Graph* graph = repair.graph
    cdef Note* note
    cdef int32_t onward
    cdef int move
    while moves:
        move, moves = lowest_bit(moves), moves & (moves - 1)
        if repair.count + 2 > repair.capacity or not heap_make_room(&repair.heap, 1):
            return False
        onward = distance_of(repair, neighbour(graph, cell, move))
        if (onward == UNREACHED or not is_in_regions(table, graph, cell, onward + 1)
                or onward >= distance_of(repair, cell)):
            continue
        note = note_on(repair, cell)
        if note == NULL:
            note = add_note(repair, cell, UNREACHED, 0)
        if onward + 1 < note.distance:
            note.distance, note.closer = onward + 1, 0
            heap_push(&repair.heap, note.distance, cell)
        note.closer |= only(move)
    return True


cdef bint find_routes(Repair* repair, const Change* changes, size_t count) noexcept nogil:
    cdef const Graph* graph = repair.graph
    cdef size_t i, orphans = repair.count
    cdef cell_t cell, other
    cdef int move
    for i in range(orphans):
        if not relax(repair, repair.notes[i].cell, moves_from(graph, repair.notes[i].cell)):
            return False
    for i in range(count):
        if changes[i].gained and not relax(repair, changes[i].cell, changes[i].gained):
            return False
    while repair.heap.count:
        cell = heap_pop(&repair.heap)
        for move in range(graph.move_count):
            other = cell_before(graph, point_of(graph, cell), move)
            if other >= 0 and moves_from(graph, other) & only(move):
                if not relax(repair, other, only(move)):
                    return False
    return True
