cimport cython

from fastmaze._kernels.support.context cimport Context, Status


cdef bint avx2  # whether to use it

# The caller must `release` or `finish` it.
cdef Workspace borrow_workspace()


@cython.final
cdef class Workspace:
    cdef Context context
    cdef bint busy
    cdef double last_signal_check
    cdef object on_pause      # None, or a callable that raises to stop the search
    cdef object interruption  # the exception that stopped it

    cdef int check(self, Status status) except -1
    cdef void release(self) noexcept
    cdef int finish(self, Status status) except -1
