# One pass over a cost array: what validation and the kernels need to know of its open cells.
# Floats are compared as the integers that their bits spell, which vectorises. Those from 0 up keep
# their order, NaN comes after infinity, and negative ones come first.

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.domain.costs cimport BYTE_COSTS, FLOAT_COSTS, is_usable, stored_cost
from fastmaze._kernels.domain.grid cimport sample_cell
from fastmaze._kernels.support.bits cimport inlined, value_of
from fastmaze._kernels.support.context cimport CHUNK, DONE, INTERRUPTED, should_stop
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    SAMPLE_SIZE = 31  # the typical cost only sizes buckets and windows, so a rough one will do
    CELLS_PER_SAMPLE = 64  # and a small grid gets a rougher one, sooner

ctypedef fused float_bits:
    int32_t
    int64_t


cdef Status survey_costs(
    const uint8_t* walls, size_t count, Costs* costs, Survey* survey, Context* context
) noexcept nogil:
    cdef size_t first, end = 0
    survey[0] = Survey(least=INFINITY, most=0, has_infinity=False, has_bad_cost=False)
    while end < count:
        first, end = end, min(end + CHUNK, count)
        if context.avx2:
            survey_part_avx2(walls, costs, first, end, survey)
        else:
            survey_part(walls, costs, first, end, survey)
        if should_stop(context, end - first):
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
        survey_floats(walls + first, <const int64_t*>costs.data + first, end - first, survey)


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
    const uint8_t* walls, const float_bits* costs, size_t count, Survey* survey
) noexcept nogil:
    cdef float_bits largest = <float_bits>(INT64_MAX >> 64 - 8 * sizeof(float_bits))
    cdef float_bits infinity = <float_bits>(
        0x7F800000 if float_bits is int32_t else 0x7FF0000000000000LL)
    cdef float_bits bits, infinite, closed, least = largest, most = 0, any_infinite = 0
    cdef size_t cell
    for cell in range(count):
        bits = costs[cell] & -<float_bits>((walls[cell] == 0) & (costs[cell] != ~largest))  # -0.0
        infinite = -<float_bits>(bits == infinity)
        closed = infinite | -<float_bits>(walls[cell] != 0)
        any_infinite |= infinite
        least, most = min(least, bits | closed & largest), max(most, bits & ~closed)
    survey.has_infinity |= any_infinite != 0
    if least <= most:
        widen_range(survey, float_of(least), float_of(most))


cdef inline double float_of(float_bits bits) noexcept nogil:
    cdef float single = 0
    memcpy(&single, &bits, 4)
    return single if float_bits is int32_t else value_of(bits)


cdef inline void widen_range(Survey* survey, double least, double most) noexcept nogil:
    survey.has_bad_cost |= not (is_usable(least) and is_usable(most))
    survey.least, survey.most = min(survey.least, least), max(survey.most, most)


cdef inline double sample_median(
    const uint8_t* walls, size_t count, const Costs* costs
) noexcept nogil:
    cdef double cost
    cdef double sample[SAMPLE_SIZE]
    cdef size_t cell, i, size = 0
    cdef uint64_t attempt
    for attempt in range(min(count // CELLS_PER_SAMPLE + 1, <size_t>(8 * SAMPLE_SIZE))):
        cell = sample_cell(attempt, count)
        cost = stored_cost(costs.data, costs.type, cell)
        if size < SAMPLE_SIZE and not walls[cell] and is_usable(cost):
            i = size
            while i and sample[i - 1] > cost:
                sample[i] = sample[i - 1]
                i -= 1
            sample[i] = cost
            size += 1
    return sample[size // 2] if size else costs.least
