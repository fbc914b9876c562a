/* The path for any machine: its vector is one 64-bit word. */
#include "sized/map_layout.h"

#define PATH_NAME "portable"
#define PATH_SYMBOL PGNAME_SIZED(pgname_portable)
#define PATH_TARGET

typedef uint64_t path_vector;

static bool path_is_available(void)
{
    return true;
}

PGNAME_INLINE path_vector path_load(const void *bytes)
{
    return little_endian_word(bytes);
}

PGNAME_INLINE uint64_t path_equal_bytes(path_vector x, path_vector y)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const uint64_t difference = x ^ y;
    const uint64_t top_bit_if_equal =
        ~(((difference & low_bits) + low_bits) | difference | low_bits);
    return top_bit_if_equal * 0x0002040810204081 >> 56; /* gathers the eight top bits */
}

PGNAME_INLINE path_vector path_multiply_halves(path_vector x)
{
    return (x & UINT32_MAX) * (x >> 32);
}

PGNAME_INLINE path_vector path_swap_halves(path_vector x)
{
    return x << 32 | x >> 32;
}

PGNAME_INLINE uint64_t path_add_lanes(path_vector x)
{
    return x;
}

PGNAME_INLINE uint32_t path_match_tags(const void *tags, uint8_t tag)
{
    const uint64_t wanted = tag * UINT64_C(0x0101010101010101);
    return (uint32_t)(path_equal_bytes(path_load(tags), wanted) |
                      path_equal_bytes(path_load((const char *)tags + 8), wanted) << 8);
}

#include "sized/kernels/all.h"
