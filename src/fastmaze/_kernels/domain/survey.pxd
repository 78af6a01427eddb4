from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.costs cimport Costs
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Survey:
    double least, most  # of the finite costs; least > most if there are none
    bint has_infinity
    bint has_bad_cost

# Fill in the rest of `costs`, from its data.
cdef Status survey_costs(
    const uint8_t* walls, size_t count, Costs* costs, Survey* survey, Context* context
) noexcept nogil
