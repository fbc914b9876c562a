/*
 * Models a backend's table of held locks. One transaction takes 10,000 locks (times the scale) and
 * grows the table for good. Each later one takes a few and, at commit, scans the whole table to
 * release them, as LockReleaseAll does.
 *
 * Left out: the shared lock table, the fast path, and resource owners.
 */
#include "model/keys/lock.h"

#include "worker/workloads/plain_table.h"

enum {
    HUGE_TRANSACTION = 10000,
    SMALL_TRANSACTION = 4,
    ACCESS_SHARE_LOCK = 1
};

static void transact(struct table *table, uint32_t first_relation, uint32_t locks,
                     struct tally *tally)
{
    for (uint32_t i = 0; i < locks; i++) {
        const table_key key = {
            .database = DATABASE, .relation = first_relation + i, .mode = ACCESS_SHARE_LOCK};
        bool found;
        table_enter(table, &key, &found)->times_held++;
        tally->misses += !found;
    }
    tally->searches += locks;

    uint64_t released = 0; /* a sum, because each table scans in its own order */
    struct table_cursor cursor = {0};
    for (table_entry *lock; (lock = table_next(table, &cursor)) != NULL;) {
        released += lock->key.relation * lock->times_held;
        table_remove(table, lock);
    }
    tally->checksum = checksum_add(tally->checksum, released);
}

static void *prepare(const struct workload_options *options)
{
    struct plain_table *locks = plain_table_prepare(sizeof *locks, 16, options->seed);
    struct tally ignored = {0};
    transact(locks->table, FIRST_FILE_NUMBER, HUGE_TRANSACTION * options->scale, &ignored);
    return locks;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct plain_table *locks = state;
    for (size_t i = 0; i < operations; i++)
        transact(locks->table, FIRST_FILE_NUMBER + random_below(&locks->random, HUGE_TRANSACTION),
                 SMALL_TRANSACTION, tally);
}

const struct engine locks_engine = {
    .prepare = prepare, .run = run, .describe = plain_table_describe};
