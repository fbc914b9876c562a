/* Chooses the path for this CPU. */
#include "sized/path.h"

#include <stdlib.h>

static const struct pgname_path *const paths_best_first[] = {
#ifdef PGNAME_X86
    &PGNAME_SIZED(pgname_avx512),   &PGNAME_SIZED(pgname_avx2),
    &PGNAME_SIZED(pgname_sse2),
#endif
#ifdef PGNAME_NEON
    &PGNAME_SIZED(pgname_neon),
#endif
    &PGNAME_SIZED(pgname_portable), NULL,
};

/* Right from the start, for a caller's constructor that runs before ours. */
const struct pgname_path *_Atomic PGNAME_SIZED(pgname_chosen) = &PGNAME_SIZED(pgname_portable);
static const struct pgn_calls *chosen_calls = &PGNAME_SIZED(pgname_portable_calls);
const struct pgn_calls *const *const PGNAME_SIZED(pgname_calls) = &chosen_calls;

const char *pgname_current_path(void)
{
    return chosen_path()->name;
}

const char *pgname_available_path(size_t index)
{
    for (const struct pgname_path *const *path = paths_best_first; *path != NULL; path++)
        if ((*path)->is_available() && index-- == 0)
            return (*path)->name;
    return NULL;
}

bool pgname_use_path(const char *name)
{
    for (const struct pgname_path *const *path = paths_best_first; *path != NULL; path++) {
        if (name != NULL && strcmp((*path)->name, name) == 0 && (*path)->is_available()) {
            atomic_store_explicit(&PGNAME_SIZED(pgname_chosen), *path, memory_order_relaxed);
            __atomic_store_n(&chosen_calls, (*path)->calls, __ATOMIC_RELAXED);
            return true;
        }
    }
    return false;
}

/* Choosing at start-up spares every call a test for first use. */
__attribute__((constructor)) static void choose_at_start_up(void)
{
#ifdef PGNAME_X86
    __builtin_cpu_init();
#endif
    if (!pgname_use_path(getenv("PGNAME_PATH")))
        pgname_use_path(pgname_available_path(0));
}
