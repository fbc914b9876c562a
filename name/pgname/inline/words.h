/* Scalar helpers and constants that all paths share. */
#ifndef PGNAME_WORDS_H
#define PGNAME_WORDS_H

#include "../pgname.h"
#include "jenkins.h"

#define PGNAME_LIKELY(condition) __builtin_expect((condition), 1)

/* A sanitizer would report the harmless reading past a C string. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_HWADDRESS__) || defined(__SANITIZE_THREAD__)
#define PGN_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(hwaddress_sanitizer) ||                      \
    __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define PGN_SANITIZED
#endif
#endif

/* Every path works through a name in blocks of this size, whatever the width of its vectors. */
#define PGNAME_BLOCK ((size_t)64)

/* A window that slides over this table is a mask for any number of leading bytes. */
static const uint64_t pgn_sliding_mask[16] __attribute__((aligned(64))) = {
    UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
};

PGNAME_INLINE const char *pgn_mask_keeping(size_t bytes)
{
    return (const char *)pgn_sliding_mask + PGNAME_BLOCK - bytes;
}

/* 64 if no bit is set. */
PGNAME_INLINE size_t pgn_lowest_bit(uint64_t bits)
{
    return bits != 0 ? (size_t)(unsigned)__builtin_ctzll(bits) : 64;
}

/* Given a bit for each zero byte of a block: whether only zeros follow the first. */
PGNAME_INLINE bool pgn_is_padded(uint64_t zeros)
{
    return (zeros | (zeros - 1)) == UINT64_MAX;
}

PGNAME_INLINE uint64_t pgn_little_endian_word(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return PGNAME_BIG_ENDIAN ? __builtin_bswap64(word) : word;
}

/* The word at `offset`, as if zeros followed the name. */
PGNAME_INLINE uint64_t pgn_name_word(const pgname *name, size_t offset)
{
    const size_t last = PGNAME_DATALEN - 8;
    if (offset <= last)
        return pgn_little_endian_word(name->data + offset);
    if (offset >= PGNAME_DATALEN)
        return 0;
    return pgn_little_endian_word(name->data + last) >> 8 * (offset - last);
}

struct pgn_pair {
    uint64_t low, high;
};

PGNAME_INLINE struct pgn_pair pgn_multiply_wide(uint64_t x, uint64_t y)
{
#ifdef __SIZEOF_INT128__
    __extension__ const unsigned __int128 wide = (unsigned __int128)x * y;
    return (struct pgn_pair){(uint64_t)wide, (uint64_t)(wide >> 64)};
#else
    const uint64_t x0 = (uint32_t)x;
    const uint64_t x1 = x >> 32;
    const uint64_t y0 = (uint32_t)y;
    const uint64_t y1 = y >> 32;
    const uint64_t middle = x1 * y0 + (x0 * y0 >> 32);
    return (struct pgn_pair){x * y,
                             x1 * y1 + (middle >> 32) + ((x0 * y1 + (uint32_t)middle) >> 32)};
#endif
}

PGNAME_INLINE uint64_t pgn_multiply_fold(uint64_t x, uint64_t y)
{
    const struct pgn_pair product = pgn_multiply_wide(x, y);
    return product.low ^ product.high;
}

/* The fast hash's constants: fractional bits of the square roots of the primes to 19, and of 29. */
static const uint64_t pgn_lane_salts[8] __attribute__((aligned(64))) = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};
#define PGN_FAST_MULTIPLIER UINT64_C(0x629a292a367cd507)

/* Small seeds must still change both halves of every lane's key. */
PGNAME_INLINE uint64_t pgn_fast_key(uint64_t seed)
{
    return seed * PGN_FAST_MULTIPLIER;
}

/* For the names that a kernel has no shortcut for. */
__attribute__((noinline, unused)) static uint64_t pgn_hash_any_text(const char *text, size_t length,
                                                                    uint64_t seed)
{
    return pgn_jenkins_hash(text, length, seed);
}

#endif
