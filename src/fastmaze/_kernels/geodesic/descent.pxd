from libc.stdint cimport int16_t

from fastmaze._kernels.domain.grid cimport AXES, Grid, Vector
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Slope:  # what `march` has left
    Grid grid
    int axes
    const double* distances
    const int16_t* headings
    double sides[AXES]

cdef struct Spot:  # a point in a cell
    Vector cell
    double offset[AXES]  # from its centre, from -0.5 to 0.5

cdef struct Line:
    double* points  # in the arena; `axes` coordinates each
    size_t count

# The points after `spot`, which is in a reached cell, down to a source's centre: one for each
# further cell. NO_ROUTE if the headings lead to no source, as in a damaged pickle.
cdef Status descend(const Slope* slope, Spot spot, Line* line, Context* context) noexcept nogil
