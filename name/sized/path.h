/*
 * A path is every hot function compiled for one instruction set. Each file in paths/ takes its
 * vectors from pgname/inline/vectors, and includes kernels/all.h to build the functions from them.
 */
#ifndef PGNAME_PATH_H
#define PGNAME_PATH_H

#undef PGNAME_INLINE_ALL /* a project may define it for all its files, ours among them */
#include "pgname/inline/words.h"
#include "pgname/map.h"

#include <stdatomic.h>

#if defined(__x86_64__)
#define PGNAME_X86 1
#elif defined(__aarch64__) && defined(__ARM_NEON) && !PGNAME_BIG_ENDIAN
#define PGNAME_NEON 1
#endif

#define PGNAME_HIDDEN __attribute__((visibility("hidden")))

/* What a search of the map learned, for the insertion that follows it. */
struct pgn_map_search {
    uint32_t hash;
    uint32_t length;
};

struct pgname_path {
    const char *name;
    bool (*is_available)(void);
    const struct pgn_calls *calls; /* on one name, and on the map */
    void (*hash_batch)(const pgname *const *, size_t, uint32_t *);
    void (*hash_fast_batch)(const pgname *const *, size_t, uint64_t, uint64_t *);
};

PGNAME_HIDDEN extern const struct pgname_path PGNAME_SIZED(pgname_portable),
    PGNAME_SIZED(pgname_sse2), PGNAME_SIZED(pgname_avx2), PGNAME_SIZED(pgname_avx512),
    PGNAME_SIZED(pgname_neon);

PGNAME_HIDDEN extern const struct pgn_calls PGNAME_SIZED(pgname_portable_calls),
    PGNAME_SIZED(pgname_avx2_calls);

PGNAME_HIDDEN extern const struct pgname_path *_Atomic PGNAME_SIZED(pgname_chosen);

PGNAME_INLINE const struct pgname_path *chosen_path(void)
{
    /* The paths are constants, so there is nothing to acquire. */
    return atomic_load_explicit(&PGNAME_SIZED(pgname_chosen), memory_order_relaxed);
}

#endif
