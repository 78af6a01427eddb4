# Arithmetic on 16 doubles at a time; strip_operations.h says what each operation does.

from libc.stdint cimport int32_t, uint8_t, uint32_t


cdef extern from "strip.h" nogil:
    enum:
        STRIP "FM_STRIP"
        NARROW_LANES "FM_NARROW_LANES"  # cells to a vector without AVX2
        BLOCK "4"  # cells to a vector with it; `transpose` takes a square of them

    ctypedef struct Strip "fm_strip":
        double cell[16]

    void strip_fill "fm_strip_fill"(Strip* strip, double value, bint avx2) noexcept
    void strip_copy "fm_strip_copy"(double* to, const double* cells, bint avx2) noexcept
    void strip_add "fm_strip_add"(Strip* strip, const double* cells, bint avx2) noexcept
    void strip_multiply "fm_strip_multiply"(Strip* strip, const double* cells, bint avx2) noexcept
    void strip_scale "fm_strip_scale"(Strip* strip, double factor, bint avx2) noexcept
    void strip_bar "fm_strip_bar"(
        Strip* strip, const double* gate, const double* other, bint avx2
    ) noexcept
    void strip_lower "fm_strip_lower"(Strip* strip, const double* cells, bint avx2) noexcept
    uint32_t strip_less "fm_strip_less"(const Strip* strip, const double* cells, bint avx2) noexcept
    void strip_bar_unless_less "fm_strip_bar_unless_less"(
        Strip* strip, const double* cells, const double* bound, bint avx2
    ) noexcept
    void strip_choose "fm_strip_choose"(
        Strip* strip, double value, const Strip* offer, const double* bound, bint avx2
    ) noexcept
    void transpose "fm_transpose"(
        double* to, const double* block, Py_ssize_t stride, bint avx2
    ) noexcept
    void strip_copy_open "fm_strip_copy_open"(
        double* to, const double* cells, const uint8_t* states, uint8_t flags, bint avx2
    ) noexcept
    void strip_read "fm_strip_read"(
        Strip* strip, const char* items, Py_ssize_t stride, int size, bint avx2
    ) noexcept
    void strip_bar_under "fm_strip_bar_under"(Strip* strip, double least, bint avx2) noexcept
    uint32_t strip_follow "fm_strip_follow"(
        int32_t* to, const Strip* steps, const double* distances, double first, bint avx2
    ) noexcept
    uint32_t strip_improve "fm_strip_improve"(
        double* to, const double* cells, double limit, bint avx2
    ) noexcept
