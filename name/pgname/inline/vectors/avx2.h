/* The vectors of AVX2. */
#include "../words.h"

#include <immintrin.h>

#define PGN_PATH_OVERREADS
#define PGN_PATH_HAS_SPREAD
#define PGN_PATH_AES_ROUND(state) __asm__ volatile("vaesenc %0, %0, %0" : "+x"(state))

typedef uint64_t pgn_path_vector __attribute__((vector_size(32)));

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm256_loadu_si256((const __m256i *)bytes);
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_spread(uint64_t word)
{
    __m128i low = _mm_cvtsi64_si128((long long)word);
    if (!__builtin_constant_p(word))
        __asm__("" : "+x"(low)); /* or gcc aligns the stack, to pass the word through it */
    return (pgn_path_vector)_mm256_broadcastq_epi64(low);
}

PGNAME_INLINE PGN_PATH_TARGET uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)x, (__m256i)y));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm256_mul_epu32((__m256i)x, (__m256i)(x >> 32));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_pair pgn_path_add_pairs(pgn_path_vector x, pgn_path_vector y)
{
    x += y;
    return (pgn_pair)_mm256_extracti128_si256((__m256i)x, 1) +
           (pgn_pair)_mm256_castsi256_si128((__m256i)x);
}
