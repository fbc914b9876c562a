/* The path for little-endian AArch64. */
#include "sized/map_layout.h"

#ifdef PGNAME_NEON
#include <arm_neon.h>

#define PGN_PATH_NAME "neon"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_neon)
#define PGN_PATH_TARGET
#define PGN_PATH_HAS_TRANSPOSE

typedef uint64x2_t pgn_path_vector;

static bool pgn_path_is_available(void)
{
    return true;
}

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return vreinterpretq_u64_u8(vld1q_u8(bytes));
}

/* NEON cannot gather a bit from each byte, so each byte keeps its own bit and they are summed. */
PGNAME_INLINE uint64_t pgn_path_equal_bytes(pgn_path_vector x, pgn_path_vector y)
{
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t bits =
        vandq_u8(vceqq_u8(vreinterpretq_u8_u64(x), vreinterpretq_u8_u64(y)), weights);
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return vmull_u32(vmovn_u64(x), vshrn_n_u64(x, 32));
}

PGNAME_INLINE pgn_path_vector pgn_path_swap_halves(pgn_path_vector x)
{
    return vreinterpretq_u64_u32(vrev64q_u32(vreinterpretq_u32_u64(x)));
}

PGNAME_INLINE uint64_t pgn_path_add_lanes(pgn_path_vector x)
{
    return vaddvq_u64(x);
}

PGNAME_INLINE uint32_t pgn_path_match_tags(const void *tags, uint8_t tag)
{
    return (uint32_t)pgn_path_equal_bytes(pgn_path_load(tags),
                                          vreinterpretq_u64_u8(vdupq_n_u8(tag)));
}

PGNAME_INLINE void pgn_path_transpose(pgn_path_vector *rows)
{
    const uint32x4x4_t columns = vld4q_u32((const void *)rows);
    for (size_t i = 0; i < 4; i++)
        rows[i] = vreinterpretq_u64_u32(columns.val[i]);
}

#include "sized/kernels/all.h"
#endif
