/*
 * The steps of Bob Jenkins' lookup3 hash, arranged as PostgreSQL arranges them. The scrambling
 * steps are macros so that they serve both single words and vectors of words.
 */
#ifndef PGNAME_JENKINS_H
#define PGNAME_JENKINS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PGNAME_INLINE static inline __attribute__((always_inline))

#define PGN_JENKINS_START (0x9e3779b9U + 3923095U)
#define PGN_JENKINS_ROUND_BYTES ((size_t)12)

#define PGN_JENKINS_ROTATE(x, bits) (((x) << (bits)) | ((x) >> (32 - (bits))))
#define PGN_JENKINS_MIX_STEP(x, y, z, bits)                                                        \
    ((x) -= (y), (x) ^= PGN_JENKINS_ROTATE(y, bits), (y) += (z))
#define PGN_JENKINS_FINAL_STEP(x, y, bits) ((x) ^= (y), (x) -= PGN_JENKINS_ROTATE(y, bits))

#define PGN_JENKINS_MIX(a, b, c)                                                                   \
    (PGN_JENKINS_MIX_STEP(a, c, b, 4), PGN_JENKINS_MIX_STEP(b, a, c, 6),                           \
     PGN_JENKINS_MIX_STEP(c, b, a, 8), PGN_JENKINS_MIX_STEP(a, c, b, 16),                          \
     PGN_JENKINS_MIX_STEP(b, a, c, 19), PGN_JENKINS_MIX_STEP(c, b, a, 4))

#define PGN_JENKINS_FINAL(a, b, c)                                                                 \
    (PGN_JENKINS_FINAL_STEP(c, b, 14), PGN_JENKINS_FINAL_STEP(a, c, 11),                           \
     PGN_JENKINS_FINAL_STEP(b, a, 25), PGN_JENKINS_FINAL_STEP(c, b, 16),                           \
     PGN_JENKINS_FINAL_STEP(a, c, 4), PGN_JENKINS_FINAL_STEP(b, a, 14),                            \
     PGN_JENKINS_FINAL_STEP(c, b, 24))

#define PGNAME_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

struct pgn_jenkins {
    uint32_t a, b, c;
};

PGNAME_INLINE uint32_t pgn_jenkins_word(const void *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

PGNAME_INLINE struct pgn_jenkins pgn_jenkins_words(const char *bytes)
{
    return (struct pgn_jenkins){pgn_jenkins_word(bytes), pgn_jenkins_word(bytes + 4),
                                pgn_jenkins_word(bytes + 8)};
}

PGNAME_INLINE struct pgn_jenkins pgn_jenkins_masked(struct pgn_jenkins words, const char *mask)
{
    const struct pgn_jenkins kept = pgn_jenkins_words(mask);
    return (struct pgn_jenkins){words.a & kept.a, words.b & kept.b, words.c & kept.c};
}

PGNAME_INLINE struct pgn_jenkins pgn_jenkins_start(size_t length, uint64_t seed)
{
    const uint32_t start = PGN_JENKINS_START + (uint32_t)length;
    struct pgn_jenkins state = {start, start, start};
    if (seed != 0) {
        state.a += (uint32_t)(seed >> 32);
        state.b += (uint32_t)seed;
        PGN_JENKINS_MIX(state.a, state.b, state.c);
    }
    return state;
}

PGNAME_INLINE struct pgn_jenkins pgn_jenkins_round(struct pgn_jenkins state, const char *bytes)
{
    state.a += pgn_jenkins_word(bytes);
    state.b += pgn_jenkins_word(bytes + 4);
    state.c += pgn_jenkins_word(bytes + 8);
    PGN_JENKINS_MIX(state.a, state.b, state.c);
    return state;
}

/* `tail` is the last 0 to 11 bytes, zero-extended, as words in the machine's order. */
PGNAME_INLINE uint64_t pgn_jenkins_finish(struct pgn_jenkins state, struct pgn_jenkins tail)
{
    state.a += tail.a;
    state.b += tail.b;
    state.c += PGNAME_BIG_ENDIAN ? tail.c : tail.c << 8; /* c's lowest byte takes no input */
    PGN_JENKINS_FINAL(state.a, state.b, state.c);
    return (uint64_t)state.b << 32 | state.c;
}

/* The word that `count` bytes, 1 to 3, and then zeros would make. */
PGNAME_INLINE uint32_t pgn_jenkins_short_word(const char *bytes, unsigned count)
{
    uint32_t word = 0;
    for (unsigned i = 0; i < count; i++)
        word |= (uint32_t)(unsigned char)bytes[i] << (PGNAME_BIG_ENDIAN ? 24 - 8 * i : 8 * i);
    return word;
}

/* Reads no byte past the tail, at the price of one jump on its length. */
PGNAME_INLINE struct pgn_jenkins pgn_jenkins_tail(const char *bytes, size_t length)
{
#define PGN_JENKINS_PART(at, count)                                                                \
    ((count) >= (at) + 4 ? pgn_jenkins_word(bytes + (at))                                          \
     : (count) > (at)    ? pgn_jenkins_short_word(bytes + (at), (unsigned)((count) - (at)))        \
                         : 0)
#define PGN_JENKINS_CASE(count)                                                                    \
    case count:                                                                                    \
        return (struct pgn_jenkins)                                                                \
        {                                                                                          \
            PGN_JENKINS_PART(0, count), PGN_JENKINS_PART(4, count), PGN_JENKINS_PART(8, count)     \
        }
    switch (length) {
        PGN_JENKINS_CASE(1);
        PGN_JENKINS_CASE(2);
        PGN_JENKINS_CASE(3);
        PGN_JENKINS_CASE(4);
        PGN_JENKINS_CASE(5);
        PGN_JENKINS_CASE(6);
        PGN_JENKINS_CASE(7);
        PGN_JENKINS_CASE(8);
        PGN_JENKINS_CASE(9);
        PGN_JENKINS_CASE(10);
        PGN_JENKINS_CASE(11);
    default:
        return (struct pgn_jenkins){0, 0, 0};
    }
}

/* hash_bytes_extended */
PGNAME_INLINE uint64_t pgn_jenkins_hash(const char *bytes, size_t length, uint64_t seed)
{
    struct pgn_jenkins state = pgn_jenkins_start(length, seed);
    for (; length >= PGN_JENKINS_ROUND_BYTES; length -= PGN_JENKINS_ROUND_BYTES) {
        state = pgn_jenkins_round(state, bytes);
        bytes += PGN_JENKINS_ROUND_BYTES;
    }
    return pgn_jenkins_finish(state, pgn_jenkins_tail(bytes, length));
}

#endif
