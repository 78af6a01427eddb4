from fastmaze._binding.cells cimport Space
from fastmaze._binding.query cimport Query
from fastmaze._binding.workspace cimport Workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Tree


cdef class FieldArrays:
    cdef Space space
    cdef Workspace workspace
    cdef tuple shape, origin

    # Fill `tree` with new arrays for that window.
    cdef int make(self, const domain.Query* window, unsigned arrays, Tree* tree) except -1

    # Returns the number of cells visited.
    cdef Py_ssize_t search(self, Query query) except -1
