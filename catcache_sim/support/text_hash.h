/* A hash for the simulator's own tables of strings, which may be longer than any NAME. */
#ifndef SUPPORT_TEXT_HASH_H
#define SUPPORT_TEXT_HASH_H

#include "support/random.h"

#include <string.h>

static inline uint32_t text_hash(const char *text, size_t length, uint64_t seed)
{
    uint64_t hash = scramble(seed) + length;
    uint64_t word = 0;
    for (; length >= sizeof word; text += sizeof word, length -= sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = scramble(hash ^ word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*text++;
    return (uint32_t)scramble(hash ^ word);
}

static inline uint32_t pair_hash(uint32_t first, uint32_t second)
{
    return (uint32_t)scramble((uint64_t)first << 32 | second);
}

#endif
