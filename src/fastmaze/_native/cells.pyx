"""Shortcuts for validating a few cells, where NumPy's cost per call would outweigh the search."""

from libc.stdint cimport int32_t

from fastmaze._kernels.types cimport Cells, Grid
from fastmaze._native.arrays cimport address, read_cells
from fastmaze._native.plain cimport read_plain_cell

import numpy as np


cdef object empty = np.empty, int32 = np.dtype(np.int32), integer = np.integer


def indices_if_plain(tuple cells, int32_t rows, int32_t cols, /):
    """The cells as an index array; None unless each is a tuple of integers inside the grid."""
    cdef Grid grid = Grid(NULL, rows, cols)
    indices = empty(len(cells), int32)
    cdef int32_t* slots = <int32_t*>address(indices)
    cdef Py_ssize_t place
    for place in range(len(cells)):
        if not read_plain_cell(cells[place], &grid, integer, slots + place):
            return None
    return indices


def holds(indices, int32_t cell, /):
    cdef Cells cells = read_cells(indices)
    cdef size_t place
    for place in range(cells.count):
        if cells.at[place] == cell:
            return True
    return False
