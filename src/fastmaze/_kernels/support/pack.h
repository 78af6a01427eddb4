/* Packs grid bytes into bits (1 = open), with AVX2 where the processor has it. */
#ifndef FASTMAZE_PACK_H
#define FASTMAZE_PACK_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "bits.h"

#ifdef FASTMAZE_PLAIN_C /* see square.h */
static inline int fm_has_avx2(void) { return 0; }
#elif defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>
#define FM_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
static inline int fm_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#elif defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include <immintrin.h>
#include <intrin.h>
#define FM_AVX2
static inline int fm_has_avx2(void) {
    int info[4];
    __cpuid(info, 1);
    if (!(info[2] & (1 << 27)) || (_xgetbv(0) & 6) != 6) return 0; /* the OS must save YMM */
    __cpuidex(info, 7, 0);
    return (info[1] >> 5) & 1;
}
#else
static inline int fm_has_avx2(void) { return 0; }
#endif

#ifndef FM_AVX2
#define FM_FOR_AVX2
#else
#define FM_FOR_AVX2 FM_AVX2

FM_AVX2 static inline __m256i fm_open_32(const uint8_t *cells) {
    return _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)cells), _mm256_setzero_si256());
}

/* One byte of bits for each of 32 columns: the first 16, and the 16 from `second` on. */
FM_AVX2 static inline __m256i fm_eight_rows(const uint8_t *top, ptrdiff_t stride, int height,
                                            size_t second) {
    __m256i bits = _mm256_setzero_si256();
    for (int row = height - 1; row >= 0; row--) {
        const uint8_t *cells = top + row * stride;
        __m256i open = second == 16 ? fm_open_32(cells) : _mm256_cmpeq_epi8(
            _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)cells)),
                                    _mm_loadu_si128((const __m128i *)(cells + second)), 1),
            _mm256_setzero_si256());
        bits = _mm256_sub_epi8(_mm256_add_epi8(bits, bits), open); /* open is -1: 2 * bits + 1 */
    }
    return bits;
}

/* Needs width >= 16. At the end of a row, a vector's halves overlap earlier cells. */
FM_AVX2 static inline void fm_pack_columns_avx2(const uint8_t *top, ptrdiff_t stride, int height,
                                                int first_bit, size_t width, uint8_t *out) {
    for (size_t next = 0; next < width; next += 32) {
        size_t col = next + 16 <= width ? next : width - 16;
        size_t second = next + 32 <= width ? 16 : width - 16 - col;
        __m256i upper, lower = _mm256_setzero_si256();
        if (height == 16 && second == 16) { /* the usual case, which the compiler unrolls */
            upper = fm_eight_rows(top + col, stride, 8, 16);
            lower = fm_eight_rows(top + col + 8 * stride, stride, 8, 16);
        } else {
            upper = fm_eight_rows(top + col, stride, height < 8 ? height : 8, second);
            if (height > 8) lower = fm_eight_rows(top + col + 8 * stride, stride, height - 8, second);
        }
        __m256i early = _mm256_slli_epi16(_mm256_unpacklo_epi8(upper, lower), first_bit);
        __m256i late = _mm256_slli_epi16(_mm256_unpackhi_epi8(upper, lower), first_bit);
        _mm256_storeu_si256((__m256i *)(out + 2 * col), _mm256_permute2x128_si256(early, late, 0x20));
        _mm256_storeu_si256((__m256i *)(out + 2 * (col + second)),
                            _mm256_permute2x128_si256(early, late, 0x31));
    }
}

FM_AVX2 static inline void fm_pack_words_avx2(const uint8_t *cells, size_t count, uint64_t *out) {
    for (size_t word = 0; word < count; word++, cells += 64)
        out[word] = (uint32_t)_mm256_movemask_epi8(fm_open_32(cells))
                    | (uint64_t)(uint32_t)_mm256_movemask_epi8(fm_open_32(cells + 32)) << 32;
}

FM_AVX2 static inline __m256i fm_open_4(const char *items, __m256i bits) {
    return _mm256_cmpeq_epi64(_mm256_and_si256(_mm256_loadu_si256((const __m256i *)items), bits),
                              _mm256_setzero_si256());
}

/* Needs count >= 16. Compilers take twice as many instructions for it. */
FM_AVX2 static inline void fm_narrow_words_avx2(const char *items, uint64_t value_bits,
                                                size_t count, uint8_t *out) {
    const __m256i bits = _mm256_set1_epi64x((long long)value_bits);
    const __m128i order = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    for (size_t next = 0; next < count; next += 16) {
        size_t first = next + 16 <= count ? next : count - 16;
        const char *at = items + 8 * first;
        __m256i open = _mm256_packs_epi32(
            _mm256_packs_epi32(fm_open_4(at, bits), fm_open_4(at + 32, bits)),
            _mm256_packs_epi32(fm_open_4(at + 64, bits), fm_open_4(at + 96, bits)));
        __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128(open), _mm256_extracti128_si256(open, 1));
        _mm_storeu_si128((__m128i *)(out + first),
                         _mm_add_epi8(_mm_shuffle_epi8(bytes, order), _mm_set1_epi8(1)));
    }
}
#endif

/* For each 8-byte item, write whether it has any of `value_bits`. Needs AVX2 and count >= 16. */
#ifdef FM_AVX2
#define fm_narrow_words fm_narrow_words_avx2
#else
#define fm_narrow_words(items, value_bits, count, out) ((void)0)
#endif

/* The top bit of each byte that is 0. Adding 0x7F carries into it from any lower bit. */
static inline uint64_t fm_open_8(const uint8_t *cells) {
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F7F7F);
    uint64_t word = fm_load_word(cells);
    return ~(((word & low) + low) | word | low);
}

/* Bit `first_bit + row` of the uint16 number `col` in `out` tells whether top[row * stride + col]
   is open. Needs 1 <= height <= 16 - first_bit. */
static inline void fm_pack_columns(const uint8_t *top, ptrdiff_t stride, int height, int first_bit,
                                   size_t width, uint8_t *out, int avx2) {
#ifdef FM_AVX2
    if (avx2 && width >= 16) {
        fm_pack_columns_avx2(top, stride, height, first_bit, width, out);
        return;
    }
#endif
    (void)avx2;
    /* Compilers turn these loops into vectors; one of a short, fixed length they unroll instead. */
    enum { MOST = 128 };
    for (size_t first = 0; first < width; first += MOST) {
        size_t count = width - first < MOST ? width - first : MOST;
        uint8_t halves[2][MOST] = {{0}};
        uint16_t bits[MOST];
        for (int row = height - 1; row >= 0; row--) {
            const uint8_t *cells = top + row * stride + first;
            uint8_t *half = halves[row / 8];
            for (size_t col = 0; col < count; col++) half[col] += half[col] + !cells[col];
        }
        for (size_t col = 0; col < count; col++)
            bits[col] = (uint16_t)((halves[0][col] | halves[1][col] << 8) << first_bit);
        memcpy(out + 2 * first, bits, 2 * count);
    }
}

/* Bit `col % 64` of out[col / 64] tells whether cells[col] is open. Writes width / 64 + 1 words,
   so that a wall always follows the last cell. */
static inline void fm_pack_row(const uint8_t *cells, size_t width, uint64_t *out, int avx2) {
    size_t col = 0;
#ifdef FM_AVX2
    if (avx2) {
        fm_pack_words_avx2(cells, width / 64, out);
        col = width / 64 * 64;
    }
#endif
    (void)avx2;
    for (; col <= width; col += 64) {
        size_t bit = 0, count = width - col < 64 ? width - col : 64;
        uint64_t word = 0;
        for (; bit + 8 <= count; bit += 8) /* the product gathers the eight top bits in one byte */
            word |= fm_open_8(cells + col + bit) * UINT64_C(0x0002040810204081) >> 56 << bit;
        for (; bit < count; bit++) word |= (uint64_t)(cells[col + bit] == 0) << bit;
        out[col / 64] = word;
    }
}

#endif
