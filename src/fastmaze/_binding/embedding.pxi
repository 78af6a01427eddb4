# The two searches behind capi.pyx: the default rules, with no Python object and no GIL.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from fastmaze._kernels.choice cimport WAVES
from fastmaze._kernels.field cimport fill_field
from fastmaze._kernels.general.tree cimport Tree, empty_tree
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.costs cimport no_costs
from fastmaze._kernels.model.grid cimport Cells, Grid, Route
from fastmaze._kernels.model.moves cimport MoveTable
from fastmaze._kernels.model.walls cimport contiguous_walls
from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport Status


cdef const MoveTable* default_table = &DEFAULT_2D.table


cdef void begin_default_query(
    model.Query* query, model.Job job, const uint8_t* walls, const Grid* grid, const int32_t* source
) noexcept nogil:
    memset(query, 0, sizeof(model.Query))
    query.terrain.grid, query.terrain.walls = grid[0], contiguous_walls(walls, grid)
    query.terrain.table, query.terrain.costs = default_table, no_costs()
    query.job, query.sources, query.max_distance = job, Cells(source, 1), INFINITY


cdef Status default_route(
    const uint8_t* walls, const Grid* grid, int32_t start, int32_t goal, bint wants_path,
    Scratch* scratch, Route* route,
) noexcept nogil:
    cdef model.Query query
    begin_default_query(&query, model.PATH if wants_path else model.DISTANCE, walls, grid, &start)
    query.goals = Cells(&goal, 1)
    return find_route(&query, scratch, route)


cdef Status default_flow(
    const uint8_t* walls, const Grid* grid, int32_t goal, int32_t* distances, Scratch* scratch
) noexcept nogil:
    cdef model.Query query
    cdef Tree tree = empty_tree()
    begin_default_query(&query, model.FLOW, walls, grid, &goal)
    model.work_out_bounds(&query)
    tree.steps = distances
    return fill_field(&query, WAVES, &tree, scratch)
