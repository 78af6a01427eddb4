# Packing grid bytes into bits, and the choice of AVX2 at run time.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "pack.h" nogil:
    # `void`, for a function that is compiled for AVX2. Call it only if `has_avx2()`.
    ctypedef void for_avx2 "FM_FOR_AVX2 void"
    bint has_avx2 "fm_has_avx2"() noexcept
    void pack_columns "fm_pack_columns"(
        const uint8_t* top, Py_ssize_t stride, int height, int first_bit, size_t width,
        uint8_t* out, bint avx2,
    ) noexcept
    void pack_row "fm_pack_row"(
        const uint8_t* cells, size_t width, uint64_t* out, bint avx2
    ) noexcept
    void narrow_words "fm_narrow_words"(
        const char* items, uint64_t value_bits, size_t count, uint8_t* out
    ) noexcept
