# The work that a Maze does once for its map.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, uint64_t

from fastmaze._binding.arrays cimport address, new_bytes
from fastmaze._binding.links cimport use_links
from fastmaze._binding.query cimport Query, read_query
from fastmaze._binding.regions cimport label
from fastmaze._binding.rules cimport Rules
from fastmaze._binding.terrain cimport Terrain, read_terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.lines cimport lines_size, pack_lines
from fastmaze._kernels.search.jps.search cimport suits_jps
from fastmaze._kernels.support.context cimport Status

import numpy as np

from fastmaze._options import unexpected_option
from fastmaze._validation.rules import with_reverse_moves


def prepare(grid, dict rules, /):
    """A Maze's terrain: a snapshot, with what the kernels can work out ahead of any query."""
    cdef Terrain terrain = read_terrain(grid, rules, True)
    if rules:
        raise unexpected_option(next(iter(rules)))

    # Regions as if every move went both ways: those that are apart then are surely apart.
    cdef Query query = read_query(terrain, domain.REGIONS, None, None)
    cdef Rules both_ways = Rules(with_reverse_moves(terrain.rules.movement, terrain.shape))
    query.data.terrain.table, query.data.terrain.exits = &both_ways.table, NULL
    query.data.terrain.move_costs.data = NULL
    if terrain.links is not None:
        ends = terrain.links[0]
        _both_links = use_links(&query.data.terrain, np.concatenate([ends, ends[:, ::-1]]), None)
    labels, sizes = label(query)
    if len(sizes) > 2:
        terrain.regions, terrain.data.regions = labels, <const int32_t*>address(labels)
    query.data.terrain = terrain.data
    if suits_jps(&query.data) and terrain.data.costs.least == terrain.data.costs.most:
        prepare_lines(terrain)
    return terrain


cdef int prepare_lines(Terrain terrain) except -1:
    terrain.lines = new_bytes(lines_size(&terrain.grid))
    cdef uint64_t* lines = <uint64_t*>PyBytes_AS_STRING(terrain.lines)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = pack_lines(&terrain.data, lines, &workspace.context)
    workspace.finish(status)
    terrain.data.lines = lines
    return 0
