/* The path for any machine: its vector is one 64-bit word. */
#include "sized/map_layout.h"

#define PGN_PATH_NAME "portable"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_portable)
#define PGN_PATH_TARGET

typedef uint64_t pgn_path_vector;

static bool pgn_path_is_available(void)
{
    return true;
}

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return pgn_little_endian_word(bytes);
}

PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const uint64_t difference = x ^ y;
    const uint64_t top_bit_if_equal =
        ~(((difference & low_bits) + low_bits) | difference | low_bits);
    return top_bit_if_equal * 0x0002040810204081 >> 56; /* gathers the eight top bits */
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (x & UINT32_MAX) * (x >> 32);
}

PGNAME_INLINE pgn_path_vector pgn_path_swap_halves(pgn_path_vector x)
{
    return x << 32 | x >> 32;
}

PGNAME_INLINE uint64_t pgn_path_add_lanes(pgn_path_vector x)
{
    return x;
}

PGNAME_INLINE uint32_t pgn_path_match_tags(const void *tags, uint8_t tag)
{
    const uint64_t wanted = tag * UINT64_C(0x0101010101010101);
    return (uint32_t)(pgn_path_equal_bytes(pgn_path_load(tags), wanted) |
                      pgn_path_equal_bytes(pgn_path_load((const char *)tags + 8), wanted) << 8);
}

#include "sized/kernels/all.h"
