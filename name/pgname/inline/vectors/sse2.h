/* The vectors that every x86-64 CPU has. */
#include "../words.h"

#include <emmintrin.h>

#define PGN_PATH_OVERREADS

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

PGNAME_INLINE pgn_path_vector pgn_path_swap_neighbours(pgn_path_vector x)
{
    return (pgn_path_vector)_mm_shuffle_epi32((__m128i)x, _MM_SHUFFLE(1, 0, 3, 2));
}

PGNAME_INLINE struct pgn_pair pgn_path_add_pairs(pgn_path_vector x)
{
    return (struct pgn_pair){x[0], x[1]};
}
