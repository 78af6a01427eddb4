from libc.time cimport clock_t

from fastmaze._kernels.scratch cimport Scratch
from fastmaze._kernels.types cimport Status


cdef class Workspace:
    cdef Scratch scratch
    cdef bint busy
    cdef clock_t last_signal_check
    cdef object on_pause      # None, or a callable that raises to stop the search
    cdef object interruption  # the exception that stopped it

    cdef int check(self, Status status) except -1
    cdef void release(self) noexcept


cdef Workspace borrow_workspace()
