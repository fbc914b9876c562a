/* How many live entries of each hash the trace shows in one cache. Start from zeros. */
#ifndef RECORDER_MODULE_SHADOW_H
#define RECORDER_MODULE_SHADOW_H

#include "postgres.h"

struct shadow {
    struct shadow_slot {
        uint32 hash, count;
        bool is_used;
    } * slots;
    size_t size, used;
};

uint32 shadow_count(const struct shadow *shadow, uint32 hash);

/* False if there is no memory. */
bool shadow_set(struct shadow *shadow, uint32 hash, uint32 count);

void shadow_clear(struct shadow *shadow);

#endif
