/* The path that every x86-64 CPU can run. */
#include "sized/paths/x86.h"

#ifdef PGNAME_X86

#define PATH_NAME "sse2"
#define PATH_SYMBOL PGNAME_SIZED(pgname_sse2)
#define PATH_TARGET
#define PATH_HAS_TRANSPOSE
#define path_match_tags x86_match_tags

typedef uint64_t path_vector __attribute__((vector_size(16)));

static bool path_is_available(void)
{
    return true;
}

PGNAME_INLINE path_vector path_load(const void *bytes)
{
    return (path_vector)_mm_loadu_si128(bytes);
}

PGNAME_INLINE uint64_t path_equal_bytes(path_vector x, path_vector y)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)x, (__m128i)y));
}

PGNAME_INLINE path_vector path_multiply_halves(path_vector x)
{
    return (path_vector)_mm_mul_epu32((__m128i)x, (__m128i)(x >> 32));
}

PGNAME_INLINE path_vector path_swap_halves(path_vector x)
{
    return (path_vector)_mm_shuffle_epi32((__m128i)x, _MM_SHUFFLE(2, 3, 0, 1));
}

PGNAME_INLINE uint64_t path_add_lanes(path_vector x)
{
    return x86_add_two_lanes((__m128i)x);
}

/* Interleaving the upper half of the rows with the lower, log2(4) times, transposes them. */
PGNAME_INLINE void path_transpose(path_vector *rows)
{
#pragma GCC unroll 2
    for (int pass = 0; pass < 2; pass++) {
        const __m128i r0 = (__m128i)rows[0];
        const __m128i r1 = (__m128i)rows[1];
        const __m128i r2 = (__m128i)rows[2];
        const __m128i r3 = (__m128i)rows[3];
        rows[0] = (path_vector)_mm_unpacklo_epi32(r0, r2);
        rows[1] = (path_vector)_mm_unpackhi_epi32(r0, r2);
        rows[2] = (path_vector)_mm_unpacklo_epi32(r1, r3);
        rows[3] = (path_vector)_mm_unpackhi_epi32(r1, r3);
    }
}

#include "sized/kernels/all.h"
#endif
