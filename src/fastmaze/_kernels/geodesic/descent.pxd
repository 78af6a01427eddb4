from libc.stdint cimport int16_t

from fastmaze._kernels.domain.grid cimport AXES, Grid, Vector, cell_t
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Slope:  # what `march` has left
    Grid grid
    int axes
    const double* distances
    const int16_t* headings
    const cell_t* sources  # from `label_sources`; NULL will do if there is only one
    double sides[AXES]

cdef struct Spot:  # a point in a cell
    Vector cell
    double offset[AXES]  # from its centre, from -0.5 to 0.5
    bint is_pinned       # to the centre

cdef struct Line:
    double* points  # in the arena; `axes` coordinates each
    size_t count

# The points after `spot`, which is in a reached cell, down to a source's centre: one for each
# further cell. NO_ROUTE if the headings lead to no source, as in a damaged pickle.
cdef Status descend(const Slope* slope, Spot spot, Line* line, Context* context) noexcept nogil

# For each cell, the source at which its line ends, or -1. NO_ROUTE as above.
cdef Status label_sources(const Slope* slope, cell_t* sources, Context* context) noexcept nogil
