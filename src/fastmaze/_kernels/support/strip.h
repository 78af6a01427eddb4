/* A strip is 16 doubles side by side, which a few vector registers hold.

   strip_operations.h writes each operation once, in terms of the functions `V(name)`. This file
   defines those twice, and includes it for each: wide, for AVX2; and narrow, for any processor. */
#ifndef FASTMAZE_STRIP_H
#define FASTMAZE_STRIP_H

#include <math.h>

#include "pack.h"

#define FM_STRIP 16
#define FM_LIST(...) __VA_ARGS__
typedef struct { double cell[FM_STRIP]; } fm_strip;

/* A byte, a float or a double, by its size. */
static inline FM_ALWAYS_INLINE double fm_number(const char *item, int size) {
    if (size == 1) return *(const uint8_t *)item;
    return size == 4 ? *(const float *)item : *(const double *)item;
}

#ifdef FM_AVX2
#define V(name) fm_wide_##name
#define FM_WIDE FM_AVX2 static inline
typedef __m256d V(vector), V(mask);

#define fm_wide_get _mm256_loadu_pd
#define fm_wide_put _mm256_storeu_pd
#define fm_wide_all _mm256_set1_pd
#define fm_wide_add _mm256_add_pd
#define fm_wide_multiply _mm256_mul_pd
#define fm_wide_lesser _mm256_min_pd /* the second, if either is NaN */
#define fm_wide_less(a, b) _mm256_cmp_pd(a, b, _CMP_LT_OQ)
#define fm_wide_not_less(a, b) _mm256_cmp_pd(a, b, _CMP_NLT_UQ)
#define fm_wide_at_most(a, b) _mm256_cmp_pd(a, b, _CMP_LE_OQ)
#define fm_wide_equal(a, b) _mm256_cmp_pd(a, b, _CMP_EQ_OQ)
#define fm_wide_either_nan(a, b) _mm256_cmp_pd(a, b, _CMP_UNORD_Q)
#define fm_wide_both _mm256_and_pd
#define fm_wide_nan_where _mm256_or_pd
#define fm_wide_select(mask, a, b) _mm256_blendv_pd(b, a, mask)
#define fm_wide_bits (uint32_t)_mm256_movemask_pd
#define fm_wide_counting(i) _mm256_setr_pd(i, i + 1, i + 2, i + 3)
#define fm_wide_put_whole(to, a) _mm_storeu_si128((__m128i *)(to), _mm256_cvttpd_epi32(a))

FM_WIDE __m128i V(four_bytes)(const void *bytes) {
    int32_t four;
    memcpy(&four, bytes, 4);
    return _mm_cvtsi32_si128(four);
}

FM_WIDE __m256d V(flagged)(const uint8_t *states, uint8_t flags) {
    __m256i found = _mm256_and_si256(_mm256_cvtepu8_epi64(V(four_bytes)(states)),
                                     _mm256_set1_epi64x(flags));
    return _mm256_castsi256_pd(_mm256_cmpgt_epi64(found, _mm256_setzero_si256()));
}

FM_WIDE __m256d V(read)(const char *item, ptrdiff_t stride, int size) {
    if (stride != size)
        return _mm256_setr_pd(fm_number(item, size), fm_number(item + stride, size),
                              fm_number(item + 2 * stride, size),
                              fm_number(item + 3 * stride, size));
    if (size == 1) return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(V(four_bytes)(item)));
    if (size == 4) return _mm256_cvtps_pd(_mm_loadu_ps((const float *)item));
    return _mm256_loadu_pd((const double *)item);
}

FM_WIDE void V(transpose)(double *to, const double *from, ptrdiff_t stride) {
    for (int i = 0; i < 4; i += 2) {
        __m256d even = _mm256_insertf128_pd(
            _mm256_castpd128_pd256(_mm_loadu_pd(from + i)), _mm_loadu_pd(from + 2 * stride + i), 1);
        __m256d odd = _mm256_insertf128_pd(
            _mm256_castpd128_pd256(_mm_loadu_pd(from + stride + i)),
            _mm_loadu_pd(from + 3 * stride + i), 1);
        _mm256_storeu_pd(to + i * stride, _mm256_unpacklo_pd(even, odd));
        _mm256_storeu_pd(to + (i + 1) * stride, _mm256_unpackhi_pd(even, odd));
    }
}

/* The loop is written out, or the compiler would keep the strip in memory. */
#define FM_FOUR_TIMES(body, step) \
    { body; } i += step; { body; } i += step; { body; } i += step; { body; } i += step
#define FM_OPERATION(name, parameters, arguments, body) \
    FM_WIDE uint32_t fm_wide_strip_##name parameters { \
        uint32_t i = 0, bits = 0; \
        FM_FOUR_TIMES(body, 4); \
        return bits; \
    }
#include "strip_operations.h"
#undef FM_OPERATION
#undef V
#define FM_IF_AVX2(statement) if (avx2) statement
#else
#define FM_IF_AVX2(statement) (void)avx2
#endif

#define V(name) fm_narrow_##name
#define FM_NARROW static inline FM_ALWAYS_INLINE

#if defined(__GNUC__) && !defined(FASTMAZE_PLAIN_C) /* SSE2, NEON and their like */
#define FM_NARROW_LANES 2
typedef double V(vector) __attribute__((vector_size(16)));
typedef int64_t V(mask) __attribute__((vector_size(16)));
#define FM_LANES(first, second) ((fm_narrow_vector){first, second})
#define FM_LANE(a, i) (a)[i]
#define fm_narrow_nan_where(a, mask) (fm_narrow_vector)((fm_narrow_mask)(a) | (mask))
#define fm_narrow_not_less(a, b) ~fm_narrow_less(a, b)
FM_NARROW V(vector) V(select)(V(mask) mask, V(vector) a, V(vector) b) {
    return (V(vector))(((V(mask))a & mask) | ((V(mask))b & ~mask));
}
#else
#define FM_NARROW_LANES 1
typedef double V(vector);
typedef int V(mask);
#define FM_LANES(first, second) (double)(first)
#define FM_LANE(a, i) (a)
#define fm_narrow_nan_where(a, mask) ((mask) ? NAN : (a))
#define fm_narrow_not_less(a, b) !fm_narrow_less(a, b)
#define fm_narrow_select(mask, a, b) ((mask) ? (a) : (b))
#endif

#if FM_NARROW_LANES == 2 && defined(__x86_64__) && defined(FM_AVX2)
#define fm_narrow_lesser _mm_min_pd
#define fm_narrow_bits(mask) (uint32_t)_mm_movemask_pd((__m128d)(mask))
#define fm_narrow_either_nan(a, b) (fm_narrow_mask)_mm_cmpunord_pd(a, b)
#else
#define fm_narrow_lesser(a, b) fm_narrow_select(fm_narrow_less(a, b), a, b)
#define fm_narrow_bits(mask) (uint32_t)((FM_LANE(mask, 0) & 1) | (FM_LANE(mask, 1) & 2))
#define fm_narrow_either_nan(a, b) ((fm_narrow_mask)((a) != (a)) | (fm_narrow_mask)((b) != (b)))
#endif

#define fm_narrow_all(value) FM_LANES(value, value)
#define fm_narrow_add(a, b) ((a) + (b))
#define fm_narrow_multiply(a, b) ((a) * (b))
#define fm_narrow_less(a, b) (fm_narrow_mask)((a) < (b))
#define fm_narrow_at_most(a, b) (fm_narrow_mask)((a) <= (b))
#define fm_narrow_equal(a, b) (fm_narrow_mask)((a) == (b))
#define fm_narrow_both(a, b) ((a) & (b))
#define fm_narrow_counting(i) FM_LANES(i, i + 1)
#define fm_narrow_flagged(states, flags) \
    fm_narrow_less(fm_narrow_all(0), FM_LANES((states)[0] & flags, (states)[1] & flags))
#define fm_narrow_read(item, stride, size) \
    FM_LANES(fm_number(item, size), fm_number(item + stride, size))

FM_NARROW void V(put)(double *cells, V(vector) a) { memcpy(cells, &a, sizeof a); }

FM_NARROW void V(put_whole)(int32_t *to, V(vector) a) {
    for (int i = 0; i < FM_NARROW_LANES; i++) to[i] = (int32_t)FM_LANE(a, i);
}

FM_NARROW V(vector) V(get)(const double *cells) {
    V(vector) a;
    memcpy(&a, cells, sizeof a);
    return a;
}

/* What kernels call. `avx2` should be a constant, so that the other branch is compiled away. */
#define FM_OPERATION(name, parameters, arguments, body) \
    FM_NARROW uint32_t fm_strip_##name(FM_LIST parameters, int avx2) { \
        uint32_t i, bits = 0; \
        FM_IF_AVX2(return fm_wide_strip_##name arguments); \
        for (i = 0; i < FM_STRIP; i += FM_NARROW_LANES) { body; } \
        return bits; \
    }
#include "strip_operations.h"
#undef V

/* Copies a block of 4 x 4 cells, transposed. In both arrays, lines are `stride` apart. */
FM_NARROW void fm_transpose(double *to, const double *from, ptrdiff_t stride, int avx2) {
    FM_IF_AVX2({ fm_wide_transpose(to, from, stride); return; });
    for (int i = 0; i < 16; i++) to[i / 4 * stride + i % 4] = from[i % 4 * stride + i / 4];
}

#endif
