/* Random searches of caches that are already loaded: the engine of `lookup` and `wide`. */
#ifndef WORKER_WORKLOADS_VISITS_H
#define WORKER_WORKLOADS_VISITS_H

#include "worker/workloads/tuples.h"

struct visits {
    struct catcaches *caches;
    struct bump_context keys, scratch;
    struct target *targets;
    size_t target_count, target_capacity;
    struct catalog_row *rows; /* by target, in a bounded cache; of length 0 if there is none */
    size_t row_count;
    uint32_t *order;
    size_t position, merged_names;
};

struct visits *visits_create(void);

/*
 * Loads a row, or with a length of 0 a negative entry, and makes it a target. Returns the id that
 * the key leads to: an earlier row's, if that has the same key.
 */
uint32_t visits_add(struct visits *visits, enum syscache_id id, table_key key, size_t row_length,
                    uint32_t row_id);

/* After the last target. Only now is the cache bounded, so that those ids do not depend on it. */
void visits_shuffle(struct visits *visits, const struct workload_options *options);
void visits_run(void *state, size_t operations, struct tally *tally);
void visits_warm_up(void *state);
void visits_describe(void *state, struct workload_facts *facts);

#endif
