cimport cython
from libc.stdint cimport uint64_t

from fastmaze._binding.crowd_map cimport CrowdMap
from fastmaze._binding.workspace cimport Workspace
from fastmaze._kernels.domain.grid cimport Cells


@cython.final
cdef class Agents:
    cdef CrowdMap map
    cdef bytes closed_cells       # in rising order
    cdef bytes cells, goal_cells  # of each agent; the goal is ANY_GOAL if it follows a flow
    cdef list held_goals          # likewise
    cdef bytes ranking            # the agents by falling priority
    cdef readonly size_t newcomers  # so many at the end of `ranking` have yet to be put in order
    cdef readonly uint64_t random
    cdef object position_array, goal_array  # None until asked for

    cdef Agents copy(self)
    cdef Agents with_goals(self, Cells agents, list goals)
    cdef int check_starts(self, starts, size_t first) except -1
    cdef distances_of(self, agents, Workspace workspace)
