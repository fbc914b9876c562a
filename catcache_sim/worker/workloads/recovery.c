/*
 * Models smgropen during WAL replay of single-row inserts into a hash-partitioned table with a
 * primary key: a find-or-insert for a random partition's heap, then one for its index. With 32
 * catalog files open as well, 1,000 partitions make the 2,032 relations of the 2021 benchmark.
 *
 * Left out: reading and applying the WAL, which is most of recovery and evicts the table from the
 * CPU's caches.
 */
#include "model/keys/smgr.h"

#include "worker/workloads/plain_table.h"

/* A partition takes an oid for itself, two for its types, one for its index, one for its key. */
enum {
    OIDS_PER_PARTITION = 5,
    INDEX_OFFSET = 3,
    CATALOG_FILES = 32,
    FIRST_CATALOG_FILE = 2600
};

struct recovery {
    struct plain_table plain;
    uint32_t partitions, file_number;
    bool index_is_next;
};

/* smgropen. The last field is the backend of a temporary relation, here none. */
static inline table_entry *open_relation(struct table *table, uint32_t file_number, bool *found)
{
    const table_key key = {DEFAULT_TABLESPACE, DATABASE, file_number, UINT32_MAX};
    return table_enter(table, &key, found);
}

static void *prepare(const struct workload_options *options)
{
    struct recovery *recovery = plain_table_prepare(sizeof *recovery, 400, options->seed);
    recovery->partitions = options->partitions;
    bool found;
    for (uint32_t i = 0; i < CATALOG_FILES; i++)
        open_relation(recovery->plain.table, FIRST_CATALOG_FILE + i, &found);
    for (uint32_t i = 0; i < recovery->partitions; i++) {
        const uint32_t heap = FIRST_FILE_NUMBER + OIDS_PER_PARTITION * i;
        open_relation(recovery->plain.table, heap, &found)->cached_blocks = i;
        open_relation(recovery->plain.table, heap + INDEX_OFFSET, &found)->cached_blocks = i + 1;
    }
    return recovery;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct recovery recovery = *(struct recovery *)state;
    struct tally counted = *tally;
    for (size_t i = 0; i < operations; i++, recovery.index_is_next = !recovery.index_is_next) {
        if (recovery.index_is_next)
            recovery.file_number += INDEX_OFFSET;
        else
            recovery.file_number =
                FIRST_FILE_NUMBER +
                OIDS_PER_PARTITION * random_below(&recovery.plain.random, recovery.partitions);
        bool found;
        const table_entry *entry =
            open_relation(recovery.plain.table, recovery.file_number, &found);
        counted.checksum = checksum_add(counted.checksum, entry->cached_blocks);
        counted.misses += !found;
    }
    counted.searches += operations;
    *tally = counted;
    *(struct recovery *)state = recovery;
}

const struct engine recovery_engine = {
    .prepare = prepare, .run = run, .describe = plain_table_describe};
