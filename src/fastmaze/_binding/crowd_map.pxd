cimport cython

from fastmaze._binding.query cimport Query
from fastmaze._binding.terrain cimport Terrain
from fastmaze._kernels.domain.bitboard cimport position_of
from fastmaze._kernels.domain.grid cimport cell_t, coordinates
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.table cimport Table


cdef CrowdMap open_map(Terrain terrain)

# It keeps the goals whose tables have not grown as far as any cell that opens or closes.
cdef CrowdMap with_closed_cells(CrowdMap old, bytes closed)

cdef int32_view(bytes block)


@cython.final
cdef class Goal:
    cdef Table table
    cdef object __weakref__


@cython.final
cdef class CrowdMap:
    cdef Graph graph
    cdef Query query
    cdef tuple open_layout, layout  # the edges and patches with nothing closed, and as they are
    cdef object progress, occupancy
    cdef bytes closed  # in rising order
    cdef dict goals    # weak references, by cell. A callback on them could swallow a Ctrl-C

    cdef int use_layout(self, tuple layout) except -1
    cdef Goal goal_at(self, cell_t cell)
    cdef list goals_at(self, bytes cells, size_t crowd_size)
    cdef bytes read_open_cells(self, str name, cells)
    cdef bytes read_goals(self, goals, size_t count)
    cdef tuple position_of(self, cell_t cell)
    cdef coordinates(self, bytes cells)
