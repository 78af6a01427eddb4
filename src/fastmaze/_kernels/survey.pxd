# One pass over a cost array: what validation and A* need to know about its open cells.

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t


cdef struct Survey:
    double least
    bint has_infinity
    Py_ssize_t first_bad  # negative, NaN or too large; -1 if there is none


cdef inline void survey_bytes(
    const uint8_t* walls, const uint8_t* costs, size_t first, size_t end, Survey* survey
) noexcept nogil:
    cdef uint8_t cost, least = 255
    cdef size_t cell
    for cell in range(first, end):
        cost = costs[cell] | <uint8_t>-(walls[cell] != 0)  # no branch, so that it vectorises
        least = min(least, cost)
    survey.least = min(survey.least, least)


cdef inline void survey_doubles(
    const uint8_t* walls, const double* costs, size_t first, size_t end, double most, Survey* survey
) noexcept nogil:
    cdef double cost, least = survey.least
    cdef size_t cell
    for cell in range(first, end):
        cost = costs[cell]
        if least <= cost <= most or walls[cell]:
            continue
        if cost == INFINITY:
            survey.has_infinity = True
        elif 0 <= cost <= most:
            least = cost
        elif survey.first_bad < 0:
            survey.first_bad = cell
    survey.least = least
