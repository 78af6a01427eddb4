# A field around one end, read as if each other cell were the second end of a route.
#
# `open_ends` opens only the two ends of a pair, so no route may pass through a third. The other
# ends therefore stay closed in the search, and each is joined to the field by its best last move.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.containers.arena cimport grow, new_block
from fastmaze._kernels.domain.answer cimport WITH_PARENTS, Answer, distance_at, empty_tree
from fastmaze._kernels.domain.board cimport move_cost, reversed_board, steps_from
from fastmaze._kernels.domain.grid cimport (
    Cells, Grid, Vector, cell_at, cell_count, contains, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport EXPLORE, FLOW, Link, has_unit_steps, is_closed
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.driver cimport describe_query, run_query
from fastmaze._kernels.ends cimport lay_board_round_field, step_into_field
from fastmaze._kernels.search.astar cimport tabulate_turns
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop_at
from fastmaze._kernels.trees.reading cimport headings_of


cdef double UNKNOWN = -1


cdef Status grow_field(
    Field* field, const Query* query, cell_t end, bint backward, double max_distance,
    Context* context,
) noexcept nogil:
    cdef Query search = query[0]
    cdef Answer answer
    field.query, field.end, field.context = query, end, context
    search.sources, search.goals = Cells(&field.end, 1), Cells(NULL, 0)
    search.open_ends = query.open_ends and is_closed(query, end)
    describe_query(&search)
    field.limit = search.limit
    search.job = FLOW if backward else EXPLORE
    search.max_distance = min(max_distance, query.max_distance)
    field.certain = INFINITY if max_distance >= query.max_distance else UNKNOWN
    if backward:  # the heading belongs to the other end
        search.turns.heading.on = [0, 0, 0]
    field.arrays, field.turns = new_block(&context.arena, 0), NULL
    answer.provide, answer.owner = provide, field
    cdef Status status = run_query(&search, &answer, context)
    if status != DONE:
        return status
    field.tree = answer.tree
    if field.certain == UNKNOWN:
        field.certain = INFINITY if has_run_out(field, max_distance) else max_distance
    if query.turns.counted:
        field.turns = tabulate_turns(query, context)
        if field.turns == NULL:
            return NO_MEMORY
    if query.open_ends:
        status = lay_board_round_field(&field.board, &field.window, context)
        if status == DONE and not backward:
            field.board = reversed_board(&field.board)
    return status


cdef Status provide(void* owner, const Query* window, unsigned arrays, Tree* tree) noexcept nogil:
    cdef Field* field = <Field*>owner
    cdef uint64_t nodes = <uint64_t>cell_count(&window.terrain.grid) * headings_of(window)
    cdef uint64_t size = nodes * (4 if has_unit_steps(window) else 8)
    cdef uint64_t parents_size = 4 * nodes if arrays & WITH_PARENTS else 0
    cdef char* memory = <char*>grow(field.arrays, size + parents_size)
    cdef size_t node
    if memory == NULL:
        return NO_MEMORY
    field.window, tree[0] = window[0], empty_tree()
    if arrays & WITH_PARENTS:
        tree.parent = <cell_t*>(memory + size)
    if has_unit_steps(window):
        tree.depths = <int32_t*>memory
    else:
        tree.distances = <double*>memory
    if window.turns.counted:
        for node in range(<size_t>nodes):
            tree.distances[node] = INFINITY
            if should_stop_at(field.context, node):
                return INTERRUPTED
    return DONE


cdef inline bint has_run_out(const Field* field, double max_distance) noexcept nogil:
    """Whether the search ran out of cells, so that a greater range would add none."""
    cdef const Query* window = &field.window
    cdef size_t node
    cdef double costliest = window.most_cost * window.terrain.table.longest + 2 * window.turns.cost
    cdef Link link
    for link in window.terrain.leaving.at[:window.terrain.leaving.count]:
        costliest = max(costliest, link.cost)
    for node in range(cell_count(&window.terrain.grid) * headings_of(window)):
        if max_distance - costliest < distance_at(&field.tree, <cell_t>node) < INFINITY:
            return False
    return True


cdef bint read_distance(const Field* field, cell_t cell, double* distance) noexcept nogil:
    cdef const Grid* grid = &field.window.terrain.grid
    cdef Vector position
    if cell == field.end:
        distance[0] = 0
        return True
    if cell_count(grid) != cell_count(&field.query.terrain.grid):
        position = shifted(
            coordinates(&field.query.terrain.grid, cell), field.window.window.origin, -1)
        cell = cell_at(grid, position) if contains(grid, position) else -1
    cdef double least = distance_in_window(field, cell) if cell >= 0 else INFINITY
    distance[0] = least if least <= field.limit else INFINITY
    return least <= field.certain


cdef inline double distance_in_window(const Field* field, cell_t cell) noexcept nogil:
    if field.query.open_ends and field.board.states[cell] & WALL:
        return by_last_move(field, cell)
    return distance_at(&field.tree, cell) if field.turns == NULL else by_best_heading(field, cell)


cdef inline double by_best_heading(const Field* field, cell_t cell) noexcept nogil:
    cdef size_t move, count = field.window.terrain.table.count
    cdef double least = INFINITY
    for move in range(count):
        least = min(least, field.tree.distances[cell * count + move] + first_turn(field, move))
    return least


cdef inline double by_last_move(const Field* field, cell_t cell) noexcept nogil:
    cdef const Board* board = &field.board
    if field.turns == NULL:
        return step_into_field(board, cell, &field.tree).distance
    cdef const int32_t* steps = steps_from(board, cell)
    cdef cell_t neighbour
    cdef size_t move
    cdef double least = INFINITY
    for move in range(board.table.count):
        neighbour = cell + steps[move]
        if not board.states[neighbour] & WALL:
            least = min(least, with_turns(field, neighbour, move)
                        + move_cost(board, cell, move, neighbour))
    return least


cdef inline double with_turns(const Field* field, cell_t cell, size_t move) noexcept nogil:
    """The distance of `cell`, with the turns that it takes to add `move`."""
    cdef size_t last, count = field.window.terrain.table.count
    cdef double least = INFINITY
    if cell == field.window.sources.at[0]:
        return field.turns[count * count + move]
    for last in range(count):
        least = min(
            least, field.tree.distances[cell * count + last] + field.turns[last * count + move])
    return least + first_turn(field, move)


cdef inline double first_turn(const Field* field, size_t move) noexcept nogil:
    """From the heading at the start, which a backward search has left out."""
    cdef size_t count = field.window.terrain.table.count
    return field.turns[count * count + move] if field.window.job == FLOW else 0
