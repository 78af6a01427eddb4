# Labelling a grid's regions.

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from fastmaze._kernels.labels cimport label_regions
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.regions.flood cimport Passage, find_one_way
from fastmaze._kernels.regions.runs cimport Regions
from fastmaze._kernels.support.status cimport Status

from fastmaze._validation import exits as exit_checks
from fastmaze._validation.rules import check_two_way


def components(grid, dict options, /):
    """Each cell's label, and each label's size."""
    cdef Query query = read_query(grid, model.REGIONS, options, BLOCKED_ALONE)
    check_two_way(query.terrain.rules.movement, query.terrain.ndim)
    return label(query)


cdef tuple label(Query query):
    labels = empty(query.terrain.shape, INT32)
    cdef Regions regions = Regions(<int32_t*>address(labels), NULL, 0)
    cdef Passage one_way = Passage(-1, -1)
    cdef Status status
    model.work_out_bounds(&query.data)
    cdef Workspace workspace = borrow_workspace()
    try:
        if query.data.terrain.exits != NULL:
            with nogil:
                status = find_one_way(&query.data, &one_way, &workspace.scratch)
            workspace.check(status)
        if one_way.source >= 0:
            raise exit_checks.one_way_exit(
                query.terrain.place_of(one_way.source), query.terrain.place_of(one_way.target))
        with nogil:
            status = label_regions(&query.data, &regions, &workspace.scratch)
        workspace.check(status)
        sizes = empty(regions.count + 1, INT64)
        memcpy(address(sizes), regions.sizes, sizes.nbytes)
        return labels, sizes
    finally:
        workspace.release()
