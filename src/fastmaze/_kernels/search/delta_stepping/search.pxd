from libc.stdint cimport uint64_t

from fastmaze._kernels.containers.bucket_queue cimport PAGE_SLOTS, BucketQueue
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.grid cimport Cells, cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.search.delta_stepping.distances cimport Tentative
from fastmaze._kernels.search.delta_stepping.locality cimport Locality
from fastmaze._kernels.search.delta_stepping.reduced_costs cimport ReducedCosts
from fastmaze._kernels.search.delta_stepping.relaxations cimport Relaxations
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Visit:
    uint64_t distance
    cell_t cell

cdef struct Crossing:
    double distance
    cell_t cells[2]  # on the start's side and the goal's

cdef struct Search:
    const Query* query
    Tree* tree
    Tentative distances
    uint64_t ends       # EITHER_END, or 0 for a search from the sources alone
    double sides        # 2 if the goals are expanded too, or else 1
    double bound        # no farther cell need be expanded
    double farthest[2]  # no relaxation from that end was greater
    Crossing crossing
    size_t expansions
    Relaxations found
    cell_t last_inner  # the last cell that is not at an edge
    ReducedCosts reduced[2]
    Locality locality
    Visit visits[PAGE_SLOTS]
    BucketQueue queue

# Needs `search.reduced[0]`, and the tree's parents and distances.
cdef Status open_search(
    Search* search, const Query* query, Tree* tree, Context* context
) noexcept nogil

cdef Status add_ends(
    Search* search, Cells cells, const double* initial, int end, Context* context
) noexcept nogil

cdef Status run_search(Search* search, Context* context) noexcept nogil
