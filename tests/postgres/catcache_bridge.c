#include "catcache_bridge.h"

#include "layout/rows.h"
#include "support/timing.h"
#include "worker/workloads/tuples.h"

uint32_t model_hash(const char *cache, const uint32_t integers[4], const char *name,
                    const void *bytes, size_t length)
{
    table_context context;
    catalog_key_context(&context, &syscaches[syscache_named(cache)]);
    struct bump_context memory = {0};
    table_key key;
    for (uint32_t i = 0; i < MAX_KEYS; i++)
        key.values[i] = i == context.name_at    ? name_key(&memory, name)
                        : i == context.bytes_at ? bytes_key(&memory, bytes, length)
                                                : integer_key(integers[i]);
    const uint32_t hash = table_key_hash(&context, &key);
    bump_free(&memory);
    return hash;
}

static table_key key_of(const struct column *column)
{
    return (table_key){{integer_key(column->relation), {.name = (const pgname *)column->name}}};
}

double model_seconds(const struct column *columns, size_t count, const uint32_t *order,
                     size_t visits)
{
    struct catcaches *caches = catcaches_create();
    struct catcache *cache = catcache_get(caches, ATTNAME);
    struct bump_context memory = {0};
    for (uint32_t i = 0; i < count; i++) {
        const struct catalog_row row =
            make_row(&memory, cache, key_of(&columns[i]),
                     row_length(PG_ATTRIBUTE_ROW, PGNAME_DATALEN), i + 1);
        fetch_id(cache, &row.key, &row);
    }
    const double start = monotonic_seconds();
    for (size_t i = 0; i < visits; i++) {
        const table_key key = key_of(&columns[order[i]]);
        catcache_release(catcache_search(cache, &key, NULL));
    }
    const double seconds = monotonic_seconds() - start;
    bump_free(&memory);
    catcaches_destroy(caches);
    return seconds;
}
