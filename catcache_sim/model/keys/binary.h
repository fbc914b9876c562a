/* What the kinds of key that are compared as plain bytes share. Included after their types. */
#ifndef MODEL_KEYS_BINARY_H
#define MODEL_KEYS_BINARY_H

#include <pgname/unsized.h>
#include <string.h>

#define TABLE_KEY_IS_BINARY

typedef void table_context;

static inline uint32_t table_key_hash(const table_context *context, const table_key *key)
{
    (void)context;
#ifdef BINARY_KEY_HASH
    return BINARY_KEY_HASH(key);
#else
    return pgname_hash_bytes(key, sizeof *key);
#endif
}

static inline bool table_key_matches(const table_context *context, const table_entry *entry,
                                     const table_key *key)
{
    (void)context;
    return memcmp(&entry->key, key, sizeof *key) == 0;
}

#define table_key_count(context) 1U
#define table_key_hash_with_count(context, key, count) ((void)(count), table_key_hash(context, key))
#define table_key_matches_with_count(context, entry, key, count)                                   \
    ((void)(count), table_key_matches(context, entry, key))

#endif
