from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.index.labels cimport Index, Range, vertex_t
from fastmaze._kernels.support.context cimport Context, Status


# Fills in `index.arcs[side]`, which has room for every move and link. Needs `cell_of` and
# `vertex_of`.
cdef Status list_arcs(const Query* query, Index* index, int side, Context* context) noexcept nogil

# Fills in `label_starts` from the pieces. False if those, which may come from a pickle, are no tree
# over the vertices. `ranges` has room for one for each piece.
cdef bint lay_labels(Index* index, Range* ranges) noexcept nogil

# Writes these hubs' distances into the labels, which say "no route" at first. Gives up if the
# labels are short and a distance is too long for them.
cdef Status label_from_hubs(
    const Index* index, vertex_t first, vertex_t end, Context* context
) noexcept nogil
