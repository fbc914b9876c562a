/* One backend's catalog caches. */
#ifndef MODEL_CATCACHE_H
#define MODEL_CATCACHE_H

#include "model/keys/catalog.h"

#include "model/chains.h"
#include "model/table.h"

typedef table_entry cache_entry; /* CatCTup */

/*
 * A row as the catalog holds it. Scanning the catalog is not modelled: with each search the caller
 * passes what a scan would find. Keys that are not integers point into `bytes`.
 */
struct catalog_row {
    table_key key;
    const char *bytes;
    uint32_t length;
    uint32_t id;
};

/* CatCList */
struct cache_list {
    struct chain_node chain;
    table_key key;
    struct catcache *cache;
    struct resident resident;
    uint32_t member_count;
    uint16_t references;
    uint8_t key_count;
    bool dead;
    cache_entry *members[];
};

/* CatCache */
struct catcache {
    struct table *entries;
    table_context keys;
    struct chains lists;
    struct arena *arena;
    struct catcaches *all;
    enum syscache_id id;
    bool has_names;             /* in its rows */
    uint64_t loads, list_loads; /* only misses are counted, so that a hit costs what it should */
};

struct catcaches {
    struct arena *arena;
    struct catcache *by_id[SYSCACHE_COUNT];
    struct link queue; /* see eviction.h */
    size_t resident_bytes;
    size_t limit; /* of those; 0 for none */
};

struct catcaches *catcaches_create(void);
void catcaches_destroy(struct catcaches *caches);

/* A cache is made at first use. */
struct catcache *catcache_get(struct catcaches *caches, enum syscache_id id);

/* NULL means that there is no such row. Anything else must be released. */
cache_entry *catcache_search(struct catcache *cache, const table_key *key,
                             const struct catalog_row *stored);
void catcache_release(cache_entry *entry);

/* If the list is loaded, `was_cached` (or NULL) tells which members were there already. */
struct cache_list *catcache_search_list(struct catcache *cache, const table_key *key,
                                        uint32_t key_count, const struct catalog_row *stored,
                                        uint32_t stored_count, bool *was_cached);
void catcache_release_list(struct cache_list *list);

/* Both return how many entries they dropped or marked dead. */
size_t catcache_invalidate(struct catcache *cache, uint32_t hash);
size_t catcache_reset(struct catcache *cache);

/* The two halves of an invalidation. The lists must go first. */
void catcache_drop_list(struct cache_list *list);
size_t catcache_drop_entries(struct catcache *cache, uint32_t hash);

#endif
