/* For any machine: a vector is one 64-bit word. */
#include "../words.h"

typedef uint64_t pgn_path_vector;

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return pgn_little_endian_word(bytes);
}

PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const uint64_t top_bit_if_equal = ~((((x ^ y) & low_bits) + low_bits) | (x ^ y) | low_bits);
    return top_bit_if_equal * 0x0002040810204081 >> 56; /* gathers the eight top bits */
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (x & UINT32_MAX) * (x >> 32);
}

PGNAME_INLINE pgn_pair pgn_path_add_pairs(pgn_path_vector x, pgn_path_vector y)
{
    return (pgn_pair){x, y};
}
