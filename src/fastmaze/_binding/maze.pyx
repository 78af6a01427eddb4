# The work that a Maze does once for its map.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from fastmaze._binding.arrays cimport address, new_bytes
from fastmaze._binding.links cimport use_links
from fastmaze._binding.query cimport Query, read_query
from fastmaze._binding.regions cimport label
from fastmaze._binding.rules cimport Rules
from fastmaze._binding.terrain cimport Prepared, Terrain, read_terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.dispatch cimport reads_lines
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.costs cimport no_costs
from fastmaze._kernels.domain.lines cimport lines_size, pack_lines
from fastmaze._kernels.driver cimport describe_query
from fastmaze._kernels.support.context cimport Status

import numpy as np

from fastmaze._options import unexpected_option
from fastmaze._validation.rules import with_reverse_moves


def prepare(grid, dict rules, /):
    """A snapshot of the terrain, with what the kernels can work out ahead of any query."""
    cdef Prepared prepared = Prepared.__new__(Prepared)
    prepared.terrain = read_terrain(grid, rules, True)
    if rules:
        raise unexpected_option(next(iter(rules)))
    prepare_regions(prepared)
    cdef Query query = read_query(prepared.terrain, domain.PATH, None, None)
    describe_query(&query.data)
    if reads_lines(&query.data):
        prepare_lines(prepared)
    return prepared


cdef int prepare_regions(Prepared prepared) except -1:
    """As if walls alone forbade moves, and every move went both ways: regions that are apart then
    are surely apart."""
    cdef Terrain terrain = prepared.terrain
    cdef Query query = read_query(terrain, domain.REGIONS, None, None)
    cdef Rules both_ways = Rules(with_reverse_moves(terrain.rules.movement, terrain.shape))
    cdef domain.Terrain* plain = &query.data.terrain
    memset(plain, 0, sizeof(domain.Terrain))
    plain.grid, plain.walls, plain.wrap = terrain.grid, terrain.data.walls, terrain.data.wrap
    plain.table, plain.costs = &both_ways.table, no_costs()
    if terrain.links is not None:
        ends = terrain.links[0]
        _both_links = use_links(plain, np.concatenate([ends, ends[:, ::-1]]), None)
    labels, sizes = label(query)
    if len(sizes) > 2:
        prepared.regions, prepared.data.regions = labels, <const int32_t*>address(labels)
    return 0


cdef int prepare_lines(Prepared prepared) except -1:
    cdef const domain.Terrain* terrain = &prepared.terrain.data
    prepared.lines = new_bytes(lines_size(&terrain.grid))
    cdef uint64_t* lines = <uint64_t*>PyBytes_AS_STRING(prepared.lines)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = pack_lines(terrain, lines, &workspace.context)
    workspace.finish(status)
    prepared.data.lines = lines
    return 0
