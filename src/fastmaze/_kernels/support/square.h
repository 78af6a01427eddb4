/* A square of 16x16 bits in two 128-bit vectors. Each 16-bit lane is a column, top row lowest. */
#ifndef FASTMAZE_SQUARE_H
#define FASTMAZE_SQUARE_H

#include <stdint.h>
#include <string.h>

#include "bits.h"

/* FASTMAZE_PLAIN_C chooses the last of these three forms on any compiler, so that it can be tested. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(FASTMAZE_PLAIN_C)
#include <emmintrin.h>
typedef __m128i fm_half;
#define FM_AND _mm_and_si128
#define FM_OR _mm_or_si128
#define FM_XOR _mm_xor_si128
#define FM_WITHOUT(a, b) _mm_andnot_si128(b, a)
#define FM_ADD _mm_add_epi16
#define FM_DOWN _mm_slli_epi16
#define FM_UP _mm_srli_epi16
#define FM_TOP_BITS(a) _mm_cmplt_epi8(a, _mm_setzero_si128()) /* each fills its byte */
#define FM_RIGHT(a, lanes) _mm_slli_si128(a, 2 * (lanes))
#define FM_LEFT(a, lanes) _mm_srli_si128(a, 2 * (lanes))
#define FM_EMPTY(a) (((unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) + 1) >> 16)
#elif (defined(__GNUC__) || defined(__clang__)) && !defined(FASTMAZE_PLAIN_C) /* NEON, on Arm */
typedef uint16_t fm_half __attribute__((vector_size(16)));
typedef int8_t fm_bytes __attribute__((vector_size(16)));
typedef uint64_t fm_two_words __attribute__((vector_size(16)));
#define FM_AND(a, b) ((a) & (b))
#define FM_OR(a, b) ((a) | (b))
#define FM_XOR(a, b) ((a) ^ (b))
#define FM_WITHOUT(a, b) ((a) & ~(b))
#define FM_ADD(a, b) ((a) + (b))
#define FM_DOWN(a, rows) ((a) << (rows))
#define FM_UP(a, rows) ((a) >> (rows))
#define FM_TOP_BITS(a) ((fm_half)((fm_bytes)(a) >> 7))
#define FM_EIGHT_FROM(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#ifdef __clang__
#define FM_SLICE(a, b, first) __builtin_shufflevector(a, b, FM_EIGHT_FROM(first))
#else
#define FM_SLICE(a, b, first) __builtin_shuffle(a, b, (fm_half){FM_EIGHT_FROM(first)})
#endif
#define FM_RIGHT(a, lanes) FM_SLICE(FM_XOR(a, a), a, 8 - (lanes))
#define FM_LEFT(a, lanes) FM_SLICE(a, FM_XOR(a, a), (lanes))
#define FM_EMPTY(a) ((((fm_two_words)(a))[0] | ((fm_two_words)(a))[1]) == 0)
#else /* plain C, as for MSVC on Arm */
typedef struct {
    uint16_t at[8];
} fm_half;
#define FM_FOR_EACH_LANE(name, second, lane)                                \
    static inline fm_half name(fm_half a, second) {                         \
        fm_half result;                                                     \
        for (int i = 0; i < 8; i++) result.at[i] = (uint16_t)(lane);        \
        return result;                                                      \
    }
FM_FOR_EACH_LANE(FM_AND, fm_half b, a.at[i] & b.at[i])
FM_FOR_EACH_LANE(FM_OR, fm_half b, a.at[i] | b.at[i])
FM_FOR_EACH_LANE(FM_XOR, fm_half b, a.at[i] ^ b.at[i])
FM_FOR_EACH_LANE(FM_WITHOUT, fm_half b, a.at[i] & ~b.at[i])
FM_FOR_EACH_LANE(FM_ADD, fm_half b, a.at[i] + b.at[i])
FM_FOR_EACH_LANE(FM_DOWN, int rows, a.at[i] << rows)
FM_FOR_EACH_LANE(FM_UP, int rows, a.at[i] >> rows)
FM_FOR_EACH_LANE(FM_RIGHT, int lanes, i < lanes ? 0 : a.at[i - lanes])
FM_FOR_EACH_LANE(FM_LEFT, int lanes, i + lanes < 8 ? a.at[i + lanes] : 0)
FM_FOR_EACH_LANE(fm_fill_bytes, int bit, (a.at[i] >> bit & 0x101) * 0xFF)
#define FM_TOP_BITS(a) fm_fill_bytes(a, 7)
static inline int FM_EMPTY(fm_half a) {
    return !(fm_load_word((const uint8_t *)a.at) | fm_load_word((const uint8_t *)(a.at + 4)));
}
#endif

typedef struct {
    fm_half left, right;
} fm_square;

#define FM_SQUARE_FUNCTION static inline FM_ALWAYS_INLINE
#define FM_ON_BOTH_HALVES(name, OPERATION)                                  \
    FM_SQUARE_FUNCTION fm_square name(fm_square a, fm_square b) {           \
        a.left = OPERATION(a.left, b.left);                                 \
        a.right = OPERATION(a.right, b.right);                              \
        return a;                                                           \
    }
FM_ON_BOTH_HALVES(fm_both, FM_AND)
FM_ON_BOTH_HALVES(fm_either, FM_OR)
FM_ON_BOTH_HALVES(fm_differing, FM_XOR)
FM_ON_BOTH_HALVES(fm_without, FM_WITHOUT)
FM_ON_BOTH_HALVES(fm_column_sums, FM_ADD)

FM_SQUARE_FUNCTION size_t fm_is_empty(fm_square a) { return FM_EMPTY(FM_OR(a.left, a.right)); }
FM_SQUARE_FUNCTION int fm_has_any(fm_square a) { return !fm_is_empty(a); }

FM_SQUARE_FUNCTION fm_square fm_no_cells(void) {
    fm_square a;
    memset(&a, 0, sizeof a);
    return a;
}

FM_SQUARE_FUNCTION fm_square fm_shift_rows(fm_square a, int rows) {
    a.left = rows > 0 ? FM_DOWN(a.left, rows) : FM_UP(a.left, -rows);
    a.right = rows > 0 ? FM_DOWN(a.right, rows) : FM_UP(a.right, -rows);
    return a;
}

/* By 1, 2, 4, 8 or 15 either way: the instructions take only constants. */
FM_SQUARE_FUNCTION fm_square fm_shift_cols(fm_square a, int cols) {
    fm_square b = fm_no_cells();
#define FM_SHIFT_BY(n)                                                                        \
    case n: b.left = FM_RIGHT(a.left, n);                                                     \
            b.right = FM_OR(FM_RIGHT(a.right, n), FM_LEFT(a.left, 8 - n)); break;             \
    case -n: b.right = FM_LEFT(a.right, n);                                                   \
             b.left = FM_OR(FM_LEFT(a.left, n), FM_RIGHT(a.right, 8 - n)); break;
    switch (cols) {
        FM_SHIFT_BY(1) FM_SHIFT_BY(2) FM_SHIFT_BY(4)
    case 8: b.right = a.left; break;
    case -8: b.left = a.right; break;
    case 15: b.right = FM_RIGHT(a.left, 7); break;
    case -15: b.left = FM_LEFT(a.right, 7); break;
    }
    return b;
}

#endif
