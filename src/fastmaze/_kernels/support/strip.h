/* Arithmetic on a strip: 16 doubles side by side, which AVX2 holds in four registers.
   Each operation is written twice, for four cells by AVX2 and for one cell in plain C.
   No comparison with NaN is true, and no sum with it is a number, so NaN means "not possible". */
#ifndef FASTMAZE_STRIP_H
#define FASTMAZE_STRIP_H

#include <math.h>

#include "pack.h"

#define FM_STRIP 16
typedef struct { double cell[FM_STRIP]; } fm_strip;

/* Defines `name(parameters, avx2)`, which runs `wide` or `plain` for each place `i`, and returns
   the `bits` that they gather. `avx2` should be a constant, so that the other branch goes. */
#define FM_LIST(...) __VA_ARGS__
#define FM_PLAIN(plain) for (i = 0; i < FM_STRIP; i++) { plain; } return bits
#ifdef FM_AVX2
#define FM_OPERATION(name, parameters, arguments, wide, plain) \
    FM_AVX2 static inline uint32_t name##_avx2 parameters { \
        uint32_t i, bits = 0; \
        i = 0; { wide; } i = 4; { wide; } i = 8; { wide; } i = 12; { wide; } \
        return bits; \
    } \
    static inline FM_ALWAYS_INLINE uint32_t name(FM_LIST parameters, int avx2) { \
        uint32_t i, bits = 0; \
        if (avx2) return name##_avx2 arguments; \
        FM_PLAIN(plain); \
    }
#define FM_GET(cells) _mm256_loadu_pd((cells) + i)
#define FM_PUT(cells, value) _mm256_storeu_pd((cells) + i, value)
#define FM_IS(a, relation, b) _mm256_cmp_pd(a, b, _CMP_##relation)
#define FM_BITS(mask) ((uint32_t)_mm256_movemask_pd(mask) << i)
#else
#define FM_OPERATION(name, parameters, arguments, wide, plain) \
    static inline FM_ALWAYS_INLINE uint32_t name(FM_LIST parameters, int avx2) { \
        uint32_t i, bits = 0; \
        FM_PLAIN(plain); \
    }
#endif

FM_OPERATION(fm_strip_fill, (fm_strip *s, double value), (s, value),
    FM_PUT(s->cell, _mm256_set1_pd(value)),
    s->cell[i] = value)

FM_OPERATION(fm_strip_copy, (double *to, const double *from), (to, from),
    FM_PUT(to, FM_GET(from)),
    to[i] = from[i])

FM_OPERATION(fm_strip_add, (fm_strip *s, const double *cells), (s, cells),
    FM_PUT(s->cell, _mm256_add_pd(FM_GET(s->cell), FM_GET(cells))),
    s->cell[i] += cells[i])

FM_OPERATION(fm_strip_multiply, (fm_strip *s, const double *cells), (s, cells),
    FM_PUT(s->cell, _mm256_mul_pd(FM_GET(s->cell), FM_GET(cells))),
    s->cell[i] *= cells[i])

FM_OPERATION(fm_strip_scale, (fm_strip *s, double factor), (s, factor),
    FM_PUT(s->cell, _mm256_mul_pd(FM_GET(s->cell), _mm256_set1_pd(factor))),
    s->cell[i] *= factor)

/* NaN wherever either gate is. */
FM_OPERATION(fm_strip_bar, (fm_strip *s, const double *gate, const double *other), (s, gate, other),
    FM_PUT(s->cell, _mm256_or_pd(FM_GET(s->cell), FM_IS(FM_GET(gate), UNORD_Q, FM_GET(other)))),
    s->cell[i] += gate[i] == gate[i] && other[i] == other[i] ? 0 : NAN)

FM_OPERATION(fm_strip_lower, (fm_strip *s, const fm_strip *offer), (s, offer),
    FM_PUT(s->cell, _mm256_min_pd(FM_GET(offer->cell), FM_GET(s->cell))),
    s->cell[i] = offer->cell[i] < s->cell[i] ? offer->cell[i] : s->cell[i])

/* A bit for each place. */
FM_OPERATION(fm_strip_less, (const fm_strip *s, const double *cells), (s, cells),
    bits |= FM_BITS(FM_IS(FM_GET(s->cell), LT_OQ, FM_GET(cells))),
    bits |= (uint32_t)(s->cell[i] < cells[i]) << i)

/* NaN wherever `cells` is not less than `bound`. */
FM_OPERATION(fm_strip_bar_unless_less, (fm_strip *s, const double *cells, const double *bound),
    (s, cells, bound),
    FM_PUT(s->cell, _mm256_or_pd(FM_GET(s->cell), FM_IS(FM_GET(cells), NLT_UQ, FM_GET(bound)))),
    s->cell[i] += cells[i] < bound[i] ? 0 : NAN)

/* Sets `value` wherever the offer is not above the bound. */
FM_OPERATION(fm_strip_choose,
    (fm_strip *s, double value, const fm_strip *offer, const double *bound),
    (s, value, offer, bound),
    FM_PUT(s->cell, _mm256_blendv_pd(FM_GET(s->cell), _mm256_set1_pd(value),
                                     FM_IS(FM_GET(offer->cell), LE_OQ, FM_GET(bound)))),
    s->cell[i] = offer->cell[i] <= bound[i] ? value : s->cell[i])

/* Copies a block of 4 x 4 cells, transposed. In both arrays, lines are `stride` apart. */
#ifdef FM_AVX2
FM_AVX2 static inline void fm_transpose_avx2(double *to, const double *from, ptrdiff_t stride) {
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
#endif

static inline FM_ALWAYS_INLINE void fm_transpose(
    double *to, const double *from, ptrdiff_t stride, int avx2
) {
#ifdef FM_AVX2
    if (avx2) {
        fm_transpose_avx2(to, from, stride);
        return;
    }
#endif
    for (int i = 0; i < 16; i++) to[i / 4 * stride + i % 4] = from[i % 4 * stride + i / 4];
}

/* Between a strip and the grid's own arrays. */

/* Copies, with NaN where a cell's state has one of the `flags`. Has bits if any does. */
FM_OPERATION(fm_strip_copy_open,
    (double *to, const double *from, const uint8_t *states, uint8_t flags),
    (to, from, states, flags),
    int32_t four;
    memcpy(&four, states + i, 4);
    __m256i found = _mm256_and_si256(
        _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four)), _mm256_set1_epi64x(flags));
    FM_PUT(to, _mm256_or_pd(FM_GET(from), _mm256_castsi256_pd(
        _mm256_cmpgt_epi64(found, _mm256_setzero_si256()))));
    bits |= four & flags * 0x01010101u,
    to[i] = from[i] + (states[i] & flags ? NAN : 0); bits |= states[i] & flags)

static inline FM_ALWAYS_INLINE double fm_number(const char *item, int size) {
    return size == 1 ? *(const uint8_t *)item : size == 4 ? *(const float *)item
                                                          : *(const double *)item;
}

#ifdef FM_AVX2
FM_AVX2 static inline __m256d fm_four_numbers(const char *item, ptrdiff_t stride, int size) {
    int32_t bytes;
    if (stride != size)
        return _mm256_setr_pd(fm_number(item, size), fm_number(item + stride, size),
                              fm_number(item + 2 * stride, size),
                              fm_number(item + 3 * stride, size));
    if (size == 8) return _mm256_loadu_pd((const double *)item);
    if (size == 4) return _mm256_cvtps_pd(_mm_loadu_ps((const float *)item));
    memcpy(&bytes, item, 4);
    return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(_mm_cvtsi32_si128(bytes)));
}
#endif

/* Reads bytes, floats or doubles, by their `size`. */
FM_OPERATION(fm_strip_read, (fm_strip *s, const char *items, ptrdiff_t stride, int size),
    (s, items, stride, size),
    FM_PUT(s->cell, fm_four_numbers(items + (ptrdiff_t)i * stride, stride, size)),
    s->cell[i] = fm_number(items + (ptrdiff_t)i * stride, size))

/* NaN wherever a value is out of the range. */
FM_OPERATION(fm_strip_confine, (fm_strip *s, double least, double most), (s, least, most),
    FM_PUT(s->cell, _mm256_or_pd(FM_GET(s->cell), _mm256_or_pd(
        FM_IS(FM_GET(s->cell), LT_OQ, _mm256_set1_pd(least)),
        FM_IS(FM_GET(s->cell), GT_OQ, _mm256_set1_pd(most))))),
    s->cell[i] += (s->cell[i] < least) | (s->cell[i] > most) ? NAN : 0)

/* Writes the number of each cell, counting from `first`, plus its step; or -1 if its distance is
   not finite. A bit for each of the others whose step is 0. */
FM_OPERATION(fm_strip_follow,
    (int32_t *to, const fm_strip *steps, const double *distances, double first),
    (to, steps, distances, first),
    __m256d is_finite = FM_IS(FM_GET(distances), LT_OQ, _mm256_set1_pd(INFINITY));
    __m256d own = _mm256_add_pd(_mm256_set1_pd(first), _mm256_setr_pd(i, i + 1, i + 2, i + 3));
    _mm_storeu_si128((__m128i *)(to + i), _mm256_cvttpd_epi32(_mm256_blendv_pd(
        _mm256_set1_pd(-1), _mm256_add_pd(own, FM_GET(steps->cell)), is_finite)));
    bits |= FM_BITS(_mm256_and_pd(is_finite, FM_IS(FM_GET(steps->cell), EQ_OQ, _mm256_setzero_pd()))),
    int is_finite = distances[i] < INFINITY;
    to[i] = (int32_t)(is_finite ? first + i + steps->cell[i] : -1);
    bits |= (uint32_t)(is_finite & (steps->cell[i] == 0)) << i)

/* Copies each value that is less than the one there and not above `limit`. A bit for each. */
FM_OPERATION(fm_strip_improve, (double *to, const double *from, double limit), (to, from, limit),
    __m256d is_better = _mm256_and_pd(FM_IS(FM_GET(from), LT_OQ, FM_GET(to)),
                                      FM_IS(FM_GET(from), LE_OQ, _mm256_set1_pd(limit)));
    FM_PUT(to, _mm256_blendv_pd(FM_GET(to), FM_GET(from), is_better));
    bits |= FM_BITS(is_better),
    int is_better = (from[i] < to[i]) & (from[i] <= limit);
    to[i] = is_better ? from[i] : to[i]; bits |= (uint32_t)is_better << i)

#endif
