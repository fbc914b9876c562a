/* A growing list of 32-bit ids. Start from zeros, and free `items`. */
#ifndef SUPPORT_IDS_H
#define SUPPORT_IDS_H

#include "support/fail.h"

#include <stdint.h>

struct ids {
    uint32_t *items;
    size_t count;
};

static inline void ids_add(struct ids *ids, uint32_t id)
{
    APPEND(ids->items, ids->count, id);
}

#endif
