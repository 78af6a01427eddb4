# Labelling a grid's regions.

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from fastmaze._binding.arrays cimport INT32, INT64, address, empty
from fastmaze._binding.query cimport BLOCKED_ALONE, read_query
from fastmaze._binding.terrain cimport Terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.components.flood cimport Passage, find_one_way
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport Status

from fastmaze._validation import move_arrays
from fastmaze._validation.rules import check_two_way


def components(grid, dict options, /):
    """Each cell's label, and each label's size."""
    cdef Query query = read_query(grid, domain.REGIONS, options, BLOCKED_ALONE)
    check_two_way(query.terrain.rules.movement, query.terrain.ndim)
    cdef Terrain terrain = query.terrain
    rules = [name for name in ("exits", "move_cost", "links") if getattr(terrain, name) is not None]
    cdef Passage one_way = Passage(-1, -1)
    cdef Status status
    cdef Workspace workspace
    if rules:
        workspace = borrow_workspace()
        with nogil:
            status = find_one_way(&query.data, &one_way, &workspace.context)
        workspace.finish(status)
    if one_way.source >= 0:
        raise move_arrays.one_way(
            rules, terrain.position_of(one_way.source), terrain.position_of(one_way.target))
    return label(query)


cdef tuple label(Query query):
    labels = empty(query.terrain.shape, INT32)
    cdef Answer answer
    answer.regions.labels = <int32_t*>address(labels)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = run_query(&query.data, &answer, &workspace.context)
        workspace.check(status)
        sizes = empty(answer.regions.count + 1, INT64)
        memcpy(address(sizes), answer.regions.sizes, sizes.nbytes)
        return labels, sizes
    finally:
        workspace.release()
