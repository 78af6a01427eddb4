cimport cython
from cpython.bytes cimport PyBytes_AS_STRING

from fastmaze._binding.arrays cimport new_bytes
from fastmaze._binding.query cimport Query
from fastmaze._binding.terrain cimport Terrain
from fastmaze._binding.workspace cimport Workspace
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.guide cimport Flow, Guide
from fastmaze._kernels.support.context cimport Status


cdef CrowdMap open_map(Terrain terrain, bint is_edited)

# `present` is the flow itself, or the Flow that a LiveFlow now stands for.
cdef Goal goal_of_flow(flow, present)

cdef int32_view(bytes block)


@cython.final
cdef class Goal:
    cdef Guide guide
    cdef Flow window
    cdef object flow, arrays  # a Flow or a LiveFlow; None for a goal that is one cell
    cdef object __weakref__

    cdef int read_arrays(self, flow) except -1


@cython.final
cdef class CrowdMap:
    cdef Graph graph
    cdef Query query
    cdef list arrays
    cdef bytes closed  # in rising order
    cdef bytes stale   # the cells that have changed, until the graph has caught up
    cdef dict goals    # weak references, by cell. A callback on them could swallow a Ctrl-C
    cdef list live     # likewise, those of live flows
    cdef bint is_edited  # by its owner, so an agent may be on a wall

    cdef void* new_array(self, size_t count, size_t size) except NULL
    cdef int close(self, bytes closed) except -1
    cdef bytes with_walls_under(self, bytes closed, bytes agents)
    cdef list live_goals(self)
    cdef int check(self, Status status, Workspace workspace) except -1
    cdef int check_flow(self, Goal goal, tuple rules) except -1
    cdef Goal goal_at(self, cell_t cell)
    cdef list goals_at(self, bytes cells, size_t crowd_size)
    cdef bytes read_open_cells(self, str name, cells)
    cdef bytes read_goals(self, goals, size_t count)
    cdef tuple position_of(self, cell_t cell)
    cdef coordinates(self, bytes cells)


cdef inline bytes guides_of(list goals):
    """As an array of pointers."""
    cdef bytes block = new_bytes(len(goals) * sizeof(Guide*))
    cdef Py_ssize_t i
    for i in range(len(goals)):
        (<Guide**>PyBytes_AS_STRING(block))[i] = &(<Goal>goals[i]).guide
    return block
