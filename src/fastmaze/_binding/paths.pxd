from fastmaze._binding.cells cimport Space
from fastmaze._kernels.domain.grid cimport Cells, Grid, Vector


cdef struct Frame:  # how to turn a window's cells into the caller's coordinates
    Grid grid
    Vector origin
    int ndim

cdef list list_of_cells(Cells cells, Frame frame)

cdef array_of_cells(Cells cells, Frame frame)


cdef inline Frame whole_frame(Space space) noexcept:
    cdef Frame frame
    frame.grid, frame.ndim = space.grid, space.ndim
    frame.origin.on[0] = frame.origin.on[1] = frame.origin.on[2] = 0
    return frame
