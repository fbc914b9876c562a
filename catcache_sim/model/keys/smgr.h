/* Keys of the storage manager's table of open relations. */
#ifndef MODEL_KEYS_SMGR_H
#define MODEL_KEYS_SMGR_H

#include <stdint.h>

#define TABLE_SYMBOL(name) smgr_table_##name

typedef struct smgr_key {
    uint32_t tablespace, database, file_number, backend;
} table_key;

typedef struct {
    table_key key;
    uint64_t cached_blocks;
    char rest[88]; /* to the server's 112 bytes */
} table_entry;

/* The key hash part: a header, so that the tables that inline their hash can. */
#include SMGR_HASH_HEADER
#define BINARY_KEY_HASH smgr_key_hash

#include "model/keys/binary.h"

#endif
