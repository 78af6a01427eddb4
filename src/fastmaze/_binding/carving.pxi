# The maze generator.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.carve cimport ROCK, Carver, carve_tree, open_dead_ends
from fastmaze._kernels.support.interrupt cimport fill_bytes
from fastmaze._kernels.support.status cimport DONE, Status

import numpy as np


def carve(int32_t rows, int32_t cols, uint64_t seed, double loops, /):
    grid = np.empty((rows, cols), np.uint8)
    cdef Carver carver = Carver(<uint8_t*>address(grid), rows, cols, seed)
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        with nogil:
            status = fill_bytes(carver.cells, ROCK, <size_t>rows * cols, &workspace.scratch)
            if status == DONE:
                status = carve_tree(&carver, &workspace.scratch)
            if status == DONE and loops > 0:
                status = open_dead_ends(&carver, loops, &workspace.scratch)
        workspace.check(status)
    finally:
        workspace.release()
    return grid
