/* An entry with its hash, so that removing it need not hash the key again. A CatCTup is one. */
#ifndef MODEL_TABLES_HASHED_ENTRY_H
#define MODEL_TABLES_HASHED_ENTRY_H

#include "model/links.h"
#include "model/table.h"

struct hashed_entry {
    uint32_t hash;
    table_entry entry;
};

static inline uint32_t *hash_of_entry(table_entry *entry)
{
    return &CONTAINER_OF(entry, struct hashed_entry, entry)->hash;
}

#endif
