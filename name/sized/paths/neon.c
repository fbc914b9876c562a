/* The path for little-endian AArch64. */
#include "sized/map_layout.h"

#ifdef PGNAME_NEON

#define PGN_PATH_NAME "neon"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_neon)
#define PGN_PATH_CALLS PGNAME_SIZED(pgname_neon_calls)
#define PGN_PATH_TARGET
#define PGN_PATH_HAS_TRANSPOSE

#include "pgname/inline/vectors/neon.h"

static bool pgn_path_is_available(void)
{
    return true;
}

PGNAME_INLINE uint32_t pgn_path_match_tags(const void *tags, uint8_t tag)
{
    const uint8x16_t bits =
        pgn_path_weighted_equals(pgn_path_load(tags), vreinterpretq_u64_u8(vdupq_n_u8(tag)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

PGNAME_INLINE void pgn_path_transpose(pgn_path_vector *rows)
{
    const uint32x4x4_t columns = vld4q_u32((const void *)rows);
    for (size_t i = 0; i < 4; i++)
        rows[i] = vreinterpretq_u64_u32(columns.val[i]);
}

#include "sized/kernels/all.h"
#endif
