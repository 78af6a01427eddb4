# The maze generator.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._binding.arrays cimport address
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.generate.backtracker cimport Carver, carve_maze
from fastmaze._kernels.support.context cimport Status

import numpy as np


def carve(int32_t rows, int32_t cols, uint64_t seed, double loops, /):
    grid = np.empty((rows, cols), np.uint8)
    cdef Carver carver = Carver(cells=<uint8_t*>address(grid), rows=rows, cols=cols, random=seed)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    with nogil:
        status = carve_maze(&carver, loops, &workspace.context)
    workspace.finish(status)
    return grid
