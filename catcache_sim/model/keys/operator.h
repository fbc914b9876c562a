/* Keys of the parser's operator cache. The name's padding is hashed and compared with the rest. */
#ifndef MODEL_KEYS_OPERATOR_H
#define MODEL_KEYS_OPERATOR_H

#include <pgname/pgname.h>
#include <string.h>

#define TABLE_SYMBOL(name) operator_table_##name

typedef struct {
    pgname name;
    uint32_t left_type, right_type;
    uint32_t search_path[16];
} table_key;

typedef struct {
    table_key key;
    uint32_t operator_oid;
} table_entry;

#ifdef OPERATOR_HASH_STOPS_AT_ZERO
/* The smallest patch: a hash function for the table. The key is still zeroed and compared whole. */
static inline uint32_t trimmed_key_hash(const table_key *key)
{
    const size_t rest = sizeof *key - offsetof(table_key, left_type);
    return pgname_hash_bytes(key->name.data, strlen(key->name.data)) ^
           pgname_hash_bytes((const char *)key + offsetof(table_key, left_type), rest);
}
#define BINARY_KEY_HASH trimmed_key_hash
#endif

#include "model/keys/binary.h"

#endif
