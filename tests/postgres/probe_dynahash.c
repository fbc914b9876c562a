/* The dynahash model beside the real one: its scan order, and its speed on recovery's keys. */
#include <postgres.h>

#include <fmgr.h>
#include <utils/builtins.h>
#include <utils/hsearch.h>

#include "model/keys/smgr.h"

#include "model/table.h"
#include "support/random.h"
#include "support/timing.h"

struct pair {
    struct arena *arena;
    struct table *model;
    HTAB *real;
};

static struct pair create_pair(int size_hint)
{
    HASHCTL control = {.keysize = sizeof(table_key), .entrysize = sizeof(table_entry)};
    struct arena *arena = arena_create();
    return (struct pair){arena, table_create(arena, NULL, (size_t)size_hint),
                         hash_create("probe", size_hint, &control, HASH_ELEM | HASH_BLOBS)};
}

static void destroy_pair(struct pair pair)
{
    hash_destroy(pair.real);
    arena_destroy(pair.arena);
}

static bool scans_agree(struct pair pair)
{
    HASH_SEQ_STATUS scan;
    struct table_cursor cursor = {0};
    hash_seq_init(&scan, pair.real);
    for (const table_entry *real; (real = hash_seq_search(&scan)) != NULL;) {
        const table_entry *ours = table_next(pair.model, &cursor);
        if (ours == NULL || ours->key.file_number != real->key.file_number) {
            hash_seq_term(&scan);
            return false;
        }
    }
    return table_next(pair.model, &cursor) == NULL;
}

PG_FUNCTION_INFO_V1(dynahash_difference);
Datum dynahash_difference(PG_FUNCTION_ARGS)
{
    uint64_t random = PG_GETARG_UINT32(0);
    const uint32 keys = PG_GETARG_UINT32(2);
    const struct pair pair = create_pair(PG_GETARG_INT32(1));
    uint32 step = 1;
    for (; step <= 4 * keys; step++) {
        const table_key key = {1663, 5, random_below(&random, keys), UINT32_MAX};
        bool found;
        uint32_t hash;
        if (random_below(&random, 5) > 0) {
            hash_search(pair.real, &key, HASH_ENTER, &found);
            table_enter(pair.model, &key, &found);
        } else if (hash_search(pair.real, &key, HASH_REMOVE, &found) != NULL) {
            table_remove(pair.model, table_find(pair.model, &key, &hash));
        }
        if (step % (keys / 10) == 0 && !scans_agree(pair))
            break;
    }
    destroy_pair(pair);
    if (step > 4 * keys)
        PG_RETURN_NULL();
    PG_RETURN_TEXT_P(cstring_to_text(psprintf("the scan order differs after %u steps", step)));
}

/* Nanoseconds per find-or-insert among 2,032 relations. */
PG_FUNCTION_INFO_V1(time_dynahash);
Datum time_dynahash(PG_FUNCTION_ARGS)
{
    enum {
        RELATIONS = 2032,
        WARM_UP = 50000,
        TIMED = 200000
    };
    const bool of_model = PG_GETARG_BOOL(0);
    const struct pair pair = create_pair(400);
    uint64_t random = 1;
    double start = 0;
    for (int i = 0; i < WARM_UP + TIMED; i++) {
        if (i == WARM_UP)
            start = monotonic_seconds();
        const table_key key = {1663, 5, 16384 + random_below(&random, RELATIONS), UINT32_MAX};
        bool found;
        if (of_model)
            table_enter(pair.model, &key, &found);
        else
            hash_search(pair.real, &key, HASH_ENTER, &found);
    }
    const double seconds = monotonic_seconds() - start;
    destroy_pair(pair);
    PG_RETURN_FLOAT8(seconds * 1e9 / TIMED);
}
