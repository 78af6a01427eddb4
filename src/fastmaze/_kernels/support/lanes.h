/* Relaxes three neighbouring cells of a row at once, for delta_stepping/relaxations.pxd. */
#ifndef FASTMAZE_LANES_H
#define FASTMAZE_LANES_H

#include "pack.h"

#ifdef FM_AVX2
/* Reads four costs, of `cost_size` bytes each, and four known distances. Writes four
   relaxations, with the `wanted` lanes that lower their distance first, and counts those. */
FM_AVX2 static inline size_t fm_relax_lanes(
    const void *costs, int cost_size, const double *known, double so_far, double here,
    const double *leaving, const double *entering, const double *drops, unsigned wanted,
    uint64_t first_target, double *distances, uint64_t *targets
) {
    static const int32_t to_front[8][8] = {
        {0}, {0, 1}, {2, 3}, {0, 1, 2, 3}, {4, 5}, {0, 1, 4, 5}, {2, 3, 4, 5}, {0, 1, 2, 3, 4, 5}};
    __m256d there = _mm256_set1_pd(1);
    if (cost_size == 8) there = _mm256_loadu_pd((const double *)costs);
    if (cost_size == 4) there = _mm256_cvtps_pd(_mm_loadu_ps((const float *)costs));
    if (cost_size == 1) {
        int32_t bytes;
        memcpy(&bytes, costs, 4);
        there = _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(_mm_cvtsi32_si128(bytes)));
    }
    __m256d total = _mm256_add_pd(
        _mm256_set1_pd(so_far),
        _mm256_add_pd(_mm256_sub_pd(_mm256_mul_pd(_mm256_loadu_pd(leaving), _mm256_set1_pd(here)),
                                    _mm256_loadu_pd(drops)),
                      _mm256_mul_pd(_mm256_loadu_pd(entering), there)));
    wanted &= (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(total, _mm256_loadu_pd(known), _CMP_LT_OQ));
    wanted &= ~(unsigned)_mm256_movemask_pd(total); /* a wall may have a negative cost */
    __m256i order = _mm256_loadu_si256((const __m256i *)to_front[wanted]);
    __m256i target = _mm256_add_epi64(_mm256_set1_epi64x((long long)first_target),
                                      _mm256_set_epi64x(3, 2, 1, 0));
    _mm256_storeu_si256((__m256i *)distances,
                        _mm256_permutevar8x32_epi32(_mm256_castpd_si256(total), order));
    _mm256_storeu_si256((__m256i *)targets, _mm256_permutevar8x32_epi32(target, order));
    return (size_t)_mm_popcnt_u32(wanted);
}
#else /* never called, since there is no AVX2 */
#define fm_relax_lanes(...) 0
#endif

#endif
