# One pass over a cost array: what validation and the kernels need to know of its open cells.
# Floats are compared as the integers that their bits spell, which vectorises. Those from 0 up keep
# their order, NaN comes after infinity, and negative ones come first.

from libc.math cimport INFINITY
from libc.stdint cimport (
    INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, int32_t, int64_t, uint8_t, uint64_t,
)
from libc.string cimport memcpy

from fastmaze._kernels.model.costs cimport BYTE_COSTS, FLOAT_COSTS, Costs, is_usable, stored_cost
from fastmaze._kernels.support.bits cimport inlined, value_of
from fastmaze._kernels.support.interrupt cimport CHUNK, should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, Status


cdef enum:
    SAMPLE_SIZE = 31  # the typical cost only sizes buckets and windows, so a rough one will do
    CELLS_PER_SAMPLE = 64  # and a small grid gets a rougher one, sooner

cdef struct Survey:
    double least, most  # of the finite costs; least > most if there are none
    bint has_infinity
    bint has_bad_cost


cdef inline Status survey_costs(
    const uint8_t* walls, size_t count, Costs* costs, Survey* survey, Scratch* scratch
) noexcept nogil:
    """Fill in the rest of `costs`, from its data."""
    cdef size_t first, end = 0
    survey[0] = Survey(INFINITY, 0, False, False)
    while end < count:
        first, end = end, min(end + CHUNK, count)
        if scratch.avx2:
            survey_part_avx2(walls, costs, first, end, survey)
        else:
            survey_part(walls, costs, first, end, survey)
        if should_stop(scratch, end - first):
            return INTERRUPTED
    costs.least, costs.most = min(survey.least, survey.most), survey.most
    costs.typical = sample_median(walls, count, costs)
    return DONE


cdef inline for_avx2 survey_part_avx2(
    const uint8_t* walls, const Costs* costs, size_t first, size_t end, Survey* survey
) noexcept nogil:
    survey_part(walls, costs, first, end, survey)


cdef inline inlined survey_part(
    const uint8_t* walls, const Costs* costs, size_t first, size_t end, Survey* survey
) noexcept nogil:
    if costs.type == BYTE_COSTS:
        survey_bytes(walls + first, <const uint8_t*>costs.data + first, end - first, survey)
    elif costs.type == FLOAT_COSTS:
        survey_floats(walls + first, <const int32_t*>costs.data + first, end - first, survey)
    else:
        survey_doubles(walls + first, <const int64_t*>costs.data + first, end - first, survey)


cdef inline inlined survey_bytes(
    const uint8_t* walls, const uint8_t* costs, size_t count, Survey* survey
) noexcept nogil:
    cdef uint8_t closed, least = 255, most = 0
    cdef size_t cell
    for cell in range(count):
        closed = -(walls[cell] != 0)
        least = min(least, <uint8_t>(costs[cell] | closed))
        most = max(most, <uint8_t>(costs[cell] & ~closed))
    if least <= most:
        widen_range(survey, least, most)


cdef inline inlined survey_floats(
    const uint8_t* walls, const int32_t* costs, size_t count, Survey* survey
) noexcept nogil:
    cdef int32_t bits, infinite, closed, least = INT32_MAX, most = 0, any_infinite = 0
    cdef size_t cell
    for cell in range(count):
        bits = costs[cell] & -<int32_t>((walls[cell] == 0) & (costs[cell] != INT32_MIN))  # not -0.0
        infinite = -<int32_t>(bits == 0x7F800000)
        closed = infinite | -<int32_t>(walls[cell] != 0)
        any_infinite |= infinite
        least, most = min(least, bits | closed & INT32_MAX), max(most, bits & ~closed)
    cdef float low = 0, high = 0
    memcpy(&low, &least, 4)
    memcpy(&high, &most, 4)
    survey.has_infinity |= any_infinite != 0
    if least <= most:
        widen_range(survey, low, high)


cdef inline inlined survey_doubles(
    const uint8_t* walls, const int64_t* costs, size_t count, Survey* survey
) noexcept nogil:
    cdef int64_t bits, infinite, closed, least = INT64_MAX, most = 0, any_infinite = 0
    cdef size_t cell
    for cell in range(count):
        bits = costs[cell] & -<int64_t>((walls[cell] == 0) & (costs[cell] != INT64_MIN))
        infinite = -<int64_t>(bits == 0x7FF0000000000000LL)
        closed = infinite | -<int64_t>(walls[cell] != 0)
        any_infinite |= infinite
        least, most = min(least, bits | closed & INT64_MAX), max(most, bits & ~closed)
    survey.has_infinity |= any_infinite != 0
    if least <= most:
        widen_range(survey, value_of(least), value_of(most))


cdef inline void widen_range(Survey* survey, double least, double most) noexcept nogil:
    survey.has_bad_cost |= not (is_usable(least) and is_usable(most))
    survey.least, survey.most = min(survey.least, least), max(survey.most, most)


cdef inline double sample_median(
    const uint8_t* walls, size_t count, const Costs* costs
) noexcept nogil:
    cdef double cost
    cdef double sample[SAMPLE_SIZE]
    cdef size_t cell, place, size = 0
    cdef uint64_t attempt
    for attempt in range(min(count // CELLS_PER_SAMPLE + 1, <size_t>(8 * SAMPLE_SIZE))):
        # Multiples of the golden ratio spread evenly, and fall in step with no pattern of a map.
        cell = (attempt * 0x9E3779B97F4A7C15ULL >> 32) * count >> 32
        cost = stored_cost(costs.data, costs.type, cell)
        if size < SAMPLE_SIZE and not walls[cell] and is_usable(cost):
            place = size
            while place and sample[place - 1] > cost:
                sample[place] = sample[place - 1]
                place -= 1
            sample[place] = cost
            size += 1
    return sample[size // 2] if size else costs.least
