from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.types cimport Status


cdef class Workspace:
    cdef Scratch scratch
    cdef bint busy


cdef Workspace borrow_workspace()
cdef void return_workspace(Workspace workspace) noexcept
cdef int check(Status status) except -1
