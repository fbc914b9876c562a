/* A fixed sequence of cache operations, played over and over: the engine of traces and `ddl`. */
#ifndef WORKER_WORKLOADS_SCRIPT_H
#define WORKER_WORKLOADS_SCRIPT_H

#include "recorder/trace/trace.h"
#include "support/id_table.h"
#include "worker/workloads/tuples.h"

struct step {
    enum event_type type;   /* never EVENT_MEMBER: a list's step brings its members */
    struct catcache *cache; /* NULL in a reset of all caches */
    table_key key;
    uint32_t key_count;            /* of a list */
    uint32_t hash;                 /* of an invalidation */
    uint32_t first_row, row_count; /* what the catalog holds for the key */
    uint32_t event;                /* where in the trace it came from */
};

struct script {
    struct catcaches *caches;
    struct bump_context keys, row_bytes;
    struct step *steps;
    struct catalog_row *rows;
    size_t step_count, step_capacity, row_count, row_capacity;
    size_t position, cut_names, merged_names;
    bool stays_warm; /* or else each pass starts from empty caches */
};

struct script *script_create(size_t cache_limit);
void script_add(struct script *script, struct step step);

/* Returns the row's index. */
uint32_t script_add_row(struct script *script, struct catcache *cache, table_key key, size_t length,
                        uint32_t id);

/* Returns the row's id or 0, the number of a list's members, or the entries dropped. */
size_t script_play(struct script *script, const struct step *step);

void script_run(void *state, size_t operations, struct tally *tally);
size_t script_period(const void *state);
void script_describe(void *state, struct workload_facts *facts);

struct script *script_from_trace(const struct dataset *trace);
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
