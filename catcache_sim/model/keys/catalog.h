/* Keys of a catalog cache: one to four typed values, hashed and compared through pointers. */
#ifndef MODEL_KEYS_CATALOG_H
#define MODEL_KEYS_CATALOG_H

#include "layout/syscaches.h"
#include "model/eviction.h"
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
    } row;
    struct resident resident;
    struct cache_list *list;
    struct catcache *cache;
} table_entry;

typedef struct {
    uint32_t count;
    uint32_t name_at, bytes_at;       /* which key is a name, an oidvector or text; or MAX_KEYS */
    uint32_t scope_weights[MAX_KEYS]; /* odd for an integer key, and 0 for any other */
    uint32_t (*hash[MAX_KEYS])(datum);
    bool (*equal[MAX_KEYS])(datum, datum);
} table_context;

void catalog_key_context(table_context *context, const struct syscache *description);

/* What that puts into a context, for a table that would rather not call through pointers. */
uint32_t integer_key_hash(datum key);
uint32_t bytes_key_hash(datum key);
bool bytes_key_equal(datum stored, datum wanted);

/* CatalogCacheComputeHashValue */
static inline uint32_t leading_keys_hash(const table_context *context, const table_key *key,
                                         uint32_t count)
{
    uint32_t hash = context->hash[0](key->values[0]);
#pragma GCC unroll 4
    for (uint32_t i = 1; i < MAX_KEYS && i < count; i++)
        hash ^= rotate_left(context->hash[i](key->values[i]), 8 * i);
    return hash;
}

/* CatalogCacheCompareTuple */
static inline bool leading_keys_equal(const table_context *context, const table_key *stored,
                                      const table_key *wanted, uint32_t count)
{
#pragma GCC unroll 4
    for (uint32_t i = 0; i < MAX_KEYS && i < count; i++)
        if (!context->equal[i](stored->values[i], wanted->values[i]))
            return false;
    return true;
}

#define table_key_count(context) ((context)->count)
#define table_key_hash_with_count leading_keys_hash

static inline bool table_key_matches_with_count(const table_context *context,
                                                const table_entry *entry, const table_key *key,
                                                uint32_t count)
{
    return !entry->dead && leading_keys_equal(context, &entry->key, key, count);
}

static inline uint32_t table_key_hash(const table_context *context, const table_key *key)
{
    return leading_keys_hash(context, key, context->count);
}

static inline bool table_key_matches(const table_context *context, const table_entry *entry,
                                     const table_key *key)
{
    return table_key_matches_with_count(context, entry, key, context->count);
}

/* For a table that is keyed by a name and a scope. */
#define TABLE_KEY_MAY_HAVE_NAME

static inline const pgname *table_key_name(const table_context *context, const table_key *key)
{
    return context->name_at < MAX_KEYS ? key->values[context->name_at].name : NULL;
}

/* The length and the first, middle and last words, which tell nearly all overloads apart. */
static inline uint32_t bytes_digest(const struct key_bytes *bytes)
{
    const uint32_t last = (bytes->length - (bytes->length > 0)) / 4;
    return bytes->length + rotate_left(bytes->words[0], 7) +
           rotate_left(bytes->words[last / 2], 14) + rotate_left(bytes->words[last], 21);
}

/* One integer beside the name is told apart exactly. More keys than that give a digest. */
static inline uint32_t table_key_scope(const table_context *context, const table_key *key)
{
    uint32_t scope =
        context->bytes_at < MAX_KEYS ? bytes_digest(key->values[context->bytes_at].bytes) : 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < MAX_KEYS; i++)
        scope += (uint32_t)key->values[i].integer * context->scope_weights[i];
    return scope;
}

static inline bool table_key_matches_within_scope(const table_context *context,
                                                  const table_entry *entry, const table_key *key)
{
    if (context->count <= 2)
        return !entry->dead;
    uint32_t differences = entry->dead;
#pragma GCC unroll 4
    for (size_t i = 0; i < MAX_KEYS; i++)
        differences |= (uint32_t)(entry->key.values[i].integer ^ key->values[i].integer) *
                       context->scope_weights[i];
    const uint32_t at = context->bytes_at;
    return differences == 0 &&
           (at == MAX_KEYS || context->equal[at](entry->key.values[at], key->values[at]));
}

#endif
