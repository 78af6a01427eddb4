from fastmaze._binding.cells cimport Space
from fastmaze._kernels.domain cimport query as domain


# The cells, as an (n, 2) array of flat indices; and the costs, or None if no link states one.
cdef tuple read_links(Space space, links)

# Returns what the terrain now points into.
cdef use_links(domain.Terrain* terrain, ends, costs)
