/* Keys of the parser's operator cache. The name's padding is hashed and compared with the rest. */
#ifndef MODEL_KEYS_OPERATOR_H
#define MODEL_KEYS_OPERATOR_H

#include <pgname/pgname.h>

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

#include "model/keys/binary.h"

#endif
