from libc.stdint cimport uint32_t

from fastmaze._kernels.domain.cost_tile cimport MOST_LAYERS, MOST_SIDE, CostTile, Slices
from fastmaze._kernels.domain.grid cimport Vector, cell_t
from fastmaze._kernels.domain.stencil cimport Stencil
from fastmaze._kernels.search.sweeps.cones cimport Cone


cdef struct Visit:  # what has come of one
    Slices changed
    uint32_t lowered[MOST_LAYERS][MOST_SIDE]  # a bit for each cell of a row in `changed`
    size_t lowered_count
    size_t strips  # that it has relaxed

# Loads the tile at `origin`. Work on it prefetches the one at `next_origin`, unless that is NULL.
cdef void take_in_hand(
    CostTile* tile, const Stencil* stencil, Vector origin, const Vector* next_origin,
    const double* distances, bint avx2,
) noexcept nogil

# Relaxes a loaded tile until no move inside it lowers a distance, and copies those within the limit
# to `distances`. That must hold already for every move, unless it leaves a slice in `news` along
# that slice's axis.
cdef void visit_tile(
    CostTile* tile, const Cone* cones, Slices news, double limit, double* distances, Visit* visit,
    bint avx2,
) noexcept nogil

# For the cells of a loaded tile from `first` up to `end`: a neighbour with a lesser distance, from
# which a move gives the cell its own. An unreached cell gets -1. Any other that has no such
# neighbour in the tile gets itself; returns how many do. Unless `has_plateaus`, every move
# must add to a distance.
cdef size_t find_parents(
    CostTile* tile, Vector first, Vector end, bint has_plateaus, cell_t* parent, bint avx2
) noexcept nogil
