/* The vectors that every x86-64 CPU has. */
#include "../words.h"

#include <emmintrin.h>

#define PGN_PATH_OVERREADS
#define PGN_PATH_AES_ROUND(state) __asm__ volatile("aesenc %0, %0" : "+x"(state))

typedef uint64_t pgn_path_vector __attribute__((vector_size(16)));

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm_loadu_si128((const __m128i *)bytes);
}

PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)x, (__m128i)y));
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm_mul_epu32((__m128i)x, (__m128i)(x >> 32));
}

PGNAME_INLINE pgn_pair pgn_path_add_pairs(pgn_path_vector x, pgn_path_vector y)
{
    return x + y;
}
