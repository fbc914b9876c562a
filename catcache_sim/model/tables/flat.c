/*
 * The fastest catcache that we could build. It models nothing in PostgreSQL.
 *
 * One open-addressed index serves searches and invalidations alike. A bucket is a cache line with
 * seven entries' addresses, and a word of their tags that is compared at once. A search therefore
 * reads one line of the index and one entry, with no branch that is hard to predict. A bucket
 * counts the entries that overflowed from it, so there are no tombstones.
 *
 * A backend asks for the same few oids again and again. So a cache whose keys are all integers also
 * remembers the entries that it found last, under a digest that takes no hashing.
 *
 * There is a copy of the search for each shape of key: see flat_keys.h.
 */
#include "model/table.h"

#include "layout/chunk_size.h"
#include "model/tables/flat_keys.h"
#include "model/tables/hashed_entry.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
    BUCKET_SLOTS = 7,
    BUCKET_LOAD = 4,       /* entries per bucket at which the index doubles */
    HINTS_PER_BUCKET = 16, /* most caches stay far smaller than their hints */
    RECENT_ENTRIES = 64,
    TAG_IN_USE = 0x80,
    MOST_OVERFLOWS = 0xff /* a count that gets there stays there */
};

#define EACH_SLOT UINT64_C(0x0001010101010101)
#define ONE_OVERFLOW (UINT64_C(1) << 8 * BUCKET_SLOTS)

struct bucket {
    uint64_t tags; /* a byte for each slot, 0 if it is empty; the highest counts the overflows */
    struct hashed_entry *slots[BUCKET_SLOTS];
};

struct index {
    struct bucket *buckets;
    size_t mask;
    void *memory;
};

typedef table_entry *search_function(struct table *, const table_key *, uint32_t *hash_if_absent);

struct table {
    enum key_shape shape;
    search_function *search;
    table_entry **recent;
    struct index index;
    const table_context *context;
    size_t count;
    struct arena *arena;
};

const bool table_can_extend_entries = true;

/* The index. A set of a bucket's slots has the top bit of each one's byte. */

TABLE_INLINE uint64_t tag_of(uint32_t hash)
{
    return hash >> 25 | TAG_IN_USE;
}

/* Slots after the first may be there by mistake, but never an empty one. */
TABLE_INLINE uint64_t slots_tagged(const struct bucket *bucket, uint32_t hash)
{
    const uint64_t differences = bucket->tags ^ tag_of(hash) * EACH_SLOT;
    return (differences - EACH_SLOT) & ~differences & TAG_IN_USE * EACH_SLOT;
}

TABLE_INLINE uint64_t slots_in_use(const struct bucket *bucket)
{
    return bucket->tags & TAG_IN_USE * EACH_SLOT;
}

TABLE_INLINE size_t first_of(uint64_t slots)
{
    return (unsigned)__builtin_ctzll(slots) / 8;
}

TABLE_INLINE uint64_t overflows_of(const struct bucket *bucket)
{
    return bucket->tags / ONE_OVERFLOW;
}

/* The bucket that a search comes to after passing so many. */
TABLE_INLINE struct bucket *bucket_for(const struct index *index, uint32_t hash, size_t passed)
{
    return &index->buckets[(hash + passed) & index->mask];
}

/* The index must have an empty slot. */
TABLE_INLINE void index_add(const struct index *index, struct hashed_entry *node)
{
    for (size_t passed = 0;; passed++) {
        struct bucket *bucket = bucket_for(index, node->hash, passed);
        const uint64_t empty = slots_in_use(bucket) ^ TAG_IN_USE * EACH_SLOT;
        if (empty != 0) {
            bucket->slots[first_of(empty)] = node;
            bucket->tags |= tag_of(node->hash) << 8 * first_of(empty);
            return;
        }
        if (overflows_of(bucket) < MOST_OVERFLOWS)
            bucket->tags += ONE_OVERFLOW;
    }
}

static void index_remove(const struct index *index, const struct hashed_entry *node)
{
    for (size_t passed = 0;; passed++) {
        struct bucket *bucket = bucket_for(index, node->hash, passed);
        for (uint64_t left = slots_tagged(bucket, node->hash); left != 0; left &= left - 1) {
            if (bucket->slots[first_of(left)] == node) {
                bucket->tags &= ~(UINT64_C(0xff) << 8 * first_of(left));
                return;
            }
        }
        if (overflows_of(bucket) < MOST_OVERFLOWS)
            bucket->tags -= ONE_OVERFLOW;
    }
}

/* Small indexes stay in the CPU's cache, and aligning them would double their chunks. */
static bool resize_index(struct table *table, size_t buckets)
{
    const size_t bytes = buckets * sizeof(struct bucket);
    const size_t alignment = bytes > LARGEST_CHUNK ? CACHE_LINE : 1;
    char *memory = arena_allocate(table->arena, bytes + alignment - 1);
    if (memory == NULL)
        return false;
    const struct index old = table->index;
    table->index = (struct index){.buckets = (void *)(memory + -(uintptr_t)memory % alignment),
                                  .mask = buckets - 1,
                                  .memory = memory};
    for (size_t i = 0; i < buckets; i++)
        table->index.buckets[i].tags = 0;
    if (old.memory == NULL)
        return true;
    for (size_t i = 0; i <= old.mask; i++)
        for (uint64_t left = slots_in_use(&old.buckets[i]); left != 0; left &= left - 1)
            index_add(&table->index, old.buckets[i].slots[first_of(left)]);
    arena_free(table->arena, old.memory);
    return true;
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    for (size_t passed = 0; passed <= table->index.mask; passed++) {
        const struct bucket *bucket = bucket_for(&table->index, hash, passed);
        for (uint64_t left = slots_tagged(bucket, hash); left != 0; left &= left - 1) {
            struct hashed_entry *node = bucket->slots[first_of(left)];
            if (previous == NULL && node->hash == hash)
                return &node->entry;
            if (&node->entry == previous)
                previous = NULL;
        }
        if (overflows_of(bucket) == 0)
            break;
    }
    return NULL;
}

/* Searching */

/* For a shape that has only integers. */
TABLE_INLINE table_entry **recent_for(const struct table *table, const table_key *key,
                                      enum key_shape shape)
{
    return &table->recent[shaped_key_digest(key, shape) % RECENT_ENTRIES];
}

/* The place comes from the key that was asked for. The entry's own may take long to arrive. */
TABLE_INLINE table_entry *remember(struct table *table, const table_key *key, table_entry *entry,
                                   enum key_shape shape)
{
    if (has_only_integers(shape))
        *recent_for(table, key, shape) = entry;
    return entry;
}

__attribute__((noinline)) static table_entry *find_among_all(struct table *table,
                                                             const table_key *key, uint32_t hash)
{
    table_entry *entry = NULL;
    while ((entry = table_next_with_hash(table, hash, entry)) != NULL)
        if (table_key_matches(table->context, entry, key))
            return remember(table, key, entry, table->shape);
    return NULL;
}

/* Nearly every search ends at the first entry that has its tag, or else at its first bucket. */
TABLE_INLINE table_entry *find_in_index(struct table *table, const table_key *key,
                                        enum key_shape shape, uint32_t *hash_if_absent)
{
    const uint32_t hash = shaped_key_hash(table->context, key, shape);
    const struct bucket *bucket = bucket_for(&table->index, hash, 0);
    const uint64_t tagged = slots_tagged(bucket, hash);
    if (TABLE_LIKELY(tagged != 0)) {
        table_entry *entry = &bucket->slots[first_of(tagged)]->entry;
        if (TABLE_LIKELY(shaped_key_matches(table->context, entry, key, shape)))
            return remember(table, key, entry, shape);
    }
    *hash_if_absent = hash;
    return tagged == 0 && overflows_of(bucket) == 0 ? NULL : find_among_all(table, key, hash);
}

TABLE_INLINE table_entry *find_recent(const struct table *table, const table_key *key,
                                      enum key_shape shape)
{
    table_entry *entry = has_only_integers(shape) ? *recent_for(table, key, shape) : NULL;
    return TABLE_LIKELY(entry != NULL && shaped_key_matches(table->context, entry, key, shape))
               ? entry
               : NULL;
}

/* The index is searched out of line, so that a recent entry is found without saving registers. */
#define DEFINE_SEARCH(shape)                                                                       \
    __attribute__((noinline)) static table_entry *index_search_##shape(                            \
        struct table *table, const table_key *key, uint32_t *hash)                                 \
    {                                                                                              \
        return find_in_index(table, key, shape, hash);                                             \
    }                                                                                              \
    static inline table_entry *search_##shape(struct table *table, const table_key *key,           \
                                              uint32_t *hash)                                      \
    {                                                                                              \
        table_entry *entry = find_recent(table, key, shape);                                       \
        return TABLE_LIKELY(entry != NULL) ? entry : index_search_##shape(table, key, hash);       \
    }
EACH_SHAPE(DEFINE_SEARCH)

static search_function *search_for(enum key_shape wanted)
{
#define CHOOSE_SEARCH(shape)                                                                       \
    if (wanted == (shape))                                                                         \
        return has_only_integers(shape) ? search_##shape : index_search_##shape;
    EACH_SHAPE(CHOOSE_SEARCH)
    return NULL;
}

/* A server's caller would name the search for its cache. Here it takes a branch, or one jump. */
table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    if (TABLE_LIKELY(table->shape == USUAL_SHAPE))
        return search_USUAL_SHAPE(table, key, hash_if_absent);
    return table->search(table, key, hash_if_absent);
}

/* Changing */

struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint)
{
    struct table *table = arena_allocate(arena, sizeof *table);
    if (table == NULL)
        return NULL;
    const enum key_shape shape = key_shape_of(context);
    *table = (struct table){
        .shape = shape, .search = search_for(shape), .context = context, .arena = arena};
    if (has_only_integers(shape)) {
        table->recent = arena_allocate(arena, RECENT_ENTRIES * sizeof(table_entry *));
        if (table->recent == NULL)
            return NULL;
        memset(table->recent, 0, RECENT_ENTRIES * sizeof(table_entry *));
    }
    return resize_index(table, next_power_of_two(size_hint / HINTS_PER_BUCKET)) ? table : NULL;
}

table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    uint32_t hash = 0;
    table_entry *entry = table_find(table, key, &hash);
    *found = entry != NULL;
    return *found ? entry : table_add(table, key, hash, 0);
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    const size_t buckets = table->index.mask + 1;
    if (table->count == buckets * BUCKET_LOAD && !resize_index(table, 2 * buckets))
        return NULL;
    struct hashed_entry *node = arena_allocate(table->arena, sizeof *node + extra);
    if (node == NULL)
        return NULL;
    node->hash = hash;
    node->entry = (table_entry){.key = *key};
    index_add(&table->index, node);
    table->count++;
    return &node->entry;
}

void table_remove(struct table *table, table_entry *entry)
{
    struct hashed_entry *node = CONTAINER_OF(entry, struct hashed_entry, entry);
    index_remove(&table->index, node);
    if (has_only_integers(table->shape))
        *recent_for(table, &entry->key, table->shape) = NULL;
    table->count--;
    arena_free(table->arena, node);
}

/* The cursor has a bucket, and how many of its slots have been seen. */
table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    const struct bucket *buckets = table->index.buckets;
    for (; cursor->position <= table->index.mask; cursor->position++, cursor->remaining = 0) {
        const uint64_t unseen = UINT64_MAX << 8 * cursor->remaining;
        const uint64_t left = slots_in_use(&buckets[cursor->position]) & unseen;
        if (left != 0) {
            cursor->remaining = first_of(left) + 1;
            return &buckets[cursor->position].slots[first_of(left)]->entry;
        }
    }
    return NULL;
}

/* An entry's chain is the buckets that it passed: those of one bucket are compared at once. */
void table_measure(struct table *table, struct table_shape *shape)
{
    const struct index *index = &table->index;
    shape->size += (index->mask + 1) * BUCKET_SLOTS;
    for (size_t i = 0; i <= index->mask; i++) {
        for (uint64_t left = slots_in_use(&index->buckets[i]); left != 0; left &= left - 1) {
            const size_t passed = (i - index->buckets[i].slots[first_of(left)]->hash) & index->mask;
            table_shape_add(shape, passed, passed > 0);
        }
    }
}
