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

#define JENKINS_START (0x9e3779b9U + 3923095U)
#define JENKINS_ROUND_BYTES ((size_t)12)
#define JENKINS_PAIR_BYTES (2 * JENKINS_ROUND_BYTES)

#define JENKINS_ROTATE(x, bits) (((x) << (bits)) | ((x) >> (32 - (bits))))
#define JENKINS_MIX_STEP(x, y, z, bits) ((x) -= (y), (x) ^= JENKINS_ROTATE(y, bits), (y) += (z))
#define JENKINS_FINAL_STEP(x, y, bits) ((x) ^= (y), (x) -= JENKINS_ROTATE(y, bits))

#define JENKINS_MIX(a, b, c)                                                                       \
    (JENKINS_MIX_STEP(a, c, b, 4), JENKINS_MIX_STEP(b, a, c, 6), JENKINS_MIX_STEP(c, b, a, 8),     \
     JENKINS_MIX_STEP(a, c, b, 16), JENKINS_MIX_STEP(b, a, c, 19), JENKINS_MIX_STEP(c, b, a, 4))

#define JENKINS_FINAL(a, b, c)                                                                     \
    (JENKINS_FINAL_STEP(c, b, 14), JENKINS_FINAL_STEP(a, c, 11), JENKINS_FINAL_STEP(b, a, 25),     \
     JENKINS_FINAL_STEP(c, b, 16), JENKINS_FINAL_STEP(a, c, 4), JENKINS_FINAL_STEP(b, a, 14),      \
     JENKINS_FINAL_STEP(c, b, 24))

#define PGNAME_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

struct jenkins {
    uint32_t a, b, c;
};

PGNAME_INLINE uint32_t jenkins_word(const void *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

PGNAME_INLINE struct jenkins jenkins_start(size_t length, uint64_t seed)
{
    const uint32_t start = JENKINS_START + (uint32_t)length;
    struct jenkins state = {start, start, start};
    if (seed != 0) {
        state.a += (uint32_t)(seed >> 32);
        state.b += (uint32_t)seed;
        JENKINS_MIX(state.a, state.b, state.c);
    }
    return state;
}

PGNAME_INLINE struct jenkins jenkins_round(struct jenkins state, const char *bytes)
{
    state.a += jenkins_word(bytes);
    state.b += jenkins_word(bytes + 4);
    state.c += jenkins_word(bytes + 8);
    JENKINS_MIX(state.a, state.b, state.c);
    return state;
}

PGNAME_INLINE struct jenkins jenkins_pair(struct jenkins state, const char *bytes)
{
    return jenkins_round(jenkins_round(state, bytes), bytes + JENKINS_ROUND_BYTES);
}

/* `tail` is the last 0 to 11 bytes, zero-extended, as words in the machine's order. */
PGNAME_INLINE uint64_t jenkins_finish(struct jenkins state, struct jenkins tail)
{
    state.a += tail.a;
    state.b += tail.b;
    state.c += PGNAME_BIG_ENDIAN ? tail.c : tail.c << 8; /* c's lowest byte takes no input */
    JENKINS_FINAL(state.a, state.b, state.c);
    return (uint64_t)state.b << 32 | state.c;
}

/* The word that `count` bytes, 1 to 3, and then zeros would make. */
PGNAME_INLINE uint32_t jenkins_short_word(const char *bytes, unsigned count)
{
    uint32_t word = 0;
    for (unsigned i = 0; i < count; i++)
        word |= (uint32_t)(unsigned char)bytes[i] << (PGNAME_BIG_ENDIAN ? 24 - 8 * i : 8 * i);
    return word;
}

/* Reads no byte past the tail, at the price of one jump on its length. */
PGNAME_INLINE struct jenkins jenkins_tail(const char *bytes, size_t length)
{
#define JENKINS_PART(at, count)                                                                    \
    ((count) >= (at) + 4 ? jenkins_word(bytes + (at))                                              \
     : (count) > (at)    ? jenkins_short_word(bytes + (at), (unsigned)((count) - (at)))            \
                         : 0)
#define JENKINS_CASE(count)                                                                        \
    case count:                                                                                    \
        return (struct jenkins)                                                                    \
        {                                                                                          \
            JENKINS_PART(0, count), JENKINS_PART(4, count), JENKINS_PART(8, count)                 \
        }
    switch (length) {
        JENKINS_CASE(1);
        JENKINS_CASE(2);
        JENKINS_CASE(3);
        JENKINS_CASE(4);
        JENKINS_CASE(5);
        JENKINS_CASE(6);
        JENKINS_CASE(7);
        JENKINS_CASE(8);
        JENKINS_CASE(9);
        JENKINS_CASE(10);
        JENKINS_CASE(11);
    default:
        return (struct jenkins){0, 0, 0};
    }
}

#endif
