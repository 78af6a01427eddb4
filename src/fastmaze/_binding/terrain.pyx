# A grid with its rules: what is the same for every query on a map.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport uint8_t
from libc.string cimport memset

from fastmaze._binding.arrays cimport (
    BOOL, FLOAT32, FLOAT64, UINT8, Layout, address, is_contiguous, ndarray, new_bytes, read_layout,
    spread_strides,
)
from fastmaze._binding.links cimport read_links, use_links
from fastmaze._binding.nested_lists cimport read_nested_lists
from fastmaze._binding.rules cimport read_rules
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain.costs cimport CostType, may_overflow, no_costs
from fastmaze._kernels.domain.grid cimport cell_count, set_shape
from fastmaze._kernels.domain.move_costs cimport BadMove, survey_move_costs
from fastmaze._kernels.domain.moves cimport Move, MoveArray
from fastmaze._kernels.domain.survey cimport Survey, survey_costs
from fastmaze._kernels.domain.walls cimport contiguous_walls, flatten_walls
from fastmaze._kernels.support.context cimport Status

import numpy as np

from fastmaze._validation import costs as cost_checks, move_arrays
from fastmaze._validation.blocks import converted
from fastmaze._validation.grids import as_walls
from fastmaze._validation.rules import MOVEMENT, RULES
from fastmaze._validation.together import read_together


# The dtypes that are read in place. A float's sign is no part of its value, since -0.0 is open.
cdef dict VALUE_BITS = {
    dtype: 2 ** (8 * dtype.itemsize - (dtype.kind == "f")) - 1
    for dtype in map(np.dtype, "?bBhHiIlLqQefd")
}
cdef frozenset RULE_NAMES = frozenset(RULES), MOVEMENT_NAMES = frozenset(MOVEMENT)


@cython.final
@cython.no_gc
cdef class Terrain(Space):
    @property
    def charge(self):
        return "mean" if self.data.costs.mean else None

    @property
    def walls(self):
        """As a contiguous uint8 array."""
        if not self.is_flat:
            flatten(self)
        return np.frombuffer(self.source, UINT8).reshape(self.shape)


@cython.final
cdef class Prepared:
    """A terrain, and all that has been derived from it to answer queries sooner."""

    @property
    def nbytes(self):
        cdef Terrain terrain = self.terrain
        held = (
            terrain.source, terrain.cost, terrain.exits, terrain.move_cost, terrain.link_tables,
            *(terrain.links or ()), self.regions, self.lines, self.index,
        )
        return sum([
            len(part) if type(part) is bytes else part.nbytes for part in held if part is not None])


cdef Terrain read_terrain(grid, dict options, bint snapshot=False, bint defers=False):
    if type(grid) is Terrain:
        return <Terrain>grid
    if options and not (is_plain(grid) and is_plain(options.get("cost"))):
        grid = read_together(grid, options)
    cdef Terrain terrain = Terrain.__new__(Terrain)
    if not read_usual_grid(terrain, grid):
        walls = as_walls(grid, allow_3d=True)
        terrain.take_shape(walls.shape)
        use_flat_walls(terrain, walls)
    if snapshot:
        flatten(terrain)
    terrain.data.grid, terrain.data.costs = terrain.grid, no_costs()
    if options and has_rules(options):
        read_rule_options(terrain, options, snapshot, defers)
    else:
        use_rules(terrain, read_rules(terrain, None))
    return terrain


cdef bint is_plain(array) noexcept:
    return type(array) is ndarray or type(array) is list or array is None


cdef int has_rules(dict options) except -1:
    for name in options:
        if name in RULE_NAMES:
            return True
    return False


cdef int read_usual_grid(Terrain terrain, grid) except -1:
    cdef Layout layout
    if type(grid) is list:
        block = read_nested_lists(<list>grid, terrain)
        return block is not None and use_flat_walls(terrain, block)
    if type(grid) is not ndarray:
        return False
    dtype = grid.dtype
    value_bits = 0xFF if dtype is UINT8 or dtype is BOOL else VALUE_BITS.get(dtype)
    if value_bits is None:
        return False
    read_layout(grid, &layout)
    if not set_shape(&terrain.grid, layout.shape, layout.ndim):
        return False
    terrain.ndim, terrain.source = layout.ndim, grid
    terrain.is_flat = layout.itemsize == 1 and is_contiguous(&layout)
    terrain.data.walls.data, terrain.data.walls.itemsize = layout.data, layout.itemsize
    terrain.data.walls.value_bits = value_bits
    spread_strides(&layout, terrain.data.walls.strides)
    return True


cdef int use_flat_walls(Terrain terrain, walls) except -1:
    terrain.source, terrain.is_flat = walls, True
    terrain.data.walls = contiguous_walls(<const uint8_t*>address(walls), &terrain.grid)
    return True


cdef int flatten(Terrain terrain) except -1:
    """Give the terrain its own copy of the walls."""
    cdef bytes block = new_bytes(cell_count(&terrain.grid))
    cdef uint8_t* walls = <uint8_t*>PyBytes_AS_STRING(block)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = flatten_walls(&terrain.data.walls, &terrain.grid, walls, &workspace.context)
    workspace.finish(status)
    return use_flat_walls(terrain, block)


cdef void use_rules(Terrain terrain, Rules rules) noexcept:
    terrain.rules, terrain.data.table, terrain.data.wrap = rules, &rules.table, rules.wrap


cdef int read_rule_options(Terrain terrain, dict options, bint snapshot, bint defers) except -1:
    use_rules(terrain, read_rules(
        terrain, {name: options.pop(name) for name in tuple(options) if name in MOVEMENT_NAMES}))
    cost, charge = options.pop("cost", None), options.pop("charge", None)
    if cost is not None:
        read_costs(terrain, cost, snapshot)
        if terrain.unpriced is not None and not defers:
            raise cost_checks.first_bad_cost(terrain.cost, terrain.unpriced)
    if charge is not None:
        terrain.data.costs.mean = cost_checks.charges_mean(charge, cost)
    if (exits := options.pop("exits", None)) is not None:
        terrain.exits = move_arrays.as_exits(
            exits, (*terrain.shape, terrain.rules.table.count), snapshot)
        terrain.data.exits = view_of(terrain.exits)
    if (move_cost := options.pop("move_cost", None)) is not None:
        read_move_costs(terrain, move_cost, snapshot)
    if (links := options.pop("links", None)) is not None:
        terrain.links = read_links(terrain, links)
        terrain.link_tables = use_links(&terrain.data, terrain.links[0], terrain.links[1])
    if may_overflow(&terrain.data.costs, terrain.data.table.longest):
        raise cost_checks.too_large("spacing" if move_cost is None else "move_cost")
    return 0


cdef int read_costs(Terrain terrain, cost, bint snapshot) except -1:
    cdef Layout layout
    cdef bint is_usual = type(cost) is ndarray and not snapshot
    if is_usual:
        dtype = cost.dtype
        is_usual = dtype is UINT8 or dtype is FLOAT32 or dtype is FLOAT64
    if is_usual:
        read_layout(cost, &layout)
        is_usual = terrain.has_shape(&layout)
    if is_usual and not is_contiguous(&layout):
        is_usual = terrain.data.costs.is_transposed = cost.flags.f_contiguous and cost.flags.aligned
    use_costs(terrain, cost if is_usual else cost_checks.as_costs(cost, terrain.shape))
    return survey(terrain)


cdef int use_costs(Terrain terrain, cost) except -1:
    cdef Layout layout
    read_layout(cost, &layout)
    terrain.cost = cost
    terrain.data.costs.data, terrain.data.costs.type = layout.data, <CostType>layout.itemsize
    return 0


cdef int put_costs_in_order(Terrain terrain) except -1:
    if terrain.data.costs.is_transposed:
        use_costs(terrain, converted(terrain.cost, terrain.cost.dtype))
        terrain.data.costs.is_transposed = False
    return 0


cdef int survey(Terrain terrain) except -1:
    """It reads the walls in the same order as the costs."""
    cdef bint is_transposed = terrain.data.costs.is_transposed
    cdef Terrain ordered = terrain
    if is_transposed:
        walls = terrain.source if type(terrain.source) is ndarray else terrain.walls
        ordered = read_terrain(walls.T, None)
    if not ordered.is_flat:
        flatten(ordered)
    cdef Survey found
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = survey_costs(
            <const uint8_t*>ordered.data.walls.data, cell_count(&terrain.grid),
            &terrain.data.costs, &found, &workspace.context)
    workspace.finish(status)
    if found.has_bad_cost and terrain.unpriced is None:  # once, though another thread edits them
        terrain.unpriced = cost_checks.bad_costs(terrain.cost, terrain.walls)
        use_flat_walls(terrain, np.ascontiguousarray(terrain.walls | terrain.unpriced))
        survey(terrain)
    elif found.has_infinity and is_transposed:
        read_usual_grid(terrain, cost_checks.with_infinite_costs(ordered.walls, terrain.cost.T).T)
    elif found.has_infinity:
        use_flat_walls(terrain, cost_checks.with_infinite_costs(terrain.walls, terrain.cost))
    return 0


cdef MoveArray view_of(array) except *:
    cdef Layout layout
    cdef MoveArray view
    read_layout(array, &layout)
    view.data, view.itemsize = layout.data, layout.itemsize
    view.strides = move_arrays.strides_of(array)
    return view


cdef int read_move_costs(Terrain terrain, move_cost, bint snapshot) except -1:
    cdef const MoveTable* table = &terrain.rules.table
    terrain.move_cost = move_arrays.as_move_costs(
        move_cost, (*terrain.shape, table.count), terrain.rules.movement, snapshot)
    terrain.data.lengths = view_of(terrain.move_cost)
    terrain.bounded_moves = new_bytes((table.count + table.side_count) * sizeof(Move))
    cdef Move* moves = <Move*>address(terrain.bounded_moves)
    cdef domain.Query query
    memset(&query, 0, sizeof(query))
    query.terrain = terrain.data
    cdef BadMove bad
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = survey_move_costs(&query, &terrain.bounds, moves, &bad, &workspace.context)
    workspace.finish(status)
    if bad.cell >= 0:
        raise move_arrays.bad_move(
            terrain.move_cost, terrain.position_of(bad.cell), bad.move, False)
    terrain.data.table = &terrain.bounds
    return 0
