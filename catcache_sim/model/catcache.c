/*
 * Models PostgreSQL 18's catcache.c: positive entries that hold a copy of their row, negative
 * entries, reference counts and dead entries, lists, and invalidation by hash. Only an eviction
 * part, which no server has, makes it drop anything else. The table under it is chosen at link
 * time. Above each function is the one that it stands for.
 *
 * Left out: the catalog scan behind a miss, which in a server costs far more than all of this;
 * resource owners; loads that an invalidation restarts; and the queue between backends.
 */
#include "model/catcache.h"

#include "model/stored_name.h"

#include <string.h>

enum {
    ENTRY_HEADER = CACHE_ENTRY_HEADER + EVICTION_LINK_BYTES,
    LIST_HEADER = CACHE_LIST_HEADER + EVICTION_LINK_BYTES,
    FIRST_LIST_BUCKETS = 16,
    OIDVECTOR_HEADER = 24 /* six words: length, dimensions, offset, type, count, lower bound */
};

_Static_assert(sizeof(struct cache_list) <= LIST_HEADER, "a list outgrew the server's");
_Static_assert(sizeof(void *) != 8 ||
                   sizeof(struct chain_node) + sizeof(cache_entry) == ENTRY_HEADER,
               "an entry's header must be as large as the server's");

struct catcaches *catcaches_create(void)
{
    struct arena *arena = arena_create();
    struct catcaches *caches = arena_allocate(arena, sizeof *caches);
    *caches = (struct catcaches){.arena = arena};
    links_init(&caches->queue, 1);
    return caches;
}

void catcaches_destroy(struct catcaches *caches)
{
    arena_destroy(caches->arena);
}

/* InitCatCache and CatalogCacheInitializeCache */
struct catcache *catcache_get(struct catcaches *caches, enum syscache_id id)
{
    if (caches->by_id[id] == NULL) {
        struct catcache *cache = arena_allocate(caches->arena, sizeof *cache);
        *cache = (struct catcache){.arena = caches->arena, .all = caches, .id = id};
        cache->has_names = syscaches[id].name_columns > 0;
        catalog_key_context(&cache->keys, &syscaches[id]);
        cache->entries = table_create(caches->arena, &cache->keys, syscaches[id].initial_buckets);
        caches->by_id[id] = cache;
    }
    return caches->by_id[id];
}

/* The bytes are those of the server's own table, so that every table evicts alike. */
static void admit(struct catcache *cache, struct resident *resident, size_t bytes, bool is_list)
{
    if (!CACHE_IS_BOUNDED)
        return;
    *resident = (struct resident){.bytes = (uint32_t)bytes, .is_list = is_list};
    link_push_front(&cache->all->queue, resident->link);
    cache->all->resident_bytes += bytes;
}

static void note_use(struct catcache *cache, struct resident *resident)
{
    if (CACHE_IS_BOUNDED)
        eviction_note_use(&cache->all->queue, resident);
}

static void dismiss(struct catcache *cache, struct resident *resident)
{
    if (!CACHE_IS_BOUNDED)
        return;
    link_remove(resident->link);
    cache->all->resident_bytes -= resident->bytes;
}

static size_t bytes_used(const struct catcache *cache)
{
    return CACHE_IS_BOUNDED ? arena_used_bytes(cache->arena) : 0;
}

static void evict(struct catcaches *caches);

/* CatCacheCopyKeys. Negative entries and lists have no row for their keys to point into. */
static table_key copy_keys(struct catcache *cache, table_key key, uint32_t count)
{
    const uint32_t name_at = cache->keys.name_at;
    const uint32_t bytes_at = cache->keys.bytes_at;
    if (name_at < count) {
        const char *text = key.values[name_at].text;
        const size_t length = NAMES_VARY_IN_LENGTH ? strlen(text) : 0;
        key.values[name_at].text =
            store_name(arena_allocate(cache->arena, names_width(1, length)), text, length);
    }
    if (bytes_at < count) {
        const struct key_bytes *bytes = key.values[bytes_at].bytes;
        struct key_bytes *copy = arena_allocate(cache->arena, OIDVECTOR_HEADER + bytes->length);
        memcpy(copy, bytes, sizeof *bytes + (bytes->length > 4 ? bytes->length : 4));
        key.values[bytes_at].bytes = copy;
    }
    return key;
}

/* CatCacheFreeKeys */
static void free_keys(struct catcache *cache, const table_key *key, uint32_t count)
{
    if (cache->keys.name_at < count)
        arena_free(cache->arena, (void *)(key->values[cache->keys.name_at].text - NAME_HEADER));
    if (cache->keys.bytes_at < count)
        arena_free(cache->arena, (void *)key->values[cache->keys.bytes_at].bytes);
}

static const void *same_place_in(const char *copy, const struct catalog_row *row, const void *place)
{
    return copy + ((const char *)place - row->bytes);
}

/* CatalogCacheCreateEntry, with a tuple */
static cache_entry *load_row(struct catcache *cache, const struct catalog_row *row, uint32_t hash)
{
    const size_t extra = table_can_extend_entries ? CACHE_ROW_PADDING + row->length : 0;
    cache_entry *entry = table_add(cache->entries, &row->key, hash, extra);
    char *copy = extra > 0 ? (char *)(entry + 1) : arena_allocate(cache->arena, row->length);
    entry->row.bytes = memcpy(copy, row->bytes, row->length);
    entry->row.length = row->length;
    entry->row.id = row->id;
    entry->cache = cache;
    admit(cache, &entry->resident, chunk_size(ENTRY_HEADER + CACHE_ROW_PADDING + row->length),
          false);

    datum *values = entry->key.values;
    const uint32_t name_at = cache->keys.name_at;
    const uint32_t bytes_at = cache->keys.bytes_at;
    if (name_at < MAX_KEYS)
        values[name_at].name = same_place_in(copy, row, values[name_at].name);
    if (bytes_at < MAX_KEYS)
        values[bytes_at].bytes = same_place_in(copy, row, values[bytes_at].bytes);
    return entry;
}

/* SearchCatCacheMiss */
__attribute__((noinline)) static cache_entry *search_miss(struct catcache *cache,
                                                          const table_key *key,
                                                          const struct catalog_row *stored,
                                                          uint32_t hash)
{
    cache->loads++;
    if (stored != NULL) {
        cache_entry *entry = load_row(cache, stored, hash);
        entry->references = 1;
        evict(cache->all);
        return entry;
    }
    const size_t bytes_before = bytes_used(cache);
    const table_key owned = copy_keys(cache, *key, cache->keys.count);
    const size_t key_bytes = bytes_used(cache) - bytes_before;
    cache_entry *entry = table_add(cache->entries, &owned, hash, 0);
    entry->negative = true;
    entry->cache = cache;
    admit(cache, &entry->resident, chunk_size(ENTRY_HEADER) + key_bytes, false);
    evict(cache->all);
    return NULL;
}

/* SearchCatCacheInternal */
cache_entry *catcache_search(struct catcache *cache, const table_key *key,
                             const struct catalog_row *stored)
{
    uint32_t hash;
    cache_entry *entry = table_find(cache->entries, key, &hash);
    if (entry == NULL)
        return search_miss(cache, key, stored, hash);
    note_use(cache, &entry->resident);
    if (entry->negative)
        return NULL;
    entry->references++;
    return entry;
}

/* CatCacheRemoveCTup, for an entry that is in no list */
static void free_entry(cache_entry *entry)
{
    dismiss(entry->cache, &entry->resident);
    const cache_entry gone = *entry;
    table_remove(gone.cache->entries, entry);
    if (gone.negative)
        free_keys(gone.cache, &gone.key, gone.cache->keys.count);
    else if (!table_can_extend_entries)
        arena_free(gone.cache->arena, gone.row.bytes);
}

/* CatCacheRemoveCList */
static void free_list(struct cache_list *list)
{
    for (uint32_t i = 0; i < list->member_count; i++) {
        cache_entry *member = list->members[i];
        member->list = NULL;
        if (member->dead && member->references == 0)
            free_entry(member);
    }
    dismiss(list->cache, &list->resident);
    chains_remove(&list->cache->lists, &list->chain);
    free_keys(list->cache, &list->key, list->key_count);
    arena_free(list->cache->arena, list);
}

static bool is_in_use(const cache_entry *entry)
{
    return entry->references > 0 || (entry->list != NULL && entry->list->references > 0);
}

/* CatCacheRemoveCTup, unless the entry or its list is in use. Returns whether it was freed. */
static bool drop_entry(cache_entry *entry)
{
    entry->dead = true;
    if (is_in_use(entry))
        return false;
    if (entry->list != NULL)
        free_list(entry->list);
    else
        free_entry(entry);
    return true;
}

/* Down to the limit. It stops at what is in use, which a workload soon releases. */
static void evict(struct catcaches *caches)
{
    while (CACHE_IS_BOUNDED && caches->limit > 0 && caches->resident_bytes > caches->limit) {
        struct resident *victim = eviction_choose(&caches->queue);
        struct cache_list *list = CONTAINER_OF(victim, struct cache_list, resident);
        cache_entry *entry = CONTAINER_OF(victim, cache_entry, resident);
        if (victim->is_list ? list->references > 0 : is_in_use(entry))
            return;
        if (victim->is_list)
            free_list(list);
        else
            drop_entry(entry);
    }
}

/* ReleaseCatCache */
void catcache_release(cache_entry *entry)
{
    entry->references--;
    if (entry->dead && entry->references == 0)
        drop_entry(entry);
}

/* An entry belongs to at most one list, so a row that a second list wants is stored again. */
static cache_entry *find_free_member(struct catcache *cache, uint32_t id, uint32_t hash)
{
    cache_entry *entry = NULL;
    while ((entry = table_next_with_hash(cache->entries, hash, entry)) != NULL)
        if (!entry->dead && !entry->negative && entry->row.id == id && entry->list == NULL)
            break;
    return entry;
}

static struct cache_list *find_list(struct catcache *cache, const table_key *key,
                                    uint32_t key_count, uint32_t hash)
{
    struct chain_node *node = NULL;
    while ((node = chains_next_with_hash(&cache->lists, hash, node)) != NULL) {
        struct cache_list *list = CONTAINER_OF(node, struct cache_list, chain);
        if (!list->dead && list->key_count == key_count &&
            leading_keys_equal(&cache->keys, &list->key, key, key_count))
            return list;
    }
    return NULL;
}

/* SearchCatCacheList */
struct cache_list *catcache_search_list(struct catcache *cache, const table_key *key,
                                        uint32_t key_count, const struct catalog_row *stored,
                                        uint32_t stored_count, bool *was_cached)
{
    struct chains *lists = &cache->lists;
    if (lists->size == 0)
        chains_resize(lists, cache->arena, FIRST_LIST_BUCKETS);
    else if (chains_are_crowded(lists))
        chains_resize(lists, cache->arena, 2 * lists->size); /* RehashCatCacheLists */

    const uint32_t hash = leading_keys_hash(&cache->keys, key, key_count);
    struct cache_list *list = find_list(cache, key, key_count, hash);
    if (list != NULL) {
        link_move_to_front(chain_for(lists, hash), &list->chain.link);
        for (uint32_t i = 0; i < list->member_count; i++)
            note_use(cache, &list->members[i]->resident);
        note_use(cache, &list->resident);
        list->references++;
        return list;
    }

    cache->list_loads++;
    const size_t bytes_before = bytes_used(cache);
    list = arena_allocate(cache->arena, LIST_HEADER + stored_count * sizeof(cache_entry *));
    *list = (struct cache_list){.key = copy_keys(cache, *key, key_count),
                                .cache = cache,
                                .references = 1,
                                .key_count = (uint8_t)key_count,
                                .member_count = stored_count};
    const size_t bytes = bytes_used(cache) - bytes_before;
    for (uint32_t i = 0; i < stored_count; i++) {
        const uint32_t member_hash = table_key_hash(&cache->keys, &stored[i].key);
        cache_entry *member = find_free_member(cache, stored[i].id, member_hash);
        if (was_cached != NULL)
            was_cached[i] = member != NULL;
        if (member == NULL)
            member = load_row(cache, &stored[i], member_hash);
        else
            note_use(cache, &member->resident);
        member->list = list;
        list->members[i] = member;
    }
    chains_add(lists, &list->chain, hash);
    admit(cache, &list->resident, bytes, true);
    evict(cache->all);
    return list;
}

/* ReleaseCatCacheList */
void catcache_release_list(struct cache_list *list)
{
    list->references--;
    if (list->dead && list->references == 0)
        free_list(list);
}

void catcache_drop_list(struct cache_list *list)
{
    list->dead = true;
    if (list->references == 0)
        free_list(list);
}

/* No hash tells which lists a changed row belongs in, so they all go. */
static void drop_lists(struct catcache *cache)
{
    size_t bucket = 0;
    void *upcoming = NULL;
    for (struct chain_node *node; (node = chains_next(&cache->lists, &bucket, &upcoming));)
        catcache_drop_list(CONTAINER_OF(node, struct cache_list, chain));
}

/* CatCacheInvalidate */
size_t catcache_invalidate(struct catcache *cache, uint32_t hash)
{
    drop_lists(cache);
    return catcache_drop_entries(cache, hash);
}

size_t catcache_drop_entries(struct catcache *cache, uint32_t hash)
{
    size_t dropped = 0;
    cache_entry *kept = NULL; /* the last that was in use, and so is still in the table */
    for (cache_entry *entry; (entry = table_next_with_hash(cache->entries, hash, kept)) != NULL;) {
        dropped += !entry->dead;
        if (!drop_entry(entry))
            kept = entry;
    }
    return dropped;
}

/* ResetCatalogCache */
size_t catcache_reset(struct catcache *cache)
{
    drop_lists(cache);
    size_t dropped = 0;
    struct table_cursor cursor = {0};
    for (cache_entry *entry; (entry = table_next(cache->entries, &cursor)) != NULL;) {
        dropped += !entry->dead;
        drop_entry(entry);
    }
    return dropped;
}
