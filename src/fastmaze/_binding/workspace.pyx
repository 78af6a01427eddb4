# Each thread's context for the kernels, and the way from a running kernel back to Python's signals.

cimport cython
from cpython.dict cimport PyDict_GetItem
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from cpython.time cimport monotonic

from fastmaze._kernels.containers.arena cimport free_kept_blocks, reset
from fastmaze._kernels.support.context cimport INTERRUPTED, NO_MEMORY
from fastmaze._kernels.support.pack cimport has_avx2


cdef extern from "Python.h":
    PyObject* PyThreadState_GetDict()

avx2 = has_avx2()
cdef double SECONDS_BETWEEN_SIGNALS = 0.05  # taking the GIL from a busy thread costs 5 ms


@cython.final
cdef class Workspace:
    def __cinit__(self):
        self.context.should_stop = check_signals
        self.context.owner = <void*>self

    def __dealloc__(self):
        reset(&self.context.arena)
        free_kept_blocks(&self.context.arena)

    cdef int check(self, Status status) except -1:
        if status == NO_MEMORY:
            raise MemoryError("not enough memory to search a grid of this size")
        if status == INTERRUPTED:
            raise self.interruption
        return 0

    cdef void release(self) noexcept:
        reset(&self.context.arena)
        self.on_pause = self.interruption = None
        self.busy = False

    cdef int finish(self, Status status) except -1:
        """Check and release, after a kernel that leaves nothing in the arena."""
        try:
            return self.check(status)
        finally:
            self.release()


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
    workspace.context.avx2 = avx2
    return workspace


def use_avx2(bint wanted):
    """For tests and benchmarks: switch to the AVX2 or the portable code, and say if it is AVX2."""
    global avx2
    avx2 = wanted and has_avx2()
    cdef Workspace workspace = borrow_workspace()
    workspace.release()
    return workspace.context.avx2


def take_kernel_bits(size_t capi_workspace):
    """For tests: the kernels that this thread, or that workspace of the C interface, has run."""
    cdef Workspace workspace = borrow_workspace()
    cdef Context* context = <Context*>capi_workspace if capi_workspace else &workspace.context
    bits, context.kernels_run = context.kernels_run, 0
    workspace.release()
    return bits
