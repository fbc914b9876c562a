/* The simplehash model beside lib/simplehash.h, slot by slot. */
#include <postgres.h>

#include <fmgr.h>
#include <utils/builtins.h>

#include "support/random.h"

/* Clearing bits of the hash makes the long runs that force early growth. */
static uint32_t hash_mask;
#define BINARY_KEY_HASH(key) ((uint32_t)scramble((key)->relation) & hash_mask)
#include "model/keys/lock.h"

#include "model/tables/simplehash.c" /* NOLINT(bugprone-suspicious-include): to see its slots */

typedef struct {
    uint32 relation, hash;
    char status;
} real_entry;

#define SH_PREFIX real
#define SH_ELEMENT_TYPE real_entry
#define SH_KEY_TYPE uint32
#define SH_KEY relation
#define SH_HASH_KEY(table, key) ((uint32_t)scramble(key) & hash_mask)
#define SH_EQUAL(table, left, right) ((left) == (right))
#define SH_STORE_HASH
#define SH_GET_HASH(table, entry) (entry)->hash
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include <lib/simplehash.h>

static const char *logged;

static void capture_log(ErrorData *message)
{
    logged = MemoryContextStrdup(TopTransactionContext, message->message);
}

static const char *statistics_difference(real_hash *real, struct table *model)
{
    emit_log_hook = capture_log;
    real_stat(real);
    emit_log_hook = NULL;
    struct table_shape shape = {0};
    table_measure(model, &shape);
    const double members = (double)shape.members;
    const char *ours = psprintf(
        "size: %zu, members: %zu, filled: %f, total chain: %zu, max chain: %zu, avg chain: %f, "
        "total_collisions: %zu, max_collisions: %zu, avg_collisions: %f",
        shape.size, shape.members, members / (double)shape.size, shape.total_chain, shape.max_chain,
        (double)shape.total_chain / members, shape.total_collisions, shape.max_collisions,
        (double)shape.total_collisions / members);
    return strcmp(ours, logged) == 0 ? NULL : psprintf("real %s; model %s", logged, ours);
}

static const char *slot_difference(real_hash *real, struct table *model)
{
    if (real->size != model->mask + 1)
        return "the sizes differ";
    for (size_t slot = 0; slot < real->size; slot++) {
        const struct bucket *ours = &model->buckets[slot];
        if (ours->used != (real->data[slot].status == real_SH_IN_USE) ||
            (ours->used && ours->held->entry.key.relation != real->data[slot].relation))
            return psprintf("slot %zu differs", slot);
    }
    real_iterator iterator;
    struct table_cursor cursor = {0};
    real_start_iterate(real, &iterator);
    for (const real_entry *entry; (entry = real_iterate(real, &iterator)) != NULL;)
        if (table_next(model, &cursor)->key.relation != entry->relation)
            return "the scan order differs";
    return NULL;
}

PG_FUNCTION_INFO_V1(simplehash_difference);
Datum simplehash_difference(PG_FUNCTION_ARGS)
{
    uint64_t random = PG_GETARG_UINT32(0);
    const uint32 size_hint = PG_GETARG_UINT32(1);
    const uint32 keys = PG_GETARG_UINT32(2);
    hash_mask = PG_GETARG_UINT32(3);
    struct arena *arena = arena_create();
    struct table *model = table_create(arena, NULL, size_hint);
    real_hash *real = real_create(CurrentMemoryContext, size_hint, NULL);

    const char *difference = NULL;
    for (uint32 step = 1; step <= 4 * keys && difference == NULL; step++) {
        const table_key key = {.relation = random_below(&random, keys)};
        bool found;
        uint32_t hash;
        if (random_below(&random, 5) > 0) {
            real_insert(real, key.relation, &found);
            table_enter(model, &key, &found);
        } else if (real_delete(real, key.relation)) {
            table_remove(model, table_find(model, &key, &hash));
        }
        if (step % (keys / 10) == 0)
            difference = slot_difference(real, model);
    }
    if (difference == NULL)
        difference = statistics_difference(real, model);
    arena_destroy(arena);
    if (difference == NULL)
        PG_RETURN_NULL();
    PG_RETURN_TEXT_P(cstring_to_text(difference));
}
