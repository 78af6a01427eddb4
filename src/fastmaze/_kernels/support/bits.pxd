# Bit operations.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy


cdef extern from "bits.h" nogil:
    # `void`, for a function that is compiled anew for each call's constant arguments.
    ctypedef void inlined "FM_ALWAYS_INLINE void"
    uint64_t load_word "fm_load_word"(const uint8_t* bytes) noexcept
    void store_word "fm_store_word"(uint8_t* bytes, uint64_t word) noexcept
    int lowest_bit "fm_lowest_bit"(uint64_t word) noexcept
    int highest_bit "fm_highest_bit"(uint64_t word) noexcept
    int count_bits "fm_count_bits"(uint64_t word) noexcept


cdef inline uint64_t in_each_byte(uint8_t flags) noexcept nogil:
    return flags * 0x0101010101010101ULL


cdef inline uint64_t bits_of(double value) noexcept nogil:
    """For values from 0 up, these keep the order."""
    cdef uint64_t bits = 0
    memcpy(&bits, &value, 8)
    return bits


cdef inline double value_of(uint64_t bits) noexcept nogil:
    cdef double value = 0
    memcpy(&value, &bits, 8)
    return value
