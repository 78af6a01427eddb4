# The map of a MutableMaze. It is an ordinary prepared terrain over arrays that are edited in place.
# What is derived from them is kept true, though not always tight:
#
#   the walls, the board and the lines    follow each edit
#   the bounds on costs and move costs    only widen
#   the regions                           are dropped when a cell opens
#
# All of it is made anew once a share of the map has been edited, which adds a constant to the cost
# of each edit. Flows and crowds read what has changed from a log, so the map need not know them.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy

from fastmaze._binding.arrays cimport INT32, address, cells_in, empty, new_bytes
from fastmaze._binding.cells cimport read_cells
from fastmaze._binding.query cimport read_query
from fastmaze._binding.terrain cimport Terrain, read_terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.containers.arena cimport aligned
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.board cimport board_size, lay_board_in, steps_from
from fastmaze._kernels.domain.costs cimport CostType, Costs, is_usable, may_overflow, stored_cost
from fastmaze._kernels.domain.grid cimport Cells, cell_count, coordinates, point_at
from fastmaze._kernels.domain.lines cimport lines_for, set_in_lines
from fastmaze._kernels.domain.move_costs cimport BadMove, length_at, survey_move_costs
from fastmaze._kernels.domain.moves cimport Move, MoveTable
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.repair cimport origin_near
from fastmaze._kernels.support.context cimport DONE, Status

import threading

from fastmaze._binding.maze import prepare
from fastmaze._options import unexpected_option
from fastmaze._validation import edits as edit_checks, move_arrays
from fastmaze._validation.costs import with_infinite_costs
from fastmaze._validation.links import as_argument
from fastmaze._validation.rules import ARRAYS, rule_arguments
from fastmaze._validation.together import read_together


cdef enum:
    # The log holds one in so many cells, and some more. A reader that is further behind is better
    # off starting again. After as many edits, looser bounds have cost more than new ones would.
    LOG_SHARE = 16
    LEAST_LOG = 256


@cython.final
cdef class Editor(Space):
    """Threads take turns on it. During a turn, `maze` is a Maze of the present map.

    It is no context manager, because Python 3.14 can raise Ctrl-C just after `__enter__`, and then
    skips `__exit__`. The turn would never end.
    """

    def __cinit__(self, grid, dict rules, make_maze, uint64_t edits, /):
        # A terrain counts infinite costs among its walls, but here each can change alone.
        walls = read_terrain(read_together(grid, rules), None, True).walls.copy()
        cdef Terrain terrain = read_terrain(walls, rules, True)
        if rules:
            raise unexpected_option(next(iter(rules)))
        self.take_shape(terrain.shape)
        self.make_maze, self.edits = make_maze, edits
        self.rules = rule_arguments(terrain.rules.movement, self.ndim) | {"charge": terrain.charge}
        if terrain.links is not None:
            self.rules["links"] = as_argument(*terrain.links, self.shape)
        arrays = {name: array for name in ARRAYS if (array := getattr(terrain, name)) is not None}
        load(self, arrays | {"wall": walls})
        self.log_size = cell_count(&self.grid) // LOG_SHARE + LEAST_LOG
        self.log = empty(self.log_size, INT32)
        self.logged = <cell_t*>address(self.log)
        lock = threading.RLock()
        self.lock, self.unlock = lock.acquire, lock.release

    def run(self, call, /, *arguments, **options):
        """Call it during a turn, with `maze` as its first argument."""
        self.take_turn()
        try:
            return call(self.maze, *arguments, **options)
        finally:
            self.end_turn()

    cdef int take_turn(self) except -1:
        self.lock()
        self.depth += 1
        return 0

    cdef int end_turn(self) except -1:
        self.depth -= 1
        self.unlock()
        return 0

    cpdef bytes edited_since(self, uint64_t edits):
        """The cells as int32, some perhaps twice; None if the log no longer holds them all."""
        if self.edits - edits > self.log_size:
            return None
        cdef size_t i, count = <size_t>(self.edits - edits)
        cdef bytes block = new_bytes(4 * count)
        for i in range(count):
            (<cell_t*>PyBytes_AS_STRING(block))[i] = self.logged[(edits + i) % self.log_size]
        return block

    def present_map(self):
        """The grid and the rules. Needs a turn, since the arrays are the editor's own."""
        rules = self.rules | self.arrays
        return rules.pop("wall"), rules

    def tighten(self):
        """Derive all anew, as a copy would. The bounds decide which kernel breaks ties."""
        if self.wear and self.depth == 1:
            load(self, self.arrays)

    def set(self, cells, wall, cost, exits, move_cost, /):
        cdef bytes block = read_cells(self, "cells", cells)
        cdef list given = []
        if wall is True or wall is False:
            given.append(("wall", b"\1" if wall else b"\0"))
        elif wall is not None:
            given.append(read_values(self, "wall", wall, cells, block))
        if cost is not None:
            given.append(read_values(self, "cost", cost, cells, block))
        if exits is not None:
            given.append(read_values(self, "exits", exits, cells, block))
        if move_cost is not None:
            given.append(read_values(self, "move_cost", move_cost, cells, block))
        if not given:
            raise edit_checks.nothing_to_set()
        self.take_turn()
        try:
            if self.depth > 1:
                raise edit_checks.in_another_call()
            if block:
                edit(self, cells_in(block), given)
        finally:
            self.end_turn()


cdef int load(Editor editor, dict arrays) except -1:
    """Check these arrays and derive all from them. If that fails, nothing has changed."""
    rules = editor.rules | arrays
    walls = rules.pop("wall")
    walls = with_infinite_costs(walls, rules["cost"]) if "cost" in rules else walls.copy()
    cdef Prepared prepared = prepare(read_terrain(walls, rules), {})
    cdef Query query = read_query(prepared, domain.FLOW, None, None)
    cdef bytes memory = bytes(board_size(&query.data.terrain) + sizeof(double))
    cdef char* first = aligned(PyBytes_AS_STRING(memory), sizeof(double))
    cdef Board board
    cdef Lines rows, columns
    cdef Status status
    maze = editor.make_maze(prepared)
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = lay_board_in(first, &board, &query.data, &workspace.context)
        if status == DONE and query.data.prepared.lines != NULL:
            status = lines_for(&query.data, &rows, &columns, &workspace.context)
    workspace.finish(status)
    editor.arrays, editor.prepared, editor.maze, editor.query = arrays, prepared, maze, query
    editor.board, editor.board_memory, editor.rows, editor.columns = board, memory, rows, columns
    editor.wear = 0
    return 0


cdef tuple read_values(Editor editor, str name, value, cells, bytes block):
    if name not in editor.arrays:
        raise edit_checks.missing_rule(name)
    row = (editor.board.table.count,) if name == "exits" or name == "move_cost" else ()
    return name, edit_checks.as_values(name, value, cells, len(block) // 4, row)


@cython.final
@cython.no_gc
cdef class Change:
    """Of one array. Each cell has an item of `size` bytes in it."""

    cdef char* items
    cdef size_t size
    cdef bytes old, new  # an item for each edited cell; `new` may be one for all

    cdef void write(self, Cells cells, bytes values) noexcept:
        cdef size_t i, stride = self.size if <size_t>len(values) > self.size else 0
        for i in range(cells.count):
            memcpy(self.item(cells.at[i]), PyBytes_AS_STRING(values) + i * stride, self.size)

    cdef char* item(self, cell_t cell) noexcept:
        return self.items + cell * self.size


cdef Change change_of(stored, values, Cells cells):
    cdef Change change = Change.__new__(Change)
    cdef size_t i
    if type(values) is bytes:
        change.new, change.size = values, 1
    else:
        change.new = values.astype(stored.dtype).tobytes()
        change.size = len(change.new) // len(values)
    change.items, change.old = <char*>address(stored), new_bytes(cells.count * change.size)
    for i in range(cells.count):
        memcpy(PyBytes_AS_STRING(change.old) + i * change.size, change.item(cells.at[i]),
               change.size)
    return change


cdef int edit(Editor editor, Cells cells, list given) except -1:
    cdef dict arrays = editor.arrays  # or a new one, if an array has to be converted
    cdef list changes = []
    cdef Change change
    cdef size_t i
    for name, values in given:
        stored = arrays[name]
        if name != "wall":
            stored = edit_checks.able_to_hold(stored, values, editor.shape + values.shape[1:])
        if stored is not arrays[name]:
            arrays = arrays | {name: stored}
        changes.append(change_of(stored, values, cells))
    cdef const uint8_t* drawn = <const uint8_t*>address(arrays["wall"])
    for change in changes:
        change.write(cells, change.new)
    follow_walls(editor, cells, drawn)
    try:
        check_costs(editor, cells, drawn, arrays.get("cost"))
        if arrays is editor.arrays and widen_bounds(editor, cells):
            editor.wear += cells.count
        else:
            load(editor, arrays)
    except BaseException:
        for change in changes:
            change.write(cells, change.old)
        follow_walls(editor, cells, drawn)
        raise
    for i in range(cells.count):
        for change in changes:
            if memcmp(PyBytes_AS_STRING(change.old) + i * change.size, change.item(cells.at[i]),
                      change.size):
                editor.logged[editor.edits % editor.log_size] = cells.at[i]
                editor.edits += 1
                break
    return 0


cdef void follow_walls(Editor editor, Cells cells, const uint8_t* drawn) noexcept:
    cdef const domain.Terrain* terrain = &editor.prepared.terrain.data
    cdef uint8_t* walls = <uint8_t*>terrain.walls.data
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        if walls[cell] == (drawn[cell] or cost_of(terrain, cell) == INFINITY):
            continue
        walls[cell] ^= WALL
        editor.board.states[cell] ^= WALL
        if editor.prepared.data.lines != NULL:
            set_in_lines(
                &editor.rows, &editor.columns, point_at(&terrain.grid, cell), not walls[cell])
        if not walls[cell]:
            editor.prepared.data.regions, editor.prepared.regions = NULL, None


cdef inline double cost_of(const domain.Terrain* terrain, cell_t cell) noexcept:
    return stored_cost(terrain.costs.data, terrain.costs.type, cell)


cdef int check_costs(Editor editor, Cells cells, const uint8_t* drawn, array) except -1:
    if array is None:
        return 0
    cdef const void* costs = address(array)
    cdef CostType kind = <CostType><int>array.itemsize
    cdef double cost
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        cost = stored_cost(costs, kind, cell)
        if not (drawn[cell] or is_usable(cost) or cost == INFINITY):
            raise edit_checks.bad_cost(editor.position_of(cell), cost)
    return 0


cdef int widen_bounds(Editor editor, Cells cells) except -1:
    """False if the whole map has to be surveyed."""
    if editor.wear + cells.count > editor.log_size:
        return False
    cdef Terrain terrain = editor.prepared.terrain
    cdef Costs costs = terrain.data.costs
    cdef double cost
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        if not editor.board.states[cell] & WALL:
            cost = cost_of(&terrain.data, cell) + 0.0  # -0.0 becomes 0.0
            costs.least, costs.most = min(costs.least, cost), max(costs.most, cost)
    cdef MoveTable table = terrain.data.table[0]
    moves = terrain.bounded_moves
    if terrain.move_cost is not None:
        check_moves(editor, cells)
        moves = widen_table(terrain, cells, &table)
    if may_overflow(&costs, table.longest) or has_become_free(editor, costs, &table):
        return False
    terrain.data.costs = costs
    if terrain.move_cost is not None:
        terrain.bounds, terrain.bounded_moves = table, moves
    return True


cdef int check_moves(Editor editor, Cells cells) except -1:
    """A move with a negative or NaN length may have become possible."""
    cdef const domain.Terrain* terrain = editor.board.terrain
    cdef domain.Terrain any_length = terrain[0]
    cdef Board possible = editor.board
    cdef size_t i, move, near = terrain.table.count + terrain.table.side_count
    cdef cell_t cell, origin, step
    cdef double length
    any_length.lengths.data, possible.terrain = NULL, &any_length
    for cell in cells.at[:cells.count]:
        for i in range(near + 1):
            origin = origin_near(&possible, cell, i) if i < near else cell
            for move in range(terrain.table.count):
                length = length_at(&terrain.lengths, coordinates(&terrain.grid, origin), move)
                if is_usable(length) or length == INFINITY or possible.states[origin] & WALL:
                    continue
                step = steps_from(&possible, origin)[move]
                if step and not possible.states[origin + step] & WALL:
                    raise move_arrays.bad_move(
                        editor.arrays["move_cost"], editor.position_of(origin), move, False)
    return 0


cdef bytes widen_table(Terrain terrain, Cells cells, MoveTable* table):
    """Surveys a map of two cells, with the least and the greatest lengths. Returns the moves."""
    cdef size_t move, count = table.count
    cdef double length, typical = table.typical
    cdef cell_t cell
    extremes = empty((2, count))
    cdef double* least = <double*>address(extremes)
    cdef double* most = least + count
    for move in range(count):
        least[move], most[move] = table.moves[move].length, table.longest
        for cell in cells.at[:cells.count]:
            length = length_at(&terrain.data.lengths, coordinates(&terrain.grid, cell), move)
            if is_usable(length):
                least[move], most[move] = min(least[move], length), max(most[move], length)
    cdef Query query = read_query(terrain, domain.PATH, None, None)
    cdef domain.Terrain* small = &query.data.terrain
    small.grid.shape, small.table = (1, 1, 2), &terrain.rules.table
    small.lengths.data, small.lengths.itemsize = <const char*>least, sizeof(double)
    small.lengths.strides = (0, 0, count * sizeof(double), sizeof(double))
    cdef bytes moves = new_bytes((count + table.side_count) * sizeof(Move))
    cdef BadMove bad
    cdef Workspace workspace = borrow_workspace()
    workspace.finish(survey_move_costs(
        &query.data, table, <Move*>PyBytes_AS_STRING(moves), &bad, &workspace.context))
    table.typical = typical or table.typical
    return moves


cdef int has_become_free(Editor editor, Costs costs, const MoveTable* table) except -1:
    """Whether the bounds hide that every price is 0. Routes must then have the fewest steps."""
    if costs.least == 0 < costs.most and not find_price(
            editor.arrays["cost"], editor.board.states, &editor.priced[0]):
        return True
    return table.shortest == 0 < table.longest and not find_price(
        editor.arrays["move_cost"], NULL, &editor.priced[1])


cdef int find_price(array, const uint8_t* states, size_t* place) except -1:
    """Whether any is above 0, off the walls. It goes on from the last one, so it is seldom slow."""
    cdef const void* prices = address(array)
    cdef CostType kind = <CostType><int>array.itemsize
    cdef size_t _, count = array.size
    for _ in range(count):
        place[0] %= count
        if 0 < stored_cost(prices, kind, place[0]) < INFINITY and not (
                states != NULL and states[place[0]] & WALL):
            return True
        place[0] += 1
    return False
