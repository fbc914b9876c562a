/* The vectors of AVX-512, where a block is one vector. */
#include "pgname/inline/words.h"

#include <immintrin.h>

#define PGN_PATH_OVERREADS
#define PGN_PATH_AES_ROUND(state) __asm__ volatile("vaesenc %0, %0, %0" : "+x"(state))
#define PGN_PATH_HAS_LOAD_END

typedef uint64_t pgn_path_vector __attribute__((vector_size(64)));

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm512_loadu_si512(bytes);
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load_end(const pgname *name, size_t offset)
{
    if (PGNAME_DATALEN % 64 == 32)
        return (pgn_path_vector)_mm512_zextsi256_si512(
            _mm256_loadu_si256((const __m256i *)(name->data + offset)));
    return (pgn_path_vector)_mm512_maskz_loadu_epi8((UINT64_C(1) << PGNAME_DATALEN % 64) - 1,
                                                    name->data + offset);
}

PGNAME_INLINE PGN_PATH_TARGET uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return _mm512_cmpeq_epi8_mask((__m512i)x, (__m512i)y);
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm512_mul_epu32((__m512i)x, (__m512i)(x >> 32));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_pair pgn_path_add_pairs(pgn_path_vector x, pgn_path_vector y)
{
    x += y;
    const __m256i four = _mm256_add_epi64(_mm512_castsi512_si256((__m512i)x),
                                          _mm512_extracti64x4_epi64((__m512i)x, 1));
    return (pgn_pair)_mm256_extracti128_si256(four, 1) + (pgn_pair)_mm256_castsi256_si128(four);
}
