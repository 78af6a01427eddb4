# Reading a grid of nested lists, where going through NumPy would far outweigh the search.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport uint8_t

from fastmaze._binding.arrays cimport ITEMS_BETWEEN_SIGNALS, new_bytes
from fastmaze._binding.workspace cimport avx2
from fastmaze._kernels.domain.grid cimport AXES, COL, cell_count, set_shape
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.pack cimport for_avx2


cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object sequence)

cdef struct Spelling:  # of 0 and 1: small ints and bools are shared objects, known by address
    size_t zero, one

cdef object ZERO = 0, ONE = 1


cdef bytes read_nested_lists(list grid, Space space):
    cdef Py_ssize_t shape[AXES]
    cdef int ndim = 0
    first = grid
    while type(first) is list and len(<list>first) and ndim < AXES:
        shape[ndim] = len(<list>first)
        first, ndim = first[0], ndim + 1
    if not set_shape(&space.grid, shape, ndim):
        return None
    space.ndim = ndim
    cdef tuple rows = tuple(grid)  # a copy, which no other thread can change
    if ndim == 3:
        for layer in rows:
            if type(layer) is not list or len(<list>layer) != shape[1]:
                return None
        rows = tuple([row for layer in rows for row in <list>layer])
    cdef Py_ssize_t cols = space.grid.shape[COL], unchecked = 0
    if <size_t>(len(rows) * cols) != cell_count(&space.grid):
        return None
    cdef bytes block = new_bytes(cell_count(&space.grid))
    cdef uint8_t* walls = <uint8_t*>PyBytes_AS_STRING(block)
    for row in rows:
        if type(row) is not list or not read_list_row(<list>row, cols, walls):
            return None
        walls, unchecked = walls + cols, unchecked + cols
        if unchecked > ITEMS_BETWEEN_SIGNALS:
            PyErr_CheckSignals()
            unchecked = 0
    return block


cdef int read_list_row(list row, Py_ssize_t cols, uint8_t* walls) except -1:
    cdef PyObject** items
    cdef Spelling spelling = Spelling(<size_t><void*>ZERO, <size_t><void*>ONE)
    cdef bint matched = False
    with cython.critical_section(row):
        if len(row) != cols:
            return False
        items = PySequence_Fast_ITEMS(row)
        if type(<object>items[0]) is bool:
            spelling = Spelling(<size_t><void*>False, <size_t><void*>True)
        if avx2:
            match_items_avx2(<const size_t*>items, cols, spelling, walls, &matched)
        else:
            match_items(<const size_t*>items, cols, spelling, walls, &matched)
        return matched or read_numbers(items, cols, walls)


cdef inline for_avx2 match_items_avx2(
    const size_t* items, size_t count, Spelling spelling, uint8_t* walls, bint* matched
) noexcept nogil:
    match_items(items, count, spelling, walls, matched)


cdef inline inlined match_items(
    const size_t* items, size_t count, Spelling spelling, uint8_t* walls, bint* matched
) noexcept nogil:
    cdef size_t i, known = 0
    for i in range(count):
        known += (items[i] == spelling.zero) | (items[i] == spelling.one)
        walls[i] = items[i] == spelling.one
    matched[0] = known == count


cdef int read_numbers(PyObject** items, Py_ssize_t count, uint8_t* walls) except -1:
    cdef Py_ssize_t i
    for i in range(count):
        value = <object>items[i]
        if type(value) is float:
            walls[i] = <double>value != 0
        elif type(value) is int or type(value) is bool:
            walls[i] = bool(value)
        else:
            return False
    return True
