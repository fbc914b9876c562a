/* The path for little-endian AArch64. */
#include "sized/map_layout.h"

#ifdef PGNAME_NEON
#include <arm_neon.h>

#define PATH_NAME "neon"
#define PATH_SYMBOL PGNAME_SIZED(pgname_neon)
#define PATH_TARGET
#define PATH_HAS_TRANSPOSE

typedef uint64x2_t path_vector;

static bool path_is_available(void)
{
    return true;
}

PGNAME_INLINE path_vector path_load(const void *bytes)
{
    return vreinterpretq_u64_u8(vld1q_u8(bytes));
}

/* NEON cannot gather a bit from each byte, so each byte keeps its own bit and they are summed. */
PGNAME_INLINE uint64_t path_equal_bytes(path_vector x, path_vector y)
{
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t bits =
        vandq_u8(vceqq_u8(vreinterpretq_u8_u64(x), vreinterpretq_u8_u64(y)), weights);
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

PGNAME_INLINE path_vector path_multiply_halves(path_vector x)
{
    return vmull_u32(vmovn_u64(x), vshrn_n_u64(x, 32));
}

PGNAME_INLINE path_vector path_swap_halves(path_vector x)
{
    return vreinterpretq_u64_u32(vrev64q_u32(vreinterpretq_u32_u64(x)));
}

PGNAME_INLINE uint64_t path_add_lanes(path_vector x)
{
    return vaddvq_u64(x);
}

PGNAME_INLINE uint32_t path_match_tags(const void *tags, uint8_t tag)
{
    return (uint32_t)path_equal_bytes(path_load(tags), vreinterpretq_u64_u8(vdupq_n_u8(tag)));
}

PGNAME_INLINE void path_transpose(path_vector *rows)
{
    const uint32x4x4_t columns = vld4q_u32((const void *)rows);
    for (size_t i = 0; i < 4; i++)
        rows[i] = vreinterpretq_u64_u32(columns.val[i]);
}

#include "sized/kernels/all.h"
#endif
