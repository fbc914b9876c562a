/* A fixed sequence of cache operations, played over and over: the engine of traces and `ddl`. */
#ifndef WORKER_WORKLOADS_SCRIPT_H
#define WORKER_WORKLOADS_SCRIPT_H

#include "recorder/trace/trace.h"
#include "support/id_table.h"
#include "worker/workloads/tuples.h"

struct step {
    table_key key;
    uint32_t first_row, row_count; /* what the catalog holds for the key */
    uint32_t first_hash,
        hash_count;    /* of an invalidation: one for each key that it may be meant for */
    uint8_t type;      /* an enum event_type. A member is never played: its list brings it. */
    uint8_t cache;     /* SYSCACHE_COUNT if it is about all */
    uint8_t key_count; /* of a list */
    bool is_hit;       /* as recorded, so that it can be skipped */
};

struct script {
    struct catcaches *caches;
    struct bump_context keys, row_bytes;
    struct step *steps;
    struct catalog_row *rows;
    size_t step_count, row_count, row_capacity;
    struct ids hashes;
    struct ids
        order; /* the steps' numbers, as they are played; it must begin by emptying the caches */
    size_t position;
    uint64_t earlier_loads; /* into the caches of backends that have ended */
    size_t cut_names, merged_names;
};

struct script *script_create(size_t cache_limit);

/* Adds a step, to be played after those before it. */
void script_add(struct script *script, struct step step);

/* As in SearchCatCacheInternal, each use asks whether the cache has been made. */
static inline struct catcache *cache_of(const struct script *script, const struct step *step)
{
    struct catcache *cache = script->caches->by_id[step->cache];
    return cache != NULL ? cache : catcache_get(script->caches, step->cache);
}

/* Returns the row's index. */
uint32_t script_add_row(struct script *script, struct catcache *cache, table_key key, size_t length,
                        uint32_t id);

/* Returns the row's id or 0, the number of a list's members, or the entries dropped. */
size_t script_play(struct script *script, const struct step *step);

void script_run(void *state, size_t operations, struct tally *tally);
void script_skip(void *state, size_t operations);
size_t script_period(const void *state);
void script_describe(void *state, struct workload_facts *facts);

/* With a step for each record. A condensed recording also gives it an order. */
struct script *script_from_trace(const struct dataset *trace, size_t cache_limit);
bool event_has_cut_name(const struct dataset *trace, const struct trace_event *event);

/*
 * Plays steps whose time does not matter. A server scans all its buckets to reset a cache or drop
 * its lists, however few entries are left. This remembers what was loaded instead.
 */

/* Start from zeros, while the caches are empty. */
struct untimed {
    struct loaded {
        struct ids hashes;
        struct cache_list **lists;
        size_t list_count;
    } by_cache[SYSCACHE_COUNT];
};

/* As script_play. If a list is loaded, `members_cached` (or NULL) tells which were there. */
size_t play_untimed(struct untimed *untimed, struct script *script, const struct step *step,
                    bool *members_cached);
void untimed_free(struct untimed *untimed);

#endif
