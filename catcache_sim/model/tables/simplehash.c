/*
 * Models simplehash.h as it was proposed for the storage manager in 2021. Its entries move, and
 * callers keep pointers, so a 16-byte bucket holds a status, the hash and a pointer to an entry
 * that is allocated by itself. robin_hood.h has the probing.
 *
 * Left out: simplehash's usual form, with whole entries in the buckets.
 */
#include "model/tables/hashed_entry.h"

struct bucket {
    bool used;
    uint32_t hash;
    struct hashed_entry *held;
};

#define EMPTY_BUCKET ((struct bucket){0})

struct store {
    char unused;
};

const bool table_can_extend_entries = true;

static inline bool bucket_is_used(const struct bucket *bucket)
{
    return bucket->used;
}

static inline table_entry *store_entry(const struct store *store, const struct bucket *bucket)
{
    (void)store;
    return &bucket->held->entry;
}

static table_entry *store_take(struct store *store, struct arena *arena, struct bucket *bucket,
                               size_t extra)
{
    (void)store;
    bucket->used = true;
    bucket->held = arena_allocate(arena, sizeof *bucket->held + extra);
    return bucket->held != NULL ? &bucket->held->entry : NULL;
}

static void store_release(struct store *store, struct arena *arena, const struct bucket *bucket)
{
    (void)store;
    arena_free(arena, bucket->held);
}

#include "model/tables/robin_hood.h"

/* SH_ITERATE. Backwards from an empty slot, so that a deletion only shifts entries already seen. */
table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    size_t slot = cursor->started ? cursor->position : first_empty_from(table, 0);
    for (size_t left = cursor->started ? cursor->remaining : table->mask; left > 0; left--) {
        slot = (slot - 1) & table->mask;
        if (table->buckets[slot].used) {
            *cursor =
                (struct table_cursor){.started = true, .position = slot, .remaining = left - 1};
            return &table->buckets[slot].held->entry;
        }
    }
    return NULL;
}
