/* Plays steps whose time does not matter, without the scans that would make that slow. */
#include "worker/workloads/script.h"

#include <stdlib.h>

static void drop_lists(struct loaded *loaded)
{
    while (loaded->list_count > 0)
        catcache_drop_list(loaded->lists[--loaded->list_count]);
}

static size_t reset(struct loaded *loaded, struct catcache *cache)
{
    drop_lists(loaded);
    size_t dropped = 0;
    while (loaded->hashes.count > 0)
        dropped += catcache_drop_entries(cache, loaded->hashes.items[--loaded->hashes.count]);
    return dropped;
}

static size_t play_list(struct loaded *loaded, struct script *script, const struct step *step,
                        bool *members_cached)
{
    const struct catalog_row *rows = &script->rows[step->first_row];
    struct catcache *cache = cache_of(script, step);
    const uint64_t loads = cache->list_loads;
    struct cache_list *list = catcache_search_list(cache, &step->key, step->key_count, rows,
                                                   step->row_count, members_cached);
    if (cache->list_loads != loads) {
        APPEND(loaded->lists, loaded->list_count, list);
        for (uint32_t i = 0; i < step->row_count; i++)
            ids_add(&loaded->hashes, table_key_hash(&cache->keys, &rows[i].key));
    }
    const size_t members = list->member_count;
    catcache_release_list(list);
    return members;
}

size_t play_untimed(struct untimed *untimed, struct script *script, const struct step *step,
                    bool *members_cached)
{
    /* What is remembered may have been evicted. */
    if (CACHE_IS_BOUNDED && (step->type == EVENT_INVALIDATE || step->type == EVENT_RESET))
        return script_play(script, step);
    if (step->type == EVENT_START) {
        untimed_free(untimed);
        return script_play(script, step);
    }
    size_t result = 0;
    if (step->cache == SYSCACHE_COUNT) {
        for (size_t id = 0; id < SYSCACHE_COUNT; id++)
            result += reset(&untimed->by_cache[id], script->caches->by_id[id]);
        return result;
    }
    struct catcache *cache = cache_of(script, step);
    struct loaded *loaded = &untimed->by_cache[step->cache];
    if (step->type == EVENT_RESET)
        return reset(loaded, cache);
    if (step->type == EVENT_LIST)
        return play_list(loaded, script, step, members_cached);
    if (step->type == EVENT_INVALIDATE) {
        drop_lists(loaded);
        for (uint32_t i = 0; i < step->hash_count; i++)
            result += catcache_drop_entries(cache, script->hashes.items[step->first_hash + i]);
        return result;
    }
    const uint64_t loads = cache->loads;
    result = script_play(script, step);
    if (cache->loads != loads)
        ids_add(&loaded->hashes, table_key_hash(&cache->keys, &step->key));
    return result;
}

void untimed_free(struct untimed *untimed)
{
    for (size_t id = 0; id < SYSCACHE_COUNT; id++) {
        free(untimed->by_cache[id].hashes.items);
        free(untimed->by_cache[id].lists);
    }
    *untimed = (struct untimed){0};
}
