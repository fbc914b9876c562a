/*
 * Plays steps whose time does not matter. A server scans all its buckets to reset a cache or drop
 * its lists, however few entries are left. This remembers what was loaded instead.
 */
#ifndef WORKER_WORKLOADS_UNTIMED_H
#define WORKER_WORKLOADS_UNTIMED_H

#include "support/ids.h"
#include "worker/workloads/script.h"

/* Start from zeros, while the caches are empty. */
struct untimed {
    struct loaded {
        struct ids hashes;
        struct cache_list **lists;
        size_t list_count;
    } by_cache[SYSCACHE_COUNT];
};

/* As script_play. If a list is loaded, `members_cached` (or NULL) tells which were there already.
 */
size_t play_untimed(struct untimed *untimed, struct script *script, const struct step *step,
                    bool *members_cached);
void untimed_free(struct untimed *untimed);

#endif
