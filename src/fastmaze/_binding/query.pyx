# One call's terrain, options and ends: the one form of a query.

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free

from fastmaze._binding.arrays cimport address, cells_in, check_signals_at
from fastmaze._binding.cells cimport read_cell, read_cells, view_mask
from fastmaze._binding.terrain cimport put_costs_in_order, read_terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.costs cimport cost_in_any_order
from fastmaze._kernels.domain.grid cimport cell_count, coordinates, offset_by
from fastmaze._kernels.domain.move_costs cimport BadMove, check_moves_at_ends
from fastmaze._kernels.domain.stack cimport is_stack
from fastmaze._kernels.domain.walls cimport Mask, Walls, flat_bytes, is_wall, overlap, walls_of
from fastmaze._kernels.support.context cimport DONE, Status

from fastmaze._options import unexpected_option
from fastmaze._types import BlockedOption, QueryOptions, RouteQueryOptions
from fastmaze._validation import costs as cost_checks, ends as end_checks, links as link_checks
from fastmaze._validation import move_arrays, options as option_checks
from fastmaze._validation.cells import item_name
from fastmaze._validation.scalars import as_choice, as_flag, as_number


cdef enum:
    FEW_COMPARISONS = 1 << 16  # of ends with blocked cells; more take longer than a set of bits

ROUTE_OPTIONS = RouteQueryOptions.__optional_keys__
FIELD_OPTIONS = QueryOptions.__optional_keys__
BLOCKED_ALONE = BlockedOption.__optional_keys__


@cython.final
@cython.no_gc
cdef class Query:
    """Keeps alive all that its `data` points into."""


cdef Query read_query(grid, domain.Job job, dict options, frozenset allowed):
    cdef Query query = Query.__new__(Query)
    cdef bint is_search = allowed is ROUTE_OPTIONS or allowed is FIELD_OPTIONS
    query.is_search = is_search
    if type(grid) is Prepared:
        query.prepared = <Prepared>grid
        query.terrain, query.data.prepared = query.prepared.terrain, query.prepared.data
    else:
        query.terrain = read_terrain(grid, options, False, is_search and has_open_ends(options))
        if query.terrain.cost is not None and (not is_search or is_stack(&query.terrain.data)):
            put_costs_in_order(query.terrain)
    query.data.terrain, query.data.job = query.terrain.data, job
    query.data.max_distance = INFINITY
    if not options:
        return query
    for name, value in options.items():
        if name not in allowed:
            raise unexpected_option(name)
        if name == "open_ends":
            query.data.open_ends = read_flag("open_ends", value)
        elif value is None:
            continue
        elif name == "blocked" and is_search and view_mask(
                query.terrain, value, &query.data.terrain.walls.blocked):
            query.blocked, query.data.prepared = value, domain.with_more_walls(query.data.prepared)
        elif name == "blocked":
            query.blocked = read_cells(query.terrain, "blocked", value, True)
            query.data.blocked = cells_in(query.blocked)
        elif name == "max_distance":
            query.data.max_distance = read_max_distance(value)
        elif name == "turn_cost" or name == "heading":
            query.data.turns.counted = True
    if query.data.turns.counted:
        if query.terrain.links is not None:
            raise link_checks.with_turns()
        query.data.turns.cost, direction = option_checks.as_turns(
            options.get("turn_cost"), options.get("heading"), query.terrain.ndim)
        query.data.turns.heading.on = direction
    return query


cdef int has_open_ends(dict options) except -1:
    return bool(options) and read_flag("open_ends", options.get("open_ends", False))


cdef double read_max_distance(value) except -1:
    cdef int overflow
    cdef double number = -1
    if type(value) is int:
        number = PyLong_AsLongAndOverflow(value, &overflow)
    elif type(value) is float:
        number = value
    return number if number >= 0 else as_number("max_distance", value, 0)


cdef int read_flag(str name, value) except -1:
    return value is True or (value is not False and as_flag(name, value))


cdef int read_method(Query query, method, partial) except -1:
    query.data.partial = read_flag("partial", partial)
    if query.data.partial and query.data.turns.counted:
        raise option_checks.partial_with_turns()
    if type(method) is not str or <str>method != "auto":
        query.data.method = as_choice("method", method, option_checks.METHODS)
    if query.data.method == domain.BY_BFS and not domain.has_unit_steps(&query.data):
        raise option_checks.bfs_without_unit_steps()
    return 0


cdef Cells read_end(Query query, str name, cell, cell_t* index, bint may_be_closed=False) except *:
    index[0] = read_cell(query.terrain, name, cell)
    if not (may_be_closed or query.data.open_ends) and domain.is_closed(&query.data, index[0]):
        raise closed_end(query, name, index[0])
    return Cells(index, 1)


cdef bytes read_ends(Query query, str name, cells, bint may_be_closed=False):
    cdef bytes block = read_cells(query.terrain, name, cells)
    if may_be_closed or query.data.open_ends:
        return block
    cdef Cells ends = cells_in(block)
    cdef size_t i = first_closed(query, ends)
    if i < ends.count:
        raise closed_end(query, item_name(name, cells, i), ends.at[i])
    return block


cdef int read_sources(Query query, str name, sources, initial) except -1:
    query.sources = read_ends(query, name, sources)
    query.data.sources = cells_in(query.sources)
    if initial is not None:
        query.initial = option_checks.as_initial(initial, name, sources, query.data.sources.count)
        query.data.initial = <const double*>address(query.initial)
    return 0


cdef int read_goals(Query query, goals) except -1:
    if not use_goal_mask(query, goals):
        query.goals = read_ends(query, "goals", goals)
        query.data.goals = cells_in(query.goals)
    return 0


cdef int use_goal_mask(Query query, goals) except -1:
    """If it can stay in place, and is sure to hold only open cells."""
    cdef const domain.Terrain* terrain = &query.data.terrain
    cdef Mask mask
    cdef cell_t cell
    if (query.data.open_ends or query.data.prepared.index != NULL
            or not view_mask(query.terrain, goals, &mask)):
        return False
    for cell in query.data.blocked.at[:query.data.blocked.count]:
        if mask.data[offset_by(mask.strides, coordinates(&terrain.grid, cell))]:
            return False
    cdef Walls marks = walls_of(&mask)
    cdef const uint8_t* flat[2]
    cdef bint is_closed = False
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = flat_bytes(&terrain.walls, &terrain.grid, &flat[0], &workspace.context)
        if status == DONE:
            status = flat_bytes(&marks, &terrain.grid, &flat[1], &workspace.context)
        if status == DONE:
            is_closed = overlap(flat[0], flat[1], cell_count(&terrain.grid), workspace.context.avx2)
    workspace.finish(status)
    if not is_closed:
        query.goals, query.data.goal_mask = goals, mask
    return not is_closed


cdef Py_ssize_t first_closed(Query query, Cells ends) except -1:
    """Its index among the ends, or their count if all are open."""
    cdef size_t i
    if ends.count > 1 and ends.count * query.data.blocked.count > FEW_COMPARISONS:
        return first_closed_of_many(query, ends)
    for i in range(ends.count):
        if domain.is_closed(&query.data, ends.at[i]):
            return i
        check_signals_at(i)
    return ends.count


cdef Py_ssize_t first_closed_of_many(Query query, Cells ends) except -1:
    cdef const domain.Terrain* terrain = &query.data.terrain
    cdef uint8_t* blocked = <uint8_t*>calloc(cell_count(&terrain.grid) // 8 + 1, 1)
    cdef cell_t cell
    cdef size_t i = 0
    if blocked == NULL:
        raise MemoryError
    for cell in query.data.blocked.at[:query.data.blocked.count]:
        blocked[cell >> 3] |= 1 << (cell & 7)
    for cell in ends.at[:ends.count]:
        if blocked[cell >> 3] >> (cell & 7) & 1 or is_wall(&terrain.walls, &terrain.grid, cell):
            break
        i += 1
    free(blocked)
    return i


cdef closed_end(Query query, str name, cell_t cell):
    cdef const domain.Terrain* terrain = &query.terrain.data  # without the blocked cells
    cdef double cost = cost_in_any_order(&terrain.costs, &terrain.grid, cell)
    return end_checks.closed_end(
        name, query.terrain.position_of(cell), is_wall(&terrain.walls, &terrain.grid, cell), cost,
        call_takes_open_ends=query.is_search and query.data.job != domain.EIKONAL)


cdef int check_opened_ends(Query query, Cells starts, Cells goals) except -1:
    if query.terrain.unpriced is not None:
        cost_checks.check_only_ends_are_bad(
            query.terrain.cost, query.terrain.unpriced,
            (<const char*>starts.at)[:4 * starts.count] + (<const char*>goals.at)[:4 * goals.count])
    if not query.data.open_ends or query.terrain.move_cost is None:
        return 0
    cdef BadMove bad
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = check_moves_at_ends(&query.data, starts, goals, &bad, &workspace.context)
    workspace.finish(status)
    if bad.cell >= 0:
        raise move_arrays.bad_move(
            query.terrain.move_cost, query.terrain.position_of(bad.cell), bad.move, True)
    return 0
