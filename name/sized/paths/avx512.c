/*
 * The path for x86-64 with AVX-512. Only batches of hashes use it: a CPU slows down or stalls when
 * 512-bit instructions begin, which neither one name nor a search of the map repays.
 */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86

#define PGN_PATH_NAME "avx512"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_avx512)
#define PGN_PATH_CALLS PGNAME_SIZED(pgname_avx2_calls)
#define PGN_PATH_BATCHES_ONLY
#define PGN_PATH_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2")))
#define PGN_PATH_HAS_AES true
#define PGN_PATH_HAS_TRANSPOSE
#define pgn_path_lowest_bit (size_t) _tzcnt_u64

#include "sized/paths/avx512.h"

static bool pgn_path_is_available(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && PGNAME_SIZED(pgname_avx2).is_available();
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
