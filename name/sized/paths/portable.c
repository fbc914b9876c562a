/* The path for any machine. */
#include "sized/map_layout.h"

#define PGN_PATH_NAME "portable"
#define PGN_PATH_SYMBOL PGNAME_SIZED(pgname_portable)
#define PGN_PATH_CALLS PGNAME_SIZED(pgname_portable_calls)
#define PGN_PATH_TARGET

#include "pgname/inline/vectors/portable.h"

static bool pgn_path_is_available(void)
{
    return true;
}

PGNAME_INLINE uint32_t pgn_path_match_tags(const void *tags, uint8_t tag)
{
    const uint64_t wanted = tag * UINT64_C(0x0101010101010101);
    const uint64_t low = pgn_path_equal_bytes(pgn_path_load(tags), wanted);
    const uint64_t high = pgn_path_equal_bytes(pgn_path_load((const char *)tags + 8), wanted);
    return (uint32_t)(low | high << 8);
}

#include "sized/kernels/all.h"
