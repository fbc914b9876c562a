/* A hash index of things that are stored elsewhere and known by a 32-bit id. Start from zeros. */
#ifndef SUPPORT_ID_TABLE_H
#define SUPPORT_ID_TABLE_H

#include "support/fail.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_ID UINT32_MAX

struct id_slot {
    uint32_t hash;
    uint32_t id_plus_one;
};

struct id_table {
    struct id_slot *slots;
    size_t size, count;
};

void id_table_add(struct id_table *table, uint32_t hash, uint32_t id);
void id_table_free(struct id_table *table);

/* The next id under this hash, or NO_ID. `probes` starts at 0. */
static inline uint32_t id_table_next(const struct id_table *table, uint32_t hash, uint32_t *probes)
{
    while (table->size > 0) {
        const struct id_slot slot = table->slots[(hash + (*probes)++) & (table->size - 1)];
        if (slot.id_plus_one == 0)
            break;
        if (slot.hash == hash)
            return slot.id_plus_one - 1;
    }
    return NO_ID;
}

/* Each id that was added under this hash. */
#define EACH_ID(id, table, hash)                                                                   \
    for (uint32_t id, id##_hash = (hash), id##_probes = 0;                                         \
         ((id) = id_table_next(table, id##_hash, &id##_probes)) != NO_ID;)

/* A growing list of 32-bit ids. Start from zeros, and free `items`. */

struct ids {
    uint32_t *items;
    size_t count;
};

static inline void ids_add(struct ids *ids, uint32_t id)
{
    APPEND(ids->items, ids->count, id);
}

#endif
