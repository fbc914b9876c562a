/* What the worker needs of a workload. workloads/engines.def lists them. */
#ifndef WORKLOADS_WORKLOAD_H
#define WORKLOADS_WORKLOAD_H

#include "input/dataset.h"
#include "model/table_shape.h"

struct workload_options {
    const struct dataset *input;
    uint64_t seed;
    uint32_t scale;
    uint32_t partitions;
};

/* The checksum covers results alone, so that it is the same under any hash, table or size. */
struct tally {
    uint64_t checksum;
    uint64_t searches, misses;
};

struct workload_facts {
    size_t period;       /* operations after which the work repeats; batches are multiples of it */
    size_t merged_names; /* names that this size made equal to another */
    size_t cache_bytes;
    struct table_shape shape;
};

/* A workload's memory lasts as long as the worker. */
struct workload {
    void *(*prepare)(const struct workload_options *options);
    /* Goes on from where the last call stopped. */
    void (*run)(void *state, size_t operations, struct tally *tally);
    void (*describe)(void *state, struct workload_facts *facts);
};

extern const struct workload workload_lookup, workload_trace, workload_wide, workload_ddl,
    workload_operators, workload_recovery, workload_buffers, workload_locks;

/* Long enough that no branch predictor learns the order. */
enum {
    VISIT_COUNT = 1 << 18
};

static inline uint64_t checksum_add(uint64_t checksum, uint64_t result)
{
    return (checksum << 7 | checksum >> 57) + result;
}

#endif
