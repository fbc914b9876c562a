#include "worker/workloads/script.h"

#include "support/fail.h"

struct script *script_create(size_t cache_limit)
{
    struct script *script = allocate_zeroed(1, sizeof *script);
    script->caches = catcaches_create();
    script->caches->limit = cache_limit;
    script->rows = grow_array(NULL, &script->row_capacity, 1, sizeof *script->rows);
    return script;
}

void script_add(struct script *script, struct step step)
{
    ids_add(&script->order, (uint32_t)script->step_count);
    APPEND(script->steps, script->step_count, step);
}

uint32_t script_add_row(struct script *script, struct catcache *cache, table_key key, size_t length,
                        uint32_t id)
{
    script->rows = grow_array(script->rows, &script->row_capacity, script->row_count + 1,
                              sizeof *script->rows);
    script->rows[script->row_count] = make_row(&script->row_bytes, cache, key, length, id);
    return (uint32_t)script->row_count++;
}

/* ResetCatalogCaches */
static size_t reset_all(struct catcaches *caches)
{
    size_t dropped = 0;
    for (size_t id = 0; id < SYSCACHE_COUNT; id++)
        if (caches->by_id[id] != NULL)
            dropped += catcache_reset(caches->by_id[id]);
    return dropped;
}

/* Another backend has none of the last one's entries, buckets or free chunks. */
static void start_backend(struct script *script)
{
    const size_t limit = script->caches->limit;
    script->earlier_loads += count_loads(script->caches);
    catcaches_destroy(script->caches);
    script->caches = catcaches_create();
    script->caches->limit = limit;
}

static size_t play_change(struct script *script, const struct step *step)
{
    size_t dropped = 0;
    if (step->type == EVENT_START)
        start_backend(script);
    else if (step->cache == SYSCACHE_COUNT)
        dropped = reset_all(script->caches);
    else if (step->type == EVENT_RESET)
        dropped = catcache_reset(cache_of(script, step));
    for (uint32_t i = 0; i < step->hash_count; i++)
        dropped +=
            catcache_invalidate(cache_of(script, step), script->hashes.items[step->first_hash + i]);
    return dropped;
}

size_t script_play(struct script *script, const struct step *step)
{
    const struct catalog_row *rows = &script->rows[step->first_row];
    if (step->type == EVENT_SEARCH)
        return fetch_id(cache_of(script, step), &step->key, step->row_count > 0 ? rows : NULL);
    if (step->type != EVENT_LIST)
        return play_change(script, step);

    struct catcache *cache = cache_of(script, step);
    struct cache_list *list =
        catcache_search_list(cache, &step->key, step->key_count, rows, step->row_count, NULL);
    size_t members = list->member_count;
    if (NAMES_VARY_IN_LENGTH) /* no row's id is 0 */
        for (uint32_t i = 0; i < list->member_count; i++)
            members -= id_in(cache, list->members[i]) == 0;
    catcache_release_list(list);
    return members;
}

static uint64_t all_loads(const struct script *script)
{
    return script->earlier_loads + count_loads(script->caches);
}

void script_run(void *state, size_t operations, struct tally *tally)
{
    struct script *script = state;
    const uint64_t loads = all_loads(script);
    for (size_t i = 0; i < operations; i++) {
        if (script->position == script->order.count)
            script->position = 0;
        const struct step *step = &script->steps[script->order.items[script->position++]];
        const size_t result = script_play(script, step);
        /* What an invalidation drops depends on which keys happen to share a hash. */
        if (step->type == EVENT_SEARCH || step->type == EVENT_LIST) {
            tally->checksum = checksum_add(tally->checksum, result);
            tally->searches++;
        }
    }
    tally->misses += all_loads(script) - loads;
}

/* In a bounded cache, a hit decides what is evicted later. */
void script_skip(void *state, size_t operations)
{
    struct script *script = state;
    const struct ids order = script->order;
    const struct step *steps = script->steps;
    size_t position = script->position;
    for (size_t i = 0; i < operations; i++, position++) {
        if (position == order.count)
            position = 0;
        const struct step *step = &steps[order.items[position]];
        if (!step->is_hit || CACHE_IS_BOUNDED)
            script_play(script, step);
    }
    script->position = position;
}

size_t script_period(const void *state)
{
    const struct script *script = state;
    return script->order.count;
}

void script_describe(void *state, struct workload_facts *facts)
{
    const struct script *script = state;
    facts->merged_names = script->merged_names;
    describe_caches(script->caches, facts);
    facts->loads = all_loads(script);
}
