/* The vectors of AVX2. */
#include "../words.h"

#include <immintrin.h>

#define PGN_PATH_OVERREADS

typedef uint64_t pgn_path_vector __attribute__((vector_size(32)));

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm256_loadu_si256((const __m256i *)bytes);
}

PGNAME_INLINE PGN_PATH_TARGET uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)x, (__m256i)y));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm256_mul_epu32((__m256i)x, (__m256i)(x >> 32));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_swap_neighbours(pgn_path_vector x)
{
    return (pgn_path_vector)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(1, 0, 3, 2));
}

PGNAME_INLINE PGN_PATH_TARGET struct pgn_pair pgn_path_add_pairs(pgn_path_vector x)
{
    const __m128i two =
        _mm_add_epi64(_mm256_castsi256_si128((__m256i)x), _mm256_extracti128_si256((__m256i)x, 1));
    return (struct pgn_pair){(uint64_t)two[0], (uint64_t)two[1]};
}
