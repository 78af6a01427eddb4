from libc.stdint cimport uint8_t, uint64_t


cdef extern from "bits.h" nogil:
    # `void`, for a function that is compiled anew for each call's constant arguments.
    ctypedef void inlined "FM_ALWAYS_INLINE void"
    uint64_t load_word "fm_load_word"(const uint8_t* bytes) noexcept
    void store_word "fm_store_word"(uint8_t* bytes, uint64_t word) noexcept
    int lowest_bit "fm_lowest_bit"(uint64_t word) noexcept
    int highest_bit "fm_highest_bit"(uint64_t word) noexcept
    int count_bits "fm_count_bits"(uint64_t word) noexcept
