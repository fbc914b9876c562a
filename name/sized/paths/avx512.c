/* The path for x86-64 with AVX-512, where a block is one vector. */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86
#include <immintrin.h>

#define PGN_PATH_NAME "avx512"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_avx512)
#define PGN_PATH_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2")))
#define PGN_PATH_HAS_LOAD_END
#define PGN_PATH_HAS_TRANSPOSE
#define pgn_path_match_tags x86_match_tags
#define pgn_path_lowest_bit (size_t) _tzcnt_u64

typedef uint64_t pgn_path_vector __attribute__((vector_size(64)));

static bool pgn_path_is_available(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm512_loadu_si512(bytes);
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_load_end(const pgname *name, size_t offset)
{
    if (PGNAME_DATALEN % 64 == 32)
        return (pgn_path_vector)_mm512_zextsi256_si512(
            _mm256_loadu_si256((const void *)(name->data + offset)));
    return (pgn_path_vector)_mm512_maskz_loadu_epi8((UINT64_C(1) << PGNAME_DATALEN % 64) - 1,
                                                    name->data + offset);
}

#if PGNAME_DATALEN >= 32
#define PGN_PATH_HAS_EARLY_ZEROS

/* Half a vector answers sooner, and less often waits for a second cache line. */
PGNAME_INLINE PGN_PATH_TARGET uint32_t pgn_path_early_zeros(const pgname *name)
{
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)name), _mm256_setzero_si256()));
}
#endif

PGNAME_INLINE PGN_PATH_TARGET uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return _mm512_cmpeq_epi8_mask((__m512i)x, (__m512i)y);
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm512_mul_epu32((__m512i)x, (__m512i)(x >> 32));
}

PGNAME_INLINE PGN_PATH_TARGET pgn_path_vector pgn_path_swap_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm512_rol_epi64((__m512i)x, 32);
}

PGNAME_INLINE PGN_PATH_TARGET uint64_t pgn_path_add_lanes(pgn_path_vector x)
{
    const __m256i four = _mm256_add_epi64(_mm512_castsi512_si256((__m512i)x),
                                          _mm512_extracti64x4_epi64((__m512i)x, 1));
    return pgn_x86_add_two_lanes(
        _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1)));
}

/* Interleaving the upper half of the rows with the lower, log2(16) times, transposes them. */
PGNAME_INLINE PGN_PATH_TARGET void pgn_path_transpose(pgn_path_vector *rows)
{
    const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
#pragma GCC unroll 4
    for (int pass = 0; pass < 4; pass++) {
        __m512i before[16];
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++)
            before[i] = (__m512i)rows[i];
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            rows[2 * i] = (pgn_path_vector)_mm512_permutex2var_epi32(before[i], low, before[i + 8]);
            rows[2 * i + 1] =
                (pgn_path_vector)_mm512_permutex2var_epi32(before[i], high, before[i + 8]);
        }
    }
}

#include "sized/kernels/all.h"
#endif
