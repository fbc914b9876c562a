/*
 * Models the buffer mapping table of 128 MB of shared buffers (times the scale), sized in advance.
 * Nine reads in ten go to a hot set that fits; the rest go anywhere. A miss takes a buffer from a
 * clock sweep, removes its old tag and enters the new one.
 *
 * Left out: the 128 partitions and their locks, pins, hashing the old tag, and reading the block.
 */
#include "model/keys/buffer.h"

#include "worker/workloads/plain_table.h"

enum {
    BUFFERS = 16384,     /* 128 MB of 8 KiB pages */
    SPARE_ENTRIES = 128, /* NUM_BUFFER_PARTITIONS */
    RELATIONS = 64,
    COLD_FACTOR = 8,
    WARM_UP_PASSES = 3,
    MOST_USES = 5 /* BM_MAX_USAGE_COUNT */
};

struct buffer {
    table_entry *entry;
    uint32_t uses;
};

struct pool {
    struct plain_table plain;
    struct buffer *buffers;
    uint32_t count, hand;
};

/* StrategyGetBuffer */
static uint32_t sweep(struct pool *pool)
{
    for (;;) {
        pool->hand = pool->hand + 1 == pool->count ? 0 : pool->hand + 1;
        if (pool->buffers[pool->hand].uses == 0)
            return pool->hand;
        pool->buffers[pool->hand].uses--;
    }
}

/* BufferAlloc */
static inline uint32_t read_page(struct pool *pool, uint32_t page, uint64_t *misses)
{
    const table_key tag = {DEFAULT_TABLESPACE, DATABASE, FIRST_FILE_NUMBER + page % RELATIONS, 0,
                           page / RELATIONS};
    uint32_t hash;
    table_entry *entry = table_find(pool->plain.table, &tag, &hash);
    if (entry == NULL) {
        const uint32_t victim = sweep(pool);
        if (pool->buffers[victim].entry != NULL)
            table_remove(pool->plain.table, pool->buffers[victim].entry);
        entry = table_add(pool->plain.table, &tag, hash, 0);
        entry->buffer = victim;
        pool->buffers[victim].entry = entry;
        ++*misses;
    }
    struct buffer *buffer = &pool->buffers[entry->buffer];
    buffer->uses += buffer->uses < MOST_USES;
    return entry->buffer;
}

static void *prepare(const struct workload_options *options)
{
    const uint32_t count = BUFFERS * options->scale;
    struct pool *pool = plain_table_prepare(sizeof *pool, count + SPARE_ENTRIES, options->seed);
    pool->count = count;
    pool->buffers = allocate_zeroed(count, sizeof *pool->buffers);
    uint64_t misses = 0;
    for (uint32_t page = 0; page < count; page++)
        read_page(pool, page, &misses);
    return pool;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct pool *pool = state;
    for (size_t i = 0; i < operations; i++) {
        const bool hot = random_below(&pool->plain.random, 10) > 0;
        const size_t pages = hot ? pool->count / 2 : (size_t)pool->count * COLD_FACTOR;
        const uint32_t buffer =
            read_page(pool, random_below(&pool->plain.random, pages), &tally->misses);
        tally->checksum = checksum_add(tally->checksum, buffer);
    }
    tally->searches += operations;
}

/* The table is about as large as an L2, so a short run would not bring it back. */
static void warm_up(void *state)
{
    run(state, (size_t)WARM_UP_PASSES * BUFFERS, &(struct tally){0});
}

const struct engine buffers_engine = {
    .prepare = prepare, .run = run, .describe = plain_table_describe, .warm_up = warm_up};
