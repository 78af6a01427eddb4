/* Writes one byte to the chosen cells of a square, for search/bitboard/stamps.pxd. */
#ifndef FASTMAZE_STAMPS_H
#define FASTMAZE_STAMPS_H

#include "pack.h"
#include "square.h"

/* A lane's low byte is the row's own, and its high byte that of the row 8 further down. */
typedef struct {
    uint16_t at[8][16];
} fm_stamps;

#ifdef FM_AVX2
FM_AVX2 static inline void fm_stamp_avx2(fm_stamps *stamps, __m128i left, __m128i right, int mark) {
    __m256i cells = _mm256_inserti128_si256(_mm256_castsi128_si256(left), right, 1);
    __m256i marked = _mm256_set1_epi8((char)mark);
    for (int row = 7; row >= 0; row--) { /* the blend looks at the top bit of each byte */
        __m256i *line = (__m256i *)stamps->at[row];
        _mm256_storeu_si256(line, _mm256_blendv_epi8(_mm256_loadu_si256(line), marked, cells));
        cells = _mm256_add_epi8(cells, cells);
    }
}
#endif

FM_SQUARE_FUNCTION void fm_stamp(fm_stamps *stamps, fm_square cells, uint8_t mark, int avx2) {
#ifdef FM_AVX2
    if (avx2) {
        fm_stamp_avx2(stamps, cells.left, cells.right, mark);
        return;
    }
#endif
    (void)avx2;
    uint16_t marks[16];
    fm_square line, marked;
    for (int col = 0; col < 16; col++) marks[col] = (uint16_t)(mark * 0x101);
    memcpy(&marked, marks, sizeof marked);
    for (int row = 7; row >= 0; row--) {
        fm_square chosen = {FM_TOP_BITS(cells.left), FM_TOP_BITS(cells.right)};
        memcpy(&line, stamps->at[row], sizeof line);
        line = fm_either(fm_both(marked, chosen), fm_without(line, chosen));
        memcpy(stamps->at[row], &line, sizeof line);
        cells = fm_shift_rows(cells, 1);
    }
}

#endif
