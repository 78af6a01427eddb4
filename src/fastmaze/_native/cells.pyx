"""Shortcuts for reading lists, where going through NumPy would outweigh the search."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.types cimport Cells, Grid, fits_size_limit
from fastmaze._native.arrays cimport address, read_cells
from fastmaze._native.plain cimport read_plain_cell

import numpy as np


cdef object empty = np.empty, integer = np.integer
cdef object int32 = np.dtype(np.int32), uint8 = np.dtype(np.uint8)


def walls_if_plain(list grid, /):
    """The grid as bytes; None unless it is equally long lists of plain ints, bools and floats."""
    cdef tuple values, rows = tuple(grid)  # copies, which no other thread can change
    cdef Py_ssize_t cols = len(rows[0]) if rows and type(rows[0]) is list else 0
    if not fits_size_limit(len(rows), cols):
        return None
    for row in rows:
        if type(row) is not list or len(row) != cols:
            return None
    walls = empty((len(rows), cols), uint8)
    cdef uint8_t* wall = <uint8_t*>address(walls)
    cdef object zero = 0, one = 1
    for row in rows:
        values = tuple(row)
        if len(values) != cols:
            return None
        for value in values:
            if (value is zero) | (value is one):
                wall[0] = value is one
            elif type(value) is bool or type(value) is int or type(value) is float:
                wall[0] = bool(value)
            else:
                return None
            wall += 1
        PyErr_CheckSignals()
    return walls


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
