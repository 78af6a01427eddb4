"""Checking a cost array in one pass."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t

from fastmaze._kernels.rules cimport Costs
from fastmaze._kernels.survey cimport Survey, survey_bytes, survey_doubles
from fastmaze._native.arrays cimport address, read_costs


cdef enum:
    CELLS_BETWEEN_SIGNALS = 1 << 24


def survey_costs(walls, cost, double most, /):
    """Over the open cells: the least cost, whether any is infinite, and the first bad one or -1."""
    cdef Survey survey = Survey(most, False, -1)
    cdef const uint8_t* closed = <const uint8_t*>address(walls)
    cdef Costs costs
    cdef size_t first, end = 0, count = walls.size
    read_costs(cost, 0, &costs)
    while end < count:
        first, end = end, min(end + CELLS_BETWEEN_SIGNALS, count)
        with nogil:
            if costs.bytes != NULL:
                survey_bytes(closed, costs.bytes, first, end, &survey)
            else:
                survey_doubles(closed, costs.doubles, first, end, most, &survey)
        PyErr_CheckSignals()
    return survey.least, survey.has_infinity, survey.first_bad
