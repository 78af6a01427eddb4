# Reading `links`, and sorting them for the kernels.

from fastmaze._binding.arrays cimport INT32, UINT8, address, check_signals_at, empty
from fastmaze._binding.cells cimport read_cell
from fastmaze._kernels.domain.grid cimport cell_t

import numpy as np

from fastmaze._validation import links as link_checks


cdef object LINK = np.dtype([("cell", np.int32), ("other", np.int32), ("cost", np.float64)])


cdef tuple read_links(Space space, links):
    cdef tuple given = link_checks.as_sequence(links)
    ends, costs = empty((len(given), 2), INT32), np.ones(len(given))
    cdef cell_t* cells = <cell_t*>address(ends)
    cdef double* prices = <double*>address(costs)
    cdef bint has_costs = False
    cdef size_t i, end
    for i, link in enumerate(given):
        if type(link) is not tuple or not 2 <= len(<tuple>link) <= 3:
            link = link_checks.as_link(i, link)
        for end in range(2):
            try:
                cells[2 * i + end] = read_cell(space, "links", link[end])
            except (TypeError, ValueError):  # only now is the full name worth making
                raise link_checks.bad_end(i, link, end, space.shape) from None
        if len(link) == 3:
            prices[i], has_costs = link_checks.as_cost(i, link[2]), True
        check_signals_at(i)
    return ends, costs if has_costs else None


cdef use_links(domain.Terrain* terrain, ends, costs):
    cdef size_t count = len(ends)
    table = empty((2, count), LINK)
    for side in range(2):
        # Keys that all differ keep the order given, without a stable sort, which is slower.
        order = (ends[:, side].astype(np.int64) * count + np.arange(count)).argsort()
        table[side]["cell"], table[side]["other"] = ends[order, side], ends[order, 1 - side]
        table[side]["cost"] = 1 if costs is None else costs[order]
    cdef const domain.Link* links = <const domain.Link*>address(table.view(UINT8))
    terrain.leaving, terrain.entering = (
        domain.Links(links, count), domain.Links(links + count, count))
    terrain.has_links, terrain.has_link_costs = count > 0, costs is not None
    return table
