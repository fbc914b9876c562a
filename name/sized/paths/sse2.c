/* The path that every x86-64 CPU can run. */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86

#define PGN_PATH_NAME "sse2"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_sse2)
#define PGN_PATH_CALLS PGNAME_SIZED(pgname_sse2_calls)
#define PGN_PATH_TARGET
#define PGN_PATH_HAS_TRANSPOSE
#define pgn_path_match_tags x86_match_tags

#include "pgname/inline/vectors/sse2.h"

static bool pgn_path_is_available(void)
{
    return true;
}

/* Interleaving the upper half of the rows with the lower, log2(4) times, transposes them. */
PGNAME_INLINE void pgn_path_transpose(pgn_path_vector *rows)
{
#pragma GCC unroll 2
    for (int pass = 0; pass < 2; pass++) {
        const __m128i r0 = (__m128i)rows[0];
        const __m128i r1 = (__m128i)rows[1];
        const __m128i r2 = (__m128i)rows[2];
        const __m128i r3 = (__m128i)rows[3];
        rows[0] = (pgn_path_vector)_mm_unpacklo_epi32(r0, r2);
        rows[1] = (pgn_path_vector)_mm_unpackhi_epi32(r0, r2);
        rows[2] = (pgn_path_vector)_mm_unpacklo_epi32(r1, r3);
        rows[3] = (pgn_path_vector)_mm_unpackhi_epi32(r1, r3);
    }
}

#include "sized/kernels/all.h"
#endif
