#include "recorder/module/losses.h"

#include "recorder/module/output.h"

enum {
    FEWEST_SUSPECTS = 1024
};

/* When they would outnumber the entries, looking at all of those is no dearer. */
static void make_room_for_suspect(struct suspects *suspects, size_t entries)
{
    const size_t wanted = Max(2 * suspects->capacity, FEWEST_SUSPECTS);
    const bool is_worth_it = wanted <= FEWEST_SUSPECTS + 8 * entries;
    uint32 *hashes = is_worth_it ? realloc(suspects->hashes, wanted * sizeof *hashes) : NULL;
    if (hashes != NULL) {
        suspects->hashes = hashes;
        suspects->capacity = wanted;
    } else if (suspects->count > 0) {
        suspects->count /= 2;
        memmove(suspects->hashes, suspects->hashes + suspects->count,
                suspects->count * sizeof *hashes);
    }
}

void suspect_hash(struct watched *watched, uint32 hash)
{
    struct suspects *suspects = &watched->suspects;
    if (suspects->count == suspects->capacity)
        make_room_for_suspect(suspects, (size_t)watched->cache->cc_ntup);
    if (suspects->count < suspects->capacity)
        suspects->hashes[suspects->count++] = hash;
}

void acquit_last_hash(struct watched *watched)
{
    if (watched->suspects.count > 0)
        watched->suspects.count--;
}

static bool is_lost(struct watched *watched, uint32 hash)
{
    watched->search_steps++;
    return shadow_count(&watched->shadow, hash) > 0 && live_count(watched, hash) == 0;
}

void record_all_losses(struct watched *watched, int arriving)
{
    const struct shadow *shadow = &watched->shadow;
    uint32 known = 0;
    uint32 lost = 0;
    for (const struct shadow_slot *slot = shadow->slots; slot < shadow->slots + shadow->size;
         slot++) {
        known += slot->count;
        lost += slot->count > 0 && is_lost(watched, slot->hash) ? slot->count : 0;
    }
    watched->search_steps += shadow->size;
    if (lost == known && lost > 1)
        record_reset(watched, lost);
    for (size_t i = 0; i < shadow->size && lost > 0; i++)
        if (shadow->slots[i].count > 0 && is_lost(watched, shadow->slots[i].hash))
            record_invalidation(watched, shadow->slots[i].hash);
    watched->expected_entries = watched->cache->cc_ntup - arriving;
}

/* An entry that is dead and still in use has not left the server's count. */
void record_new_losses(struct watched *watched, int arriving)
{
    const int present = watched->cache->cc_ntup - arriving;
    const struct suspects *suspects = &watched->suspects;
    for (size_t i = suspects->count; i > 0 && present > 0 && watched->expected_entries > present;
         i--) {
        const uint32 hash = suspects->hashes[i - 1];
        if (!is_lost(watched, hash))
            continue;
        watched->expected_entries -= (int)shadow_count(&watched->shadow, hash);
        watched->expected_entries += (int)dead_count(watched, hash);
        record_invalidation(watched, hash);
    }
    if (watched->expected_entries != present)
        record_all_losses(watched, arriving);
}

/* Any invalidation drops all lists, so while the newest is there, none has come. */
void record_lost_lists(struct watched *watched, int arriving)
{
    if (watched->has_lists && find_list(watched, watched->newest_list_hash, 0, NULL) != NULL)
        return;
    if (!watched->has_callback)
        record_new_losses(watched, arriving);
    if (!watched->has_lists)
        return;

    /* The message that dropped them is not known, so it gets a hash that no entry has. */
    uint32 hash = PG_UINT32_MAX;
    while (shadow_count(&watched->shadow, hash) > 0)
        hash--;
    record_invalidation(watched, hash);
}
