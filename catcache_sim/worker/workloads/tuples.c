#include "worker/workloads/tuples.h"

#include "support/fail.h"

datum name_key(struct bump_context *memory, const char *text)
{
    const size_t length = pgname_clip(text, strlen(text), PGNAME_DATALEN - 1, PGNAME_UTF8);
    return (datum){.name = memcpy(bump_allocate(memory, length + 1), text, length)};
}

static size_t key_bytes_size(size_t length)
{
    return sizeof(struct key_bytes) + (length > 0 ? round_up(length, 4) : 4);
}

datum bytes_key(struct bump_context *memory, const void *bytes, size_t length)
{
    struct key_bytes *key = (void *)bump_allocate(memory, key_bytes_size(length));
    key->length = (uint32_t)length;
    memcpy(key->words, bytes, length);
    return (datum){.bytes = key};
}

struct catalog_row make_row(struct bump_context *memory, const struct catcache *cache,
                            table_key key, size_t length, uint32_t id)
{
    const uint32_t name_at = cache->keys.name_at;
    const uint32_t bytes_at = cache->keys.bytes_at;
    const char *name = name_at < MAX_KEYS ? key.values[name_at].text : "";
    const bool has_id_column = NAMES_VARY_IN_LENGTH && cache->has_names;
    size_t name_size = name_at < MAX_KEYS || has_id_column ? names_width(1, strlen(name)) : 0;
    name_size += has_id_column ? sizeof id : 0;
    const size_t bytes_size =
        bytes_at < MAX_KEYS ? key_bytes_size(key.values[bytes_at].bytes->length) : 0;
    const size_t least = ROW_NAME_OFFSET + name_size + bytes_size;
    if (length < least)
        length = least;

    char *row = bump_allocate(memory, length);
    char *keys = row + ROW_NAME_OFFSET;
    if (name_at < MAX_KEYS)
        key.values[name_at].text = store_name(keys, name, strlen(name));
    if (has_id_column)
        memcpy(keys + name_size - sizeof id, &id, sizeof id);
    if (bytes_at < MAX_KEYS)
        key.values[bytes_at].bytes =
            memcpy(keys + name_size, key.values[bytes_at].bytes, bytes_size);
    return (struct catalog_row){key, row, (uint32_t)length, id};
}

/* The number comes early, so that the names stay distinct at every size. */
datum table_name_key(struct bump_context *memory, uint32_t table)
{
    static const char *const subjects[] = {
        "users",          "orders", "invoice_lines",      "audit_log",
        "session_tokens", "stock",  "payment_allocations"};
    char text[64];
    snprintf(text, sizeof text, "t%u_%s", table, subjects[table % LENGTH_OF(subjects)]);
    return name_key(memory, text);
}

const char *column_name(uint32_t column)
{
    static const char *const names[] = {"id",     "tenant_id",  "name",       "status",
                                        "amount", "created_at", "updated_at", "description"};
    return names[column % LENGTH_OF(names)];
}

uint64_t count_loads(const struct catcaches *caches)
{
    uint64_t loads = 0;
    for (size_t id = 0; id < SYSCACHE_COUNT; id++)
        if (caches->by_id[id] != NULL)
            loads += caches->by_id[id]->loads + caches->by_id[id]->list_loads;
    return loads;
}

void describe_caches(const struct catcaches *caches, struct workload_facts *facts)
{
    facts->loads = count_loads(caches);
    facts->cache_bytes = arena_used_bytes(caches->arena);
    for (size_t id = 0; id < SYSCACHE_COUNT; id++)
        if (caches->by_id[id] != NULL)
            table_measure(caches->by_id[id]->entries, &facts->shape);
}
