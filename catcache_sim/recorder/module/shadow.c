#include "recorder/module/shadow.h"

static struct shadow_slot *slot_for(const struct shadow *shadow, uint32 hash)
{
    size_t at = hash & (shadow->size - 1);
    while (shadow->slots[at].is_used && shadow->slots[at].hash != hash)
        at = (at + 1) & (shadow->size - 1);
    return &shadow->slots[at];
}

uint32 shadow_count(const struct shadow *shadow, uint32 hash)
{
    return shadow->size > 0 ? slot_for(shadow, hash)->count : 0;
}

/* Slots whose entries have gone are dropped. It uses malloc, as palloc would raise an error. */
static bool rebuild(struct shadow *shadow)
{
    struct shadow larger = {.size = 16};
    for (size_t i = 0; i < shadow->size; i++)
        larger.used += shadow->slots[i].count > 0;
    while (larger.size < 4 * larger.used)
        larger.size *= 2;
    larger.slots = calloc(larger.size, sizeof *larger.slots);
    if (larger.slots == NULL)
        return false;
    for (size_t i = 0; i < shadow->size; i++)
        if (shadow->slots[i].count > 0)
            *slot_for(&larger, shadow->slots[i].hash) = shadow->slots[i];
    free(shadow->slots);
    *shadow = larger;
    return true;
}

bool shadow_set(struct shadow *shadow, uint32 hash, uint32 count)
{
    if (count > 0 && 2 * shadow->used >= shadow->size && !rebuild(shadow))
        return false;
    struct shadow_slot *slot = shadow->size > 0 ? slot_for(shadow, hash) : NULL;
    if (slot == NULL || (!slot->is_used && count == 0))
        return true;
    shadow->used += !slot->is_used;
    *slot = (struct shadow_slot){hash, count, true};
    return true;
}

void shadow_clear(struct shadow *shadow)
{
    free(shadow->slots);
    *shadow = (struct shadow){0};
}
