/* The vectors of little-endian AArch64. */
#include "../words.h"

#include <arm_neon.h>

/*
 * There is no PGN_PATH_OVERREADS. With memory tagging even the next 16 bytes may fault, and the C
 * library can turn that on for any program, however it was compiled.
 */

#define PGN_PATH_AES_ROUND(state) ((state) ^= pgn_path_keyless_aes_round(state))

PGNAME_INLINE pgn_pair pgn_path_keyless_aes_round(pgn_pair state)
{
    pgn_pair result = {0, 0};
    __asm__ volatile(".arch_extension aes\n aese %0.16b, %1.16b\n aesmc %0.16b, %0.16b"
                     : "+w"(result)
                     : "w"(state));
    return result;
}

typedef uint64x2_t pgn_path_vector;

PGNAME_INLINE pgn_path_vector pgn_path_load(const void *bytes)
{
    return vreinterpretq_u64_u8(vld1q_u8((const uint8_t *)bytes));
}

/* NEON cannot gather a bit from each byte, so each byte keeps its own bit and they are summed. */
PGNAME_INLINE uint8x16_t pgn_path_weighted_equals(pgn_path_vector x, pgn_path_vector y)
{
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    return vandq_u8(vceqq_u8(vreinterpretq_u8_u64(x), vreinterpretq_u8_u64(y)), weights);
}

#define PGN_PATH_HAS_EQUAL_BLOCK
PGNAME_INLINE uint64_t pgn_path_equal_block(const pgn_path_vector *x, const pgn_path_vector *y)
{
    const uint8x16_t low =
        vpaddq_u8(pgn_path_weighted_equals(x[0], y[0]), pgn_path_weighted_equals(x[1], y[1]));
    const uint8x16_t high =
        vpaddq_u8(pgn_path_weighted_equals(x[2], y[2]), pgn_path_weighted_equals(x[3], y[3]));
    const uint8x16_t halves = vpaddq_u8(low, high);
    return vreinterpretq_u64_u8(vpaddq_u8(halves, halves))[0];
}

PGNAME_INLINE pgn_path_vector pgn_path_multiply_halves(pgn_path_vector x)
{
    return vmull_u32(vmovn_u64(x), vshrn_n_u64(x, 32));
}

PGNAME_INLINE pgn_pair pgn_path_add_pairs(pgn_path_vector x, pgn_path_vector y)
{
    return x + y;
}
