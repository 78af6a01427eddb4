/* Bit operations that C spells differently on each compiler. */
#ifndef FASTMAZE_BITS_H
#define FASTMAZE_BITS_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) || defined(__clang__)
#define FM_ALWAYS_INLINE __attribute__((always_inline))
#elif defined(_MSC_VER)
#define FM_ALWAYS_INLINE __forceinline
#pragma warning(disable : 4141) /* it follows `inline`, which MSVC calls a repeat */
#else
#define FM_ALWAYS_INLINE
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

/* The places of the lowest and the highest set bit. `word` must not be 0. */
static inline int fm_lowest_bit(uint64_t word) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long place;
    _BitScanForward64(&place, word);
    return (int)place;
#else
    int place = 0;
    while (!(word >> place & 1)) place++;
    return place;
#endif
}

static inline int fm_highest_bit(uint64_t word) {
#if defined(__GNUC__) || defined(__clang__)
    return 63 - __builtin_clzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long place;
    _BitScanReverse64(&place, word);
    return (int)place;
#else
    int place = 63;
    while (!(word >> place)) place--;
    return place;
#endif
}

/* Compilers know this form, and use one instruction where the processor has it. */
static inline int fm_count_bits(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(word * UINT64_C(0x0101010101010101) >> 56);
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define FM_LITTLE_ENDIAN(word) __builtin_bswap64(word)
#else
#define FM_LITTLE_ENDIAN(word) (word)
#endif

/* Eight bytes at any alignment, the first one lowest. */
static inline uint64_t fm_load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return FM_LITTLE_ENDIAN(word);
}

static inline void fm_store_word(uint8_t *bytes, uint64_t word) {
    word = FM_LITTLE_ENDIAN(word);
    memcpy(bytes, &word, sizeof word);
}

#endif
