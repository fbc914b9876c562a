/* For any machine: two 64-bit words, which the compiler keeps in ordinary registers if it must. */
#include "../words.h"

typedef uint64_t pgn_path_vector __attribute__((vector_size(16)));

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector){pgn_little_endian_word(bytes),
                             pgn_little_endian_word((const char *)bytes + 8)};
}

PGNAME_INLINE uint64_t pgn_path_zero_bytes_of_word(uint64_t word)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const uint64_t top_bit_if_zero = ~(((word & low_bits) + low_bits) | word | low_bits);
    return top_bit_if_zero * 0x0002040810204081 >> 56; /* gathers the eight top bits */
}

PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return pgn_path_zero_bytes_of_word(x[0] ^ y[0]) | pgn_path_zero_bytes_of_word(x[1] ^ y[1]) << 8;
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector){(x[0] & UINT32_MAX) * (x[0] >> 32),
                             (x[1] & UINT32_MAX) * (x[1] >> 32)};
}
