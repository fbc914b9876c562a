/* Keys and rows for the catcache's workloads, and a view of the caches that they fill. */
#ifndef WORKER_WORKLOADS_TUPLES_H
#define WORKER_WORKLOADS_TUPLES_H

#include "layout/rows.h"
#include "model/catcache.h"
#include "model/stored_name.h"
#include "worker/workloads/bump.h"
#include "worker/workloads/engine.h"

#include <string.h>

enum {
    CATALOG_SCHEMA = 11,  /* PG_CATALOG_NAMESPACE */
    PUBLIC_SCHEMA = 2200, /* PG_PUBLIC_NAMESPACE */
};

static inline datum integer_key(uint32_t value)
{
    return (datum){.integer = value};
}

/* Cut to fit, and packed like the parser's strings: search keys take the same room at any size. */
datum name_key(struct bump_context *memory, const char *text);
datum bytes_key(struct bump_context *memory, const void *bytes, size_t length);

/* Of a row that has this name. */
static inline size_t row_length_with(size_t without_name, datum name)
{
    return without_name + names_width(1, strlen(name.text));
}

/* Lays a row out with its keys near the front. */
struct catalog_row make_row(struct bump_context *memory, const struct catcache *cache,
                            table_key key, size_t length, uint32_t id);

/* Names a generated table, in one of several styles and lengths, or one of its columns. */
datum table_name_key(struct bump_context *memory, uint32_t table);
const char *column_name(uint32_t column);

/*
 * Behind a name of variable length, a caller must work out where its column is. That step is
 * charged here, and the id stands for the column. At a fixed offset there is no such step.
 */
static inline uint32_t id_in(const struct catcache *cache, const cache_entry *entry)
{
    if (!NAMES_VARY_IN_LENGTH || !cache->has_names)
        return entry->row.id;
    uint32_t id;
    memcpy(&id, behind_name(entry->row.bytes + ROW_NAME_OFFSET), sizeof id);
    return id;
}

/* Searches and releases. What a caller reads of the row is its own cost. 0 if there is no row. */
static inline uint32_t fetch_id(struct catcache *cache, const table_key *key,
                                const struct catalog_row *stored)
{
    cache_entry *entry = catcache_search(cache, key, stored);
    if (entry == NULL)
        return 0;
    const uint32_t id = id_in(cache, entry);
    catcache_release(entry);
    return id;
}

uint64_t count_loads(const struct catcaches *caches);
void describe_caches(const struct catcaches *caches, struct workload_facts *facts);

#endif
