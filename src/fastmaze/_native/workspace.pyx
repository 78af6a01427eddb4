"""Each thread's scratch memory."""

from cpython.dict cimport PyDict_GetItem
from cpython.ref cimport PyObject

from fastmaze._kernels.pack cimport has_avx2
from fastmaze._kernels.scratch cimport release_all, release_if_large
from fastmaze._kernels.types cimport NO_MEMORY, Status


cdef extern from "Python.h":
    PyObject* PyThreadState_GetDict()

cdef bint avx2 = has_avx2()


cdef class Workspace:
    def __dealloc__(self):
        release_all(&self.scratch)


cdef Workspace borrow_workspace():
    # The dictionary behind `threading.local`: quicker to reach, and freed with its thread too.
    cdef PyObject* per_thread = PyThreadState_GetDict()
    if per_thread == NULL:
        raise MemoryError
    cdef PyObject* kept = PyDict_GetItem(<object>per_thread, "fastmaze.workspace")
    cdef Workspace workspace
    if kept == NULL:
        workspace = (<dict>per_thread)["fastmaze.workspace"] = Workspace()
    elif (<Workspace>kept).busy:  # a signal handler or finaliser has cut into a search
        workspace = Workspace()
    else:
        workspace = <Workspace>kept
    workspace.busy = True
    workspace.scratch.avx2 = avx2
    return workspace


cdef void return_workspace(Workspace workspace) noexcept:
    release_if_large(&workspace.scratch)
    workspace.busy = False


cdef int check(Status status) except -1:
    if status == NO_MEMORY:
        raise MemoryError("not enough memory to search a grid of this size")
    return 0


def use_avx2(bint wanted):
    """Switch between the AVX2 and the portable path, for tests; return whether AVX2 is on."""
    global avx2
    avx2 = wanted and has_avx2()
    return avx2
