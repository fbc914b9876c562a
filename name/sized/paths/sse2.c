/* The path that every x86-64 CPU can run. */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86

#define PGN_PATH_NAME "sse2"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_sse2)
#define PGN_PATH_TARGET
#define PGN_PATH_HAS_TRANSPOSE
#define pgn_path_match_tags x86_match_tags

typedef uint64_t pgn_path_vector __attribute__((vector_size(16)));

static bool pgn_path_is_available(void)
{
    return true;
}

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return (pgn_path_vector)_mm_loadu_si128(bytes);
}

PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)x, (__m128i)y));
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm_mul_epu32((__m128i)x, (__m128i)(x >> 32));
}

PGNAME_INLINE pgn_path_vector pgn_path_swap_halves(pgn_path_vector x)
{
    return (pgn_path_vector)_mm_shuffle_epi32((__m128i)x, _MM_SHUFFLE(2, 3, 0, 1));
}

PGNAME_INLINE uint64_t pgn_path_add_lanes(pgn_path_vector x)
{
    return pgn_x86_add_two_lanes((__m128i)x);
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
