/*
 * Models the open addressing of simplehash.h, which generichash shares: linear probing, Robin Hood
 * insertion, early growth on long probes, and deletion by shifting back.
 *
 * This is all of table.h but table_next. The includer says what a bucket is and where entries live:
 *
 *   struct bucket               with a member `hash`, and EMPTY_BUCKET
 *   struct store                zeroed at the start
 *   bucket_is_used(bucket)
 *   store_entry(store, bucket)  within a struct hashed_entry
 *   store_take(store, arena, bucket, extra)   fills in the bucket, less its hash; may return NULL
 *   store_release(store, arena, bucket)
 *
 * Left out: the higher fill limit of a table of 2^32 buckets.
 */
#include "layout/chunk_size.h"

#define FILL_LIMIT 0.9 /* SH_FILLFACTOR */
enum {
    LONGEST_PROBE = 25,  /* SH_GROW_MAX_DIB */
    LONGEST_SHIFT = 150, /* SH_GROW_MAX_MOVE */
    FEWEST_BUCKETS = 2
};

struct table {
    struct bucket *buckets;
    size_t mask, members, grow_at;
    struct store store;
    const table_context *context;
    struct arena *arena;
};

static inline size_t next_slot(const struct table *table, size_t slot)
{
    return (slot + 1) & table->mask;
}

static inline size_t distance_from_home(const struct table *table, size_t slot)
{
    return (slot - table->buckets[slot].hash) & table->mask;
}

static size_t first_empty_from(const struct table *table, size_t slot)
{
    while (bucket_is_used(&table->buckets[slot]))
        slot = next_slot(table, slot);
    return slot;
}

/* SH_GROW */
__attribute__((noinline)) static bool resize(struct table *table, size_t size)
{
    struct bucket *buckets = arena_allocate(table->arena, size * sizeof *buckets);
    if (buckets == NULL)
        return false;
    for (size_t i = 0; i < size; i++)
        buckets[i] = EMPTY_BUCKET;
    struct bucket *old = table->buckets;
    const size_t old_mask = table->mask;
    table->buckets = buckets;
    table->mask = size - 1;
    table->grow_at = (size_t)((double)size * FILL_LIMIT);
    if (old == NULL)
        return true;

    /* Starting where no run wraps round keeps the entries in order without any displacing. */
    size_t start = 0;
    while (bucket_is_used(&old[start]) && (old[start].hash & table->mask) != start)
        start++;
    for (size_t i = 0; i <= old_mask; i++) {
        const struct bucket *moved = &old[(start + i) & old_mask];
        if (bucket_is_used(moved))
            buckets[first_empty_from(table, moved->hash & table->mask)] = *moved;
    }
    arena_free(table->arena, old);
    return true;
}

/* SH_CREATE */
struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint)
{
    struct table *table = arena_allocate(arena, sizeof *table);
    if (table == NULL)
        return NULL;
    *table = (struct table){.context = context, .arena = arena};
    size_t size = next_power_of_two((size_t)((double)size_hint / FILL_LIMIT));
    if (size < FEWEST_BUCKETS)
        size = FEWEST_BUCKETS;
    return resize(table, size) ? table : NULL;
}

TABLE_INLINE table_entry *entry_if_match(struct table *table, const struct bucket *bucket,
                                         const table_key *key, uint32_t count, uint32_t hash)
{
    if (bucket->hash != hash)
        return NULL;
    table_entry *entry = store_entry(&table->store, bucket);
    return table_key_matches_with_count(table->context, entry, key, count) ? entry : NULL;
}

/* SH_LOOKUP */
TABLE_INLINE table_entry *find_with_key_count(struct table *table, const table_key *key,
                                              uint32_t count, uint32_t *hash_if_absent)
{
    const uint32_t hash = table_key_hash_with_count(table->context, key, count);
    for (size_t slot = hash & table->mask; bucket_is_used(&table->buckets[slot]);
         slot = next_slot(table, slot)) {
        table_entry *entry = entry_if_match(table, &table->buckets[slot], key, count, hash);
        if (entry != NULL)
            return entry;
    }
    *hash_if_absent = hash;
    return NULL;
}

#include "model/tables/find_by_key_count.h"

table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    return find_by_key_count(table, key, hash_if_absent);
}

/* SH_GROW_MIN_FILLFACTOR. A table under a tenth full with long runs has a bad hash. */
static bool may_grow_early(const struct table *table)
{
    return table->members * 10 >= table->mask + 1;
}

static table_entry *place(struct table *table, size_t slot, size_t empty, const table_key *key,
                          uint32_t hash, size_t extra)
{
    struct bucket bucket = {.hash = hash};
    table_entry *entry = store_take(&table->store, table->arena, &bucket, extra);
    if (entry == NULL)
        return NULL;
    *entry = (table_entry){.key = *key};
    *hash_of_entry(entry) = hash;
    for (size_t to = empty; to != slot; to = (to - 1) & table->mask)
        table->buckets[to] = table->buckets[(to - 1) & table->mask];
    table->buckets[slot] = bucket;
    table->members++;
    return entry;
}

enum equal_keys {
    RETURN_EQUAL_KEY,
    PASS_EQUAL_KEYS
};

struct probe {
    enum {
        KEY_FOUND,
        ROOM_FOUND,
        MUST_GROW
    } outcome;
    size_t slot;  /* of the key, or for it */
    size_t empty; /* where the run ends that must shift to make room */
};

/* A newcomer takes the slot of the first resident that is nearer to its own home. */
TABLE_INLINE struct probe probe_for(struct table *table, const table_key *key, uint32_t hash,
                                    enum equal_keys equal_keys)
{
    size_t slot = hash & table->mask;
    for (size_t distance = 0; distance <= LONGEST_PROBE || !may_grow_early(table); distance++) {
        const struct bucket *resident = &table->buckets[slot];
        if (!bucket_is_used(resident))
            return (struct probe){ROOM_FOUND, slot, slot};
        if (equal_keys == RETURN_EQUAL_KEY &&
            entry_if_match(table, resident, key, table_key_count(table->context), hash) != NULL)
            return (struct probe){KEY_FOUND, slot, slot};
        if (distance_from_home(table, slot) < distance) {
            const size_t empty = first_empty_from(table, slot);
            const size_t between = ((empty - slot) & table->mask) - 1;
            if (between > LONGEST_SHIFT && may_grow_early(table))
                break;
            return (struct probe){ROOM_FOUND, slot, empty};
        }
        slot = next_slot(table, slot);
    }
    return (struct probe){.outcome = MUST_GROW};
}

/* Still MUST_GROW only if memory is short. */
TABLE_INLINE struct probe probe_and_grow(struct table *table, const table_key *key, uint32_t hash,
                                         enum equal_keys equal_keys)
{
    for (;;) {
        struct probe probe = {.outcome = MUST_GROW};
        if (table->members < table->grow_at)
            probe = probe_for(table, key, hash, equal_keys);
        if (probe.outcome != MUST_GROW || !resize(table, 2 * (table->mask + 1)))
            return probe;
    }
}

/* SH_INSERT */
table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    const uint32_t hash = table_key_hash(table->context, key);
    const struct probe probe = probe_and_grow(table, key, hash, RETURN_EQUAL_KEY);
    *found = probe.outcome == KEY_FOUND;
    if (*found)
        return store_entry(&table->store, &table->buckets[probe.slot]);
    return probe.outcome == ROOM_FOUND ? place(table, probe.slot, probe.empty, key, hash, 0) : NULL;
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    const struct probe probe = probe_and_grow(table, key, hash, PASS_EQUAL_KEYS);
    if (probe.outcome != ROOM_FOUND)
        return NULL;
    return place(table, probe.slot, probe.empty, key, hash, extra);
}

static size_t slot_of(struct table *table, const table_entry *entry, uint32_t hash)
{
    size_t slot = hash & table->mask;
    while (table->buckets[slot].hash != hash ||
           store_entry(&table->store, &table->buckets[slot]) != entry)
        slot = next_slot(table, slot);
    return slot;
}

/* SH_DELETE, given the hash */
void table_remove(struct table *table, table_entry *entry)
{
    size_t slot = slot_of(table, entry, *hash_of_entry(entry));
    store_release(&table->store, table->arena, &table->buckets[slot]);
    size_t next = next_slot(table, slot);
    while (bucket_is_used(&table->buckets[next]) && distance_from_home(table, next) > 0) {
        table->buckets[slot] = table->buckets[next];
        slot = next;
        next = next_slot(table, next);
    }
    table->buckets[slot] = EMPTY_BUCKET;
    table->members--;
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    size_t slot = previous ? next_slot(table, slot_of(table, previous, hash)) : hash & table->mask;
    for (; bucket_is_used(&table->buckets[slot]); slot = next_slot(table, slot))
        if (table->buckets[slot].hash == hash)
            return store_entry(&table->store, &table->buckets[slot]);
    return NULL;
}

/* SH_STAT. Entries with one home are neighbours, so one pass from an empty slot counts them. */
void table_measure(struct table *table, struct table_shape *shape)
{
    shape->size += table->mask + 1;
    size_t slot = first_empty_from(table, 0);
    size_t last_home = SIZE_MAX;
    size_t sharers = 0;
    for (size_t i = 0; i <= table->mask; i++, slot = next_slot(table, slot)) {
        if (!bucket_is_used(&table->buckets[slot]))
            continue;
        const size_t home = table->buckets[slot].hash & table->mask;
        sharers = home == last_home ? sharers + 1 : 0;
        last_home = home;
        table_shape_add(shape, distance_from_home(table, slot), sharers);
    }
}
