/* The code behind a workload. One engine serves any input of its kind. */
#ifndef WORKER_WORKLOADS_ENGINE_H
#define WORKER_WORKLOADS_ENGINE_H

#include "model/table_shape.h"
#include "support/dataset.h"

struct workload_options {
    const struct dataset *input;
    uint64_t seed;
    uint32_t scale;
    uint32_t partitions;
    size_t cache_limit; /* 0 for none */
};

/* The checksum covers results alone, so that it is the same under any hash, table or size. */
struct tally {
    uint64_t checksum;
    uint64_t searches, misses;
};

struct workload_facts {
    size_t merged_names; /* names that this size made equal to another */
    size_t cache_bytes;
    uint64_t loads; /* since the worker started */
    struct table_shape shape;
};

/* A workload's memory lasts as long as the worker. */
struct engine {
    void *(*prepare)(const struct workload_options *options);
    /* Goes on from where the last call stopped. */
    void (*run)(void *state, size_t operations, struct tally *tally);

    /* The rest may be NULL. */

    /* Without it, reports have no bytes and no table statistics. */
    void (*describe)(void *state, struct workload_facts *facts);
    /* Operations after which the very same work repeats. NULL if it never does. */
    size_t (*period)(const void *state);
    /* As run, but quickly: it leaves out what changes nothing. A long period needs it. */
    void (*skip)(void *state, size_t operations);
    /* Brings its data back into the CPU's caches. NULL if a short run does that anyway. */
    void (*warm_up)(void *state);
    /* As prepare, for a further layout, which shares what never changes with the first. */
    void *(*prepare_another)(const void *first_state);
};

#define ENGINE(name) extern const struct engine name##_engine;
#include "worker/workloads/engines.def"
#undef ENGINE

/* Long enough that no branch predictor learns the order. */
enum {
    VISIT_COUNT = 1 << 18
};

static inline uint64_t checksum_add(uint64_t checksum, uint64_t result)
{
    return checksum * UINT64_C(0x9e3779b97f4a7c15) + result;
}

#endif
