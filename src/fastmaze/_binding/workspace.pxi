# Each thread's scratch memory, and the way from a running kernel back to Python's signals.

cimport cython
from cpython.dict cimport PyDict_GetItem
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from cpython.time cimport monotonic

from fastmaze._kernels.support.pack cimport has_avx2
from fastmaze._kernels.support.scratch cimport Scratch, release_all, release_if_large
from fastmaze._kernels.support.status cimport INTERRUPTED, NO_MEMORY, Status


cdef extern from "Python.h":
    PyObject* PyThreadState_GetDict()

cdef bint avx2 = has_avx2()
cdef double SECONDS_BETWEEN_SIGNALS = 0.05  # taking the GIL from a busy thread costs 5 ms
KERNELS = ("bfs", "dijkstra", "astar", "tiles", "waves", "jumps", "buckets", "dial", "runs")


@cython.final
cdef class Workspace:
    cdef Scratch scratch
    cdef bint busy
    cdef double last_signal_check
    cdef object on_pause      # None, or a callable that raises to stop the search
    cdef object interruption  # the exception that stopped it

    def __cinit__(self):
        self.scratch.should_stop = check_signals
        self.scratch.owner = <void*>self

    def __dealloc__(self):
        release_all(&self.scratch)

    cdef int check(self, Status status) except -1:
        if status == NO_MEMORY:
            raise MemoryError("not enough memory to search a grid of this size")
        if status == INTERRUPTED:
            raise self.interruption
        return 0

    cdef void release(self) noexcept:
        release_if_large(&self.scratch)
        self.on_pause = self.interruption = None
        self.busy = False


cdef bint check_signals(void* owner) noexcept nogil:
    cdef double now = monotonic()
    if now - (<Workspace>owner).last_signal_check < SECONDS_BETWEEN_SIGNALS:
        return False
    (<Workspace>owner).last_signal_check = now
    with gil:
        return is_interrupted(<Workspace>owner)


cdef bint is_interrupted(Workspace workspace) noexcept:
    try:
        PyErr_CheckSignals()
        if workspace.on_pause is not None:
            workspace.on_pause()
    except BaseException as error:
        workspace.interruption = error
        return True
    return False


cdef Workspace borrow_workspace():
    # The dictionary behind `threading.local`: quicker to reach, and freed with its thread too.
    cdef PyObject* per_thread = PyThreadState_GetDict()
    if per_thread == NULL:
        raise MemoryError
    cdef PyObject* kept = PyDict_GetItem(<object>per_thread, Workspace)
    cdef Workspace workspace
    if kept == NULL:
        workspace = (<dict>per_thread)[Workspace] = Workspace()
    elif (<Workspace>kept).busy:  # a signal handler or finaliser has cut into a search
        workspace = Workspace()
    else:
        workspace = <Workspace>kept
    workspace.busy = True
    workspace.scratch.avx2 = avx2
    return workspace


def use_avx2(bint wanted):
    """Switch between the AVX2 and the portable path, for tests; return whether AVX2 is on."""
    global avx2
    avx2 = wanted and has_avx2()
    return avx2


def kernels_run():
    """For tests: the names of the kernels that this thread has run since it last asked."""
    cdef Workspace workspace = borrow_workspace()
    cdef unsigned run = workspace.scratch.kernels_run
    workspace.scratch.kernels_run = 0
    workspace.release()
    return {name for place, name in enumerate(KERNELS) if run >> <int>place & 1}
