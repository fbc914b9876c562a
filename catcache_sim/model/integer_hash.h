/* The hashes of a catcache's integer keys. */
#ifndef MODEL_INTEGER_HASH_H
#define MODEL_INTEGER_HASH_H

#include <stdint.h>

static inline uint32_t rotate_left(uint32_t x, unsigned bits)
{
    return x << (bits & 31) | x >> (-bits & 31);
}

/* The finaliser of Austin Appleby's MurmurHash3, which PostgreSQL calls murmurhash32. */
static inline uint32_t murmur_finish(uint32_t x)
{
    x = (x ^ x >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return x ^ x >> 16;
}

#endif
