/* Filling the map. map_layout.h describes it, and the files of kernels/ search and delete. */
#include "sized/map_layout.h"

#include <stdlib.h>

enum {
    CACHE_LINE = 64,
    FIRST_CHUNKS = 4,
    SMALLEST_CHUNK = 512,
    LARGEST_CHUNK = MAP_ALIGNMENT << MAP_OFFSET_BITS,
    MOST_CHUNKS = (1 << (32 - MAP_OFFSET_BITS)) - 1,
};

static void *allocate_from_libc(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release_to_libc(void *memory, size_t size, void *context)
{
    (void)size;
    (void)context;
    free(memory);
}

static void *map_allocate(const pgname_map *map, size_t size)
{
    return map->options.allocate(size, map->options.context);
}

static void map_release(const pgname_map *map, void *memory, size_t size)
{
    if (memory != NULL)
        map->options.release(memory, size, map->options.context);
}

/* Entries */

static uint32_t reference_to(size_t chunk, size_t offset)
{
    return (uint32_t)(chunk << MAP_OFFSET_BITS | offset / MAP_ALIGNMENT);
}

static uint32_t reference_of(const pgname_map *map, size_t chunk, const char *value)
{
    return reference_to(chunk, (size_t)(value - map->chunks[chunk].memory));
}

static bool add_chunk(pgname_map *map, size_t entry_bytes)
{
    if (map->chunk_count == MOST_CHUNKS)
        return false;
    if (map->chunk_count == map->chunk_capacity) {
        const size_t capacity = 2 * map->chunk_capacity;
        struct map_chunk *chunks = map_allocate(map, capacity * sizeof *chunks);
        if (chunks == NULL)
            return false;
        memcpy(chunks, map->chunks, map->chunk_count * sizeof *chunks);
        map_release(map, map->chunks, map->chunk_capacity * sizeof *chunks);
        map->chunks = chunks;
        map->chunk_capacity = capacity;
    }

    size_t size = map->chunk_count == 0 ? SMALLEST_CHUNK : map->chunks[map->chunk_count - 1].size;
    if (map->chunk_count > 0 && size < LARGEST_CHUNK)
        size *= 2;
    while (size < entry_bytes + PGNAME_BLOCK)
        size *= 2;
    char *memory = map_allocate(map, size);
    if (memory == NULL)
        return false;
    memset(memory, 0, size); /* searches read past an entry's end */
    map->chunks[map->chunk_count++] = (struct map_chunk){memory, 0, (uint32_t)size};
    return true;
}

static bool last_chunk_has_room(const pgname_map *map, size_t entry_bytes)
{
    if (map->chunk_count == 0)
        return false;
    const struct map_chunk *last = &map->chunks[map->chunk_count - 1];
    return last->used + entry_bytes + PGNAME_BLOCK <= last->size;
}

/* Returns an entry whose value is zeroed. */
static uint32_t take_entry(pgname_map *map, size_t length)
{
    uint32_t *free_list = map_free_list(map, length);
    if (*free_list != MAP_NO_ENTRY) {
        const uint32_t reference = *free_list;
        char *value = map_value_at(map, reference);
        *free_list = map_entry_of(map, value)->hash;
        memset(value, 0, map->value_bytes);
        return reference;
    }

    const size_t bytes = map->value_bytes + map_key_bytes(length);
    if (!last_chunk_has_room(map, bytes) && !add_chunk(map, bytes))
        return MAP_NO_ENTRY;
    struct map_chunk *last = &map->chunks[map->chunk_count - 1];
    last->used += (uint32_t)bytes;
    return reference_to(map->chunk_count - 1, last->used - bytes);
}

/* Entries are walked in memory order, which neither growth nor deletion disturbs. */
PGNAME_INLINE char *next_value(const pgname_map *map, size_t *chunk, size_t *offset)
{
    for (; *chunk < map->chunk_count; ++*chunk, *offset = 0) {
        while (*offset < map->chunks[*chunk].used) {
            char *value = map->chunks[*chunk].memory + *offset;
            const uint16_t length = map_entry_of(map, value)->length;
            *offset += map->value_bytes + map_key_bytes(length & (MAP_FREE_BIT - 1));
            if ((length & MAP_FREE_BIT) == 0)
                return value;
        }
    }
    return NULL;
}

/* The index */

static size_t index_bytes(size_t groups)
{
    return groups * (sizeof(struct map_group) + MAP_GROUP_SLOTS * sizeof(uint32_t)) + CACHE_LINE;
}

/* MAP_GROUP_TAGS or more if the group is full. */
PGNAME_INLINE size_t first_empty_slot(const struct map_group *group)
{
    const uint64_t ones = 0x0101010101010101;
    const uint64_t tops = ones << 7;
    const uint64_t low = pgn_little_endian_word(group);
    const uint64_t high = pgn_little_endian_word(group->tags + 8);
    const size_t in_low = pgn_lowest_bit((low - ones) & ~low & tops) / 8;
    const size_t in_high = pgn_lowest_bit((high - ones) & ~high & tops) / 8;
    return in_low + (in_high & -(in_low / 8));
}

PGNAME_INLINE void index_add(const struct map_index *index, uint32_t hash, uint32_t reference)
{
    size_t at = hash & index->mask;
    for (size_t step = 1;; step++) {
        struct map_group *group = &index->groups[at];
        const size_t slot = first_empty_slot(group);
        if (slot < MAP_GROUP_TAGS) {
            group->tags[slot] = map_tag(hash);
            index->references[at * MAP_GROUP_SLOTS + slot] = reference;
            return;
        }
        if (group->overflow_count < UINT8_MAX)
            group->overflow_count++;
        group->overflow_filter |= map_filter_bit(hash);
        at = (at + step) & index->mask;
    }
}

static pgname_status rebuild_index(pgname_map *map, size_t groups)
{
    char *memory = map_allocate(map, index_bytes(groups));
    if (memory == NULL)
        return PGNAME_NO_MEMORY;
    struct map_index index = {.mask = groups - 1, .memory = memory};
    index.references = (void *)(memory + -(uintptr_t)memory % CACHE_LINE);
    index.groups = (void *)(index.references + groups * MAP_GROUP_SLOTS);
    memset(index.groups, 0, groups * sizeof *index.groups);

    size_t chunk = 0;
    size_t offset = 0;
    for (char *value; (value = next_value(map, &chunk, &offset)) != NULL;)
        index_add(&index, map_entry_of(map, value)->hash, reference_of(map, chunk, value));
    map_release(map, map->index.memory, index_bytes(map->index.mask + 1));
    map->index = index;
    return PGNAME_OK;
}

/* Public functions */

pgname_map *pgname_map_create(const pgname_map_options *options)
{
    static const pgname_map_options defaults;
    if (options == NULL)
        options = &defaults;
    if (options->value_size > PGNAME_MAP_MAX_VALUE_SIZE ||
        (options->allocate == NULL) != (options->release == NULL))
        return NULL;
    pgname_map_options complete = *options;
    if (complete.allocate == NULL) {
        complete.allocate = allocate_from_libc;
        complete.release = release_to_libc;
    }
    pgname_map *map = complete.allocate(sizeof *map, complete.context);
    if (map == NULL)
        return NULL;
    *map = (pgname_map){.value_bytes = map_aligned(complete.value_size), .options = complete};
    for (size_t lane = 0; lane < PGNAME_BLOCK / 8; lane++)
        map->lane_keys[lane] = pgn_aes_by_table(pgn_lane_salts[lane], complete.seed);
    memset(map->free_entries, 0xff, sizeof map->free_entries);
    map->chunk_capacity = FIRST_CHUNKS;
    map->chunks = map_allocate(map, FIRST_CHUNKS * sizeof *map->chunks);
    if (map->chunks != NULL && rebuild_index(map, 1) == PGNAME_OK)
        return map;
    pgname_map_destroy(map);
    return NULL;
}

void pgname_map_destroy(pgname_map *map)
{
    if (map == NULL)
        return;
    for (size_t i = 0; i < map->chunk_count; i++)
        map_release(map, map->chunks[i].memory, map->chunks[i].size);
    map_release(map, map->chunks, map->chunk_capacity * sizeof *map->chunks);
    map_release(map, map->index.memory, index_bytes(map->index.mask + 1));
    map_release(map, map, sizeof *map);
}

size_t pgname_map_count(const pgname_map *map)
{
    return map->count;
}

pgname_status pgname_map_reserve(pgname_map *map, size_t count)
{
    if (count > PGNAME_MAP_MAX_ENTRIES)
        return PGNAME_NO_MEMORY;
    size_t groups = map->index.mask + 1;
    if (count <= groups * MAP_GROUP_LOAD)
        return PGNAME_OK;
    while (count > groups * MAP_GROUP_LOAD)
        groups *= 2;
    return rebuild_index(map, groups);
}

void *pgname_map_insert(pgname_map *map, const pgname *name, uint32_t scope, bool *inserted)
{
    struct pgn_map_search search;
    char *value = PGN_CALLS->map_search(map, name, scope, &search);
    if (inserted != NULL)
        *inserted = false;
    if (value != NULL || pgname_map_reserve(map, map->count + 1) != PGNAME_OK)
        return value;
    const uint32_t reference = take_entry(map, search.length);
    if (reference == MAP_NO_ENTRY)
        return NULL;

    value = map_value_at(map, reference);
    struct map_entry *entry = map_entry_of(map, value);
    entry->hash = search.hash;
    entry->scope = scope;
    entry->length = (uint16_t)search.length;
    memcpy(entry->text, name->data, search.length);
    entry->text[search.length] = '\0';
    index_add(&map->index, search.hash, reference);
    map->count++;
    if (reference < atomic_load_explicit(&map->no_entry_before, memory_order_relaxed))
        atomic_store_explicit(&map->no_entry_before, reference, memory_order_relaxed);
    if (inserted != NULL)
        *inserted = true;
    return value;
}

void pgname_map_find_batch(const pgname_map *map, const pgname *const *names,
                           const uint32_t *scopes, size_t count, void **values)
{
    PGN_CALLS->map_find_batch(map, names, scopes, count, values);
}

/*
 * Remembers where the first entry was, or else emptying a map from the front would be quadratic.
 * Threads that iterate side by side all store the same answer.
 */
static char *first_value(const pgname_map *map, size_t *chunk, size_t *offset)
{
    _Atomic uint32_t *no_entry_before = &((pgname_map *)map)->no_entry_before;
    const uint32_t start = atomic_load_explicit(no_entry_before, memory_order_relaxed);
    *chunk = map_chunk_of(start);
    *offset = map_offset_of(start);
    char *value = next_value(map, chunk, offset);
    const uint32_t first = value != NULL ? reference_of(map, *chunk, value) : MAP_NO_ENTRY;
    if (first != start)
        atomic_store_explicit(no_entry_before, first, memory_order_relaxed);
    return value;
}

bool pgname_map_next(const pgname_map *map, pgname_map_iterator *iterator)
{
    const bool is_new = iterator->chunk == 0 && iterator->offset == 0;
    char *value = is_new ? first_value(map, &iterator->chunk, &iterator->offset)
                         : next_value(map, &iterator->chunk, &iterator->offset);
    if (value == NULL)
        return false;
    const struct map_entry *entry = map_entry_of(map, value);
    iterator->name = entry->text;
    iterator->length = entry->length;
    iterator->scope = entry->scope;
    iterator->value = value;
    return true;
}
