/* What the workloads on a single table share. Included after the kind of key. */
#ifndef WORKER_WORKLOADS_PLAIN_TABLE_H
#define WORKER_WORKLOADS_PLAIN_TABLE_H

#include "model/table.h"
#include "support/fail.h"
#include "support/random.h"
#include "worker/workloads/engine.h"

enum {
    DEFAULT_TABLESPACE = 1663,
    DATABASE = 16384,
    FIRST_FILE_NUMBER = 16385
};

/* The first member of each such workload's state. */
struct plain_table {
    struct arena *arena;
    struct table *table;
    uint64_t random;
};

static inline void *plain_table_prepare(size_t state_size, size_t size_hint, uint64_t seed)
{
    struct plain_table *plain = allocate_zeroed(1, state_size);
    plain->arena = arena_create();
    plain->table = table_create(plain->arena, NULL, size_hint);
    plain->random = seed;
    return plain;
}

static inline void plain_table_describe(void *state, struct workload_facts *facts)
{
    const struct plain_table *plain = state;
    facts->cache_bytes = arena_used_bytes(plain->arena);
    table_measure(plain->table, &facts->shape);
}

#endif
