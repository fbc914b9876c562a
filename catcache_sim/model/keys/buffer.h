/* Keys of the table that maps disk blocks to shared buffers. */
#ifndef MODEL_KEYS_BUFFER_H
#define MODEL_KEYS_BUFFER_H

#include <stdint.h>

#define TABLE_SYMBOL(name) buffer_table_##name

typedef struct {
    uint32_t tablespace, database, file_number, fork, block;
} table_key;

typedef struct {
    table_key key;
    uint32_t buffer;
} table_entry;

#include "model/keys/binary.h"

#endif
