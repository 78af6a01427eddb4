# For tests and benchmarks: choosing the portable code, and seeing which kernels ran.

from fastmaze._binding cimport workspace as workspaces
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.support.context cimport Context
from fastmaze._kernels.support.pack cimport has_avx2

from fastmaze._kernels.dispatch import KERNELS


def use_avx2(bint wanted):
    """Switch between the AVX2 and the portable path; return whether the next search has AVX2."""
    workspaces.avx2 = wanted and has_avx2()
    cdef Workspace workspace = borrow_workspace()
    workspace.release()
    return workspace.context.avx2


def kernels_run(size_t capi_workspace=0):
    """The kernels that this thread, or that workspace of the C interface, ran since last asked."""
    cdef Workspace workspace = borrow_workspace()
    cdef Context* context = <Context*>capi_workspace if capi_workspace else &workspace.context
    cdef unsigned run = context.kernels_run
    context.kernels_run = 0
    workspace.release()
    return {name for bit, name in enumerate(KERNELS) if run >> <int>bit & 1}
