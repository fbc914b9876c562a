/* Scalar helpers and constants that all paths share. */
#ifndef PGNAME_WORDS_H
#define PGNAME_WORDS_H

#include "../pgname.h"
#include "aes.h"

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
    return zeros + (zeros & -zeros) == 0;
}

PGNAME_INLINE bool pgn_is_one_padded_block(uint64_t zeros)
{
    return (PGNAME_DATALEN <= PGNAME_BLOCK || zeros != 0) && pgn_is_padded(zeros);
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

typedef uint64_t pgn_pair __attribute__((vector_size(16)));

/* Fractional bits of the square roots of the primes from 101 to 137, which nobody takes for a seed.
 */
static const uint64_t pgn_lane_salts[8] __attribute__((aligned(64))) = {
    0x0cc4a61194f81760, 0x261dc1f2b8a998c8, 0x5815a7be0543c11c, 0x70b7ed67fc9b5c42,
    0xa1513c69681ad6d4, 0x44f9363580e83d02, 0x720dcdfd9dba5b44, 0xb467369e08efd70e,
};

/* For the names that a kernel has no shortcut for. */
__attribute__((noinline, unused)) static uint64_t pgn_hash_any_text(const char *text, size_t length,
                                                                    uint64_t seed)
{
    return pgn_jenkins_hash(text, length, seed);
}

#endif
