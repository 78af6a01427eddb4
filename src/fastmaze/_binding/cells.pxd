from libc.stdint cimport int32_t, uint8_t

from fastmaze._binding.arrays cimport Layout
from fastmaze._kernels.domain.grid cimport Grid, Vector, cell_t
from fastmaze._kernels.domain.walls cimport Mask


cdef cell_t read_cell(Space space, str name, cell) except -1

# As int32, in the order given. `if_masked` stands for the hidden entries of a masked mask.
cdef bytes read_cells(Space space, str name, cells, bint if_masked=*)

cdef bytes read_mask(const uint8_t* mask, size_t size)

# Of two or three checked coordinates.
cdef Vector vector_of(tuple position) except *
# False unless `cells` is a plain mask, which can be read in place.
cdef int view_mask(Space space, cells, Mask* mask) except -1


cdef class Space:
    cdef Grid grid
    cdef readonly int ndim

    cdef int take_shape(self, tuple shape) except -1
    cdef tuple as_tuple(self, const int32_t* values)
    cdef tuple position_of(self, cell_t cell)
    cdef bint has_shape(self, const Layout* layout) noexcept
