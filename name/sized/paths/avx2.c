/* The path for x86-64 with AVX2, BMI and AES. */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86

#define PGN_PATH_NAME "avx2"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_avx2)
#define PGN_PATH_CALLS PGNAME_SIZED(pgname_avx2_calls)
#define PGN_PATH_TARGET __attribute__((target("avx2,bmi,bmi2")))
#define PGN_PATH_HAS_AES true
#define PGN_PATH_HAS_TRANSPOSE
#define pgn_path_match_tags x86_match_tags
#define pgn_path_lowest_bit (size_t) _tzcnt_u64

#include "pgname/inline/vectors/avx2.h"

static bool pgn_path_is_available(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("aes");
}

/* Transposes the four 4x4 quarters where they lie, then swaps the two off the diagonal. */
PGNAME_INLINE PGN_PATH_TARGET void pgn_path_transpose(pgn_path_vector *rows)
{
    __m256i quarters[8];
#pragma GCC unroll 2
    for (size_t i = 0; i < 8; i += 4) {
        const __m256i low02 = _mm256_unpacklo_epi32((__m256i)rows[i], (__m256i)rows[i + 2]);
        const __m256i high02 = _mm256_unpackhi_epi32((__m256i)rows[i], (__m256i)rows[i + 2]);
        const __m256i low13 = _mm256_unpacklo_epi32((__m256i)rows[i + 1], (__m256i)rows[i + 3]);
        const __m256i high13 = _mm256_unpackhi_epi32((__m256i)rows[i + 1], (__m256i)rows[i + 3]);
        quarters[i] = _mm256_unpacklo_epi32(low02, low13);
        quarters[i + 1] = _mm256_unpackhi_epi32(low02, low13);
        quarters[i + 2] = _mm256_unpacklo_epi32(high02, high13);
        quarters[i + 3] = _mm256_unpackhi_epi32(high02, high13);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        rows[i] = (pgn_path_vector)_mm256_permute2x128_si256(quarters[i], quarters[i + 4], 0x20);
        rows[i + 4] =
            (pgn_path_vector)_mm256_permute2x128_si256(quarters[i], quarters[i + 4], 0x31);
    }
}

#include "sized/kernels/all.h"
#endif
