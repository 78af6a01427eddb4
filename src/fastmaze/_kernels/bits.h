/* Bit operations that C spells differently on each compiler. */
#ifndef FASTMAZE_BITS_H
#define FASTMAZE_BITS_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define FM_ALWAYS_INLINE __attribute__((always_inline))
#else
#define FM_ALWAYS_INLINE
#endif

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
