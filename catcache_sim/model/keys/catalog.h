/* Keys of a catalog cache: one to four typed values, hashed and compared through pointers. */
#ifndef MODEL_KEYS_CATALOG_H
#define MODEL_KEYS_CATALOG_H

#include "input/syscaches.h"
#include "model/integer_hash.h"
#include "model/keys/datum.h"

#define TABLE_SYMBOL(name) catalog_table_##name

typedef struct {
    datum values[MAX_KEYS];
} table_key;

/* With the chained table's links and hash, this is as large as the server's entry header. */
typedef struct {
    table_key key;
    uint32_t references;
    bool dead, negative;
    struct {
        uint32_t length;
        uint32_t id;
        char *bytes;
        uint64_t unused;
    } row;
    struct cache_list *list;
    struct catcache *cache;
} table_entry;

typedef struct {
    uint32_t count;
    uint32_t name_at, bytes_at; /* which key is a name, an oidvector or text; or MAX_KEYS */
    uint32_t (*hash[MAX_KEYS])(datum);
    bool (*equal[MAX_KEYS])(datum, datum);
} table_context;

void catalog_key_context(table_context *context, const struct syscache *description);

static inline uint32_t leading_keys_hash(const table_context *context, const table_key *key,
                                         uint32_t count)
{
    uint32_t hash = context->hash[0](key->values[0]);
    for (uint32_t i = 1; i < count; i++)
        hash ^= rotate_left(context->hash[i](key->values[i]), 8 * i);
    return hash;
}

static inline bool leading_keys_equal(const table_context *context, const table_key *stored,
                                      const table_key *wanted, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!context->equal[i](stored->values[i], wanted->values[i]))
            return false;
    return true;
}

static inline uint32_t table_key_hash(const table_context *context, const table_key *key)
{
    return leading_keys_hash(context, key, context->count);
}

static inline bool table_key_matches(const table_context *context, const table_entry *entry,
                                     const table_key *key)
{
    return !entry->dead && leading_keys_equal(context, &entry->key, key, context->count);
}

/* For a table that is keyed by a name and a scope. */
#define TABLE_KEY_MAY_HAVE_NAME

static inline const pgname *table_key_name(const table_context *context, const table_key *key)
{
    return context->name_at < MAX_KEYS ? key->values[context->name_at].name : NULL;
}

/* Beside a name, the scope is the one other key itself, or else a digest of the others. */
static inline uint32_t table_key_scope(const table_context *context, const table_key *key)
{
    if (context->count <= 2)
        return context->count == 1 ? 0 : (uint32_t)key->values[context->name_at ^ 1].integer;
    uint32_t scope = 0;
    for (uint32_t i = 0; i < context->count; i++) {
        const datum value = key->values[i];
        if (i == context->bytes_at)
            scope = scope * 0x9e3779b1 + (value.bytes->length << 24) + value.bytes->words[0];
        else if (i != context->name_at)
            scope = scope * 0x9e3779b1 + (uint32_t)value.integer;
    }
    return scope;
}

static inline bool table_key_matches_within_scope(const table_context *context,
                                                  const table_entry *entry, const table_key *key)
{
    for (uint32_t i = 0; context->count > 2 && i < context->count; i++) {
        const datum stored = entry->key.values[i], wanted = key->values[i];
        if (i == context->bytes_at ? !context->equal[i](stored, wanted)
                                   : i != context->name_at && stored.integer != wanted.integer)
            return false;
    }
    return !entry->dead;
}

#endif
