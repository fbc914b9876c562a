/*
 * Models dynahash: linear hashing, which splits one bucket at a time. Buckets lie in segments
 * behind a directory, new elements go to the end of their chain, and elements are allocated in
 * batches and reused from a free list. Keys are hashed, compared and copied through pointers.
 *
 * The split test is chosen when compiling:
 *   DYNAHASH_DIVIDE         entries / buckets >= fill factor, as until PostgreSQL 13
 *   DYNAHASH_FILL_PERCENT   entries >= a threshold that is recomputed at each split
 *   neither                 entries > highest bucket, as today
 *
 * Left out: shared memory, partitions and their locks, freezing, and the tracking of open scans.
 */
#include "model/table.h"

#include "layout/chunk_size.h"
#include "model/links.h"

#include <string.h>

enum {
    SEGMENT_BUCKETS = 256,    /* DEF_SEGSIZE */
    DIRECTORY_SEGMENTS = 256, /* DEF_DIRSIZE */
    LEAST_BATCH = 32
};

struct element {
    struct element *next;
    uint32_t hash;
    _Alignas(8) table_entry entry;
};

struct segment {
    struct element *buckets[SEGMENT_BUCKETS];
};

struct table {
    struct segment **directory;
    uint32_t (*hash)(const table_context *, const table_key *);
#ifdef TABLE_KEY_IS_BINARY
    int (*compare)(const void *, const void *, size_t);
#else
    bool (*matches)(const table_context *, const table_entry *, const table_key *);
#endif
    void *(*copy)(void *, const void *, size_t);
    size_t key_size;
    uint32_t highest_bucket, low_mask, high_mask;
    int64_t count;
    int64_t fill_factor; /* always 1, but read at run time, or the division would be removed */
    int64_t split_threshold;
    size_t directory_size, segment_count;
    struct element *free_elements;
    const table_context *context;
    struct arena *arena;
};

const bool table_can_extend_entries = false;

static inline bool should_split(const struct table *table)
{
#if defined(DYNAHASH_DIVIDE)
    return table->count / ((int64_t)table->highest_bucket + 1) >= table->fill_factor;
#elif defined(DYNAHASH_FILL_PERCENT)
    return table->count >= table->split_threshold;
#else
    return table->count > (int64_t)table->highest_bucket;
#endif
}

#ifdef DYNAHASH_FILL_PERCENT
enum {
    FILL_PERCENT = DYNAHASH_FILL_PERCENT
};
#else
enum {
    FILL_PERCENT = 100
};
#endif

static void set_highest_bucket(struct table *table, uint32_t bucket)
{
    table->highest_bucket = bucket;
    table->split_threshold = ((int64_t)bucket + 1) * FILL_PERCENT / 100;
}

static inline struct element **bucket_numbered(const struct table *table, size_t number)
{
    return &table->directory[number / SEGMENT_BUCKETS]->buckets[number % SEGMENT_BUCKETS];
}

/* calc_bucket */
static inline struct element **bucket_for(const struct table *table, uint32_t hash)
{
    const uint32_t number = hash & table->high_mask;
    return bucket_numbered(table,
                           number > table->highest_bucket ? number & table->low_mask : number);
}

/* dir_realloc */
static bool resize_directory(struct table *table, size_t size)
{
    struct segment **directory = arena_allocate(table->arena, size * sizeof(struct segment *));
    if (directory == NULL)
        return false;
    if (table->directory != NULL) {
        memcpy(directory, table->directory, table->segment_count * sizeof(struct segment *));
        arena_free(table->arena, table->directory);
    }
    table->directory = directory;
    table->directory_size = size;
    return true;
}

/* seg_alloc */
static bool add_segment(struct table *table)
{
    if (table->segment_count == table->directory_size &&
        !resize_directory(table, 2 * table->directory_size))
        return false;
    struct segment *segment = arena_allocate(table->arena, sizeof *segment);
    if (segment == NULL)
        return false;
    memset(segment, 0, sizeof *segment);
    table->directory[table->segment_count++] = segment;
    return true;
}

/* choose_nelem_alloc: as many as fit the smallest power of two that holds 32. */
static size_t batch_count(void)
{
    return next_power_of_two(LEAST_BATCH * sizeof(struct element)) / sizeof(struct element);
}

/* element_alloc */
static bool add_free_elements(struct table *table, size_t count)
{
    struct element *elements = arena_allocate(table->arena, count * sizeof *elements);
    if (elements == NULL)
        return false;
    elements[0].next = table->free_elements;
    for (size_t i = 1; i < count; i++)
        elements[i].next = &elements[i - 1];
    table->free_elements = &elements[count - 1];
    return true;
}

/* hash_create and init_htab */
struct table *table_create(struct arena *arena, const table_context *context, size_t size_hint)
{
    struct table *table = arena_allocate(arena, sizeof *table);
    if (table == NULL)
        return NULL;
    const uint32_t buckets = (uint32_t)next_power_of_two(size_hint * 100 / FILL_PERCENT);
    *table = (struct table){.hash = table_key_hash,
                            .copy = memcpy,
                            .key_size = sizeof(table_key),
                            .low_mask = buckets - 1,
                            .high_mask = 2 * buckets - 1,
                            .fill_factor = 1,
                            .context = context,
                            .arena = arena};
#ifdef TABLE_KEY_IS_BINARY
    table->compare = memcmp;
#else
    table->matches = table_key_matches;
#endif
    set_highest_bucket(table, buckets - 1);

    const size_t segments = (buckets + SEGMENT_BUCKETS - 1) / SEGMENT_BUCKETS;
    if (!resize_directory(table, segments > DIRECTORY_SEGMENTS ? segments : DIRECTORY_SEGMENTS))
        return NULL;
    while (table->segment_count < segments)
        if (!add_segment(table))
            return NULL;
    if (size_hint > 0 && size_hint < batch_count() && !add_free_elements(table, size_hint))
        return NULL;
    return table;
}

/* expand_table. If memory is short the split is skipped, and the chains are merely longer. */
__attribute__((noinline)) static void split_bucket(struct table *table)
{
    const uint32_t added = table->highest_bucket + 1;
    if (added / SEGMENT_BUCKETS == table->segment_count && !add_segment(table))
        return;
    struct element **staying = bucket_numbered(table, added & table->low_mask);
    struct element **const new_bucket = bucket_numbered(table, added);
    struct element **moving = new_bucket;
    set_highest_bucket(table, added);
    if (added > table->high_mask) {
        table->low_mask = table->high_mask;
        table->high_mask |= added;
    }
    for (struct element *element = *staying; element != NULL; element = element->next) {
        if (bucket_for(table, element->hash) == new_bucket) {
            *moving = element;
            moving = &element->next;
        } else {
            *staying = element;
            staying = &element->next;
        }
    }
    *staying = NULL;
    *moving = NULL;
}

static inline bool holds_key(const struct table *table, const struct element *element,
                             const table_key *key)
{
#ifdef TABLE_KEY_IS_BINARY
    return table->compare(&element->entry.key, key, table->key_size) == 0;
#else
    return table->matches(table->context, &element->entry, key);
#endif
}

/* The link that leads to the key's element, or the NULL link that ends its chain. */
static inline struct element **search(const struct table *table, const table_key *key,
                                      uint32_t hash)
{
    struct element **link = bucket_for(table, hash);
    while (*link != NULL && !((*link)->hash == hash && holds_key(table, *link, key)))
        link = &(*link)->next;
    return link;
}

static table_entry *append(struct table *table, struct element **end, const table_key *key,
                           uint32_t hash)
{
    if (table->free_elements == NULL && !add_free_elements(table, batch_count()))
        return NULL;
    struct element *element = table->free_elements;
    table->free_elements = element->next;
    *element = (struct element){.hash = hash};
    table->copy(&element->entry.key, key, table->key_size);
    *end = element;
    table->count++;
    return &element->entry;
}

/* hash_search, with HASH_FIND */
table_entry *table_find(struct table *table, const table_key *key, uint32_t *hash_if_absent)
{
    *hash_if_absent = table->hash(table->context, key);
    struct element *element = *search(table, key, *hash_if_absent);
    return element != NULL ? &element->entry : NULL;
}

/* hash_search, with HASH_ENTER */
table_entry *table_enter(struct table *table, const table_key *key, bool *found)
{
    const uint32_t hash = table->hash(table->context, key);
    if (should_split(table))
        split_bucket(table);
    struct element **link = search(table, key, hash);
    *found = *link != NULL;
    return *found ? &(*link)->entry : append(table, link, key, hash);
}

table_entry *table_add(struct table *table, const table_key *key, uint32_t hash, size_t extra)
{
    (void)extra;
    if (should_split(table))
        split_bucket(table);
    struct element **link = bucket_for(table, hash);
    while (*link != NULL)
        link = &(*link)->next;
    return append(table, link, key, hash);
}

/* hash_search_with_hash_value, with HASH_REMOVE */
void table_remove(struct table *table, table_entry *entry)
{
    struct element *element = CONTAINER_OF(entry, struct element, entry);
    struct element **link = bucket_for(table, element->hash);
    while (*link != element)
        link = &(*link)->next;
    *link = element->next;
    element->next = table->free_elements;
    table->free_elements = element;
    table->count--;
}

table_entry *table_next_with_hash(struct table *table, uint32_t hash, table_entry *previous)
{
    struct element *element =
        previous ? CONTAINER_OF(previous, struct element, entry)->next : *bucket_for(table, hash);
    while (element != NULL && element->hash != hash)
        element = element->next;
    return element != NULL ? &element->entry : NULL;
}

/* hash_seq_search */
table_entry *table_next(struct table *table, struct table_cursor *cursor)
{
    struct element *element = cursor->next;
    size_t bucket = cursor->position;
    while (element == NULL) {
        if (bucket > table->highest_bucket)
            return NULL;
        element = *bucket_numbered(table, bucket++);
    }
    cursor->position = bucket;
    cursor->next = element->next;
    return &element->entry;
}

void table_measure(struct table *table, struct table_shape *shape)
{
    shape->size += (size_t)table->highest_bucket + 1;
    for (size_t i = 0; i <= table->highest_bucket; i++) {
        size_t ahead = 0;
        for (const struct element *at = *bucket_numbered(table, i); at; at = at->next, ahead++)
            table_shape_add(shape, ahead, ahead);
    }
}
