/* Keys of a backend's table of the locks that it holds. */
#ifndef MODEL_KEYS_LOCK_H
#define MODEL_KEYS_LOCK_H

#include <stdint.h>

#define TABLE_SYMBOL(name) lock_table_##name

typedef struct {
    uint32_t database, relation, unused, type, mode;
} table_key;

typedef struct {
    table_key key;
    uint64_t times_held;
    char rest[40]; /* to the server's 72 bytes */
} table_entry;

#include "model/keys/binary.h"

#endif
