#include "workloads/visits.h"

#include "support/fail.h"
#include "support/random.h"

#include <stdlib.h>

/*
 * In a server the calling code tells the branch predictor which cache comes next, and whether a row
 * is likely. Staying with one cache and outcome for a while keeps that; the names stay random.
 */
enum {
    RUN_LENGTH = 64,
    TARGET_GROUPS = 2 * SYSCACHE_COUNT
};

enum {
    LOOK_AHEAD = 4,
    CACHE_LINE = 64
};

struct target {
    _Alignas(16) table_key key;
    const char *text; /* the name among the keys, if any, with a function's arguments behind it */
    uint32_t group;   /* twice the cache, plus one if negative */
};

struct visits *visits_create(void)
{
    struct visits *visits = allocate_zeroed(1, sizeof *visits);
    visits->caches = catcaches_create();
    return visits;
}

uint32_t visits_add(struct visits *visits, enum syscache_id id, table_key key, size_t row_length,
                    uint32_t row_id)
{
    visits->targets = grow_array(visits->targets, &visits->target_capacity,
                                 visits->target_count + 1, sizeof *visits->targets);
    struct catcache *cache = catcache_get(visits->caches, id);
    const uint32_t name_at = cache->keys.name_at;
    const char *text = name_at < MAX_KEYS ? key.values[name_at].name->data : (const char *)cache;
    visits->targets[visits->target_count++] =
        (struct target){key, text, 2 * id + (row_length == 0)};

    if (row_length == 0)
        return fetch_id(cache, &key, NULL);
    const struct catalog_row row = make_row(&visits->scratch, cache, key, row_length, row_id);
    const uint32_t found = fetch_id(cache, &key, &row);
    stock_take_back(&visits->scratch, &row);
    return found;
}

void visits_shuffle(struct visits *visits, uint64_t seed)
{
    size_t starts[TARGET_GROUPS + 1] = {0}, filled[TARGET_GROUPS] = {0};
    for (size_t i = 0; i < visits->target_count; i++)
        starts[visits->targets[i].group + 1]++;
    for (size_t group = 0; group < TARGET_GROUPS; group++)
        starts[group + 1] += starts[group];
    uint32_t *by_group = allocate_zeroed(visits->target_count, sizeof *by_group);
    for (uint32_t i = 0; i < visits->target_count; i++) {
        const uint32_t group = visits->targets[i].group;
        by_group[starts[group] + filled[group]++] = i;
    }

    visits->order = allocate_zeroed(VISIT_COUNT, sizeof *visits->order);
    for (size_t run = 0; run < VISIT_COUNT; run += RUN_LENGTH) {
        const uint32_t group = visits->targets[random_below(&seed, visits->target_count)].group;
        for (size_t i = run; i < run + RUN_LENGTH; i++)
            visits->order[i] = by_group[starts[group] + random_below(&seed, filled[group])];
    }
    free(by_group);
}

void visits_run(void *state, size_t operations, struct tally *tally)
{
    struct visits *visits = state;
    struct catcache *const *caches = visits->caches->by_id;
    const struct target *targets = visits->targets;
    const uint32_t *order = visits->order;
    const uint64_t loads = count_loads(visits->caches);
    uint64_t checksum = tally->checksum;
    for (size_t i = visits->position, end = i + operations; i < end; i++) {
        /* A real caller has its key at hand, so fetching ours should not count as the cache's time.
         */
        const struct target *soon = &targets[order[(i + LOOK_AHEAD) % VISIT_COUNT]];
        __builtin_prefetch(&targets[order[(i + 2 * LOOK_AHEAD) % VISIT_COUNT]]);
        __builtin_prefetch(soon->text);
        __builtin_prefetch(soon->text + CACHE_LINE - 1);
        const struct target *target = &targets[order[i % VISIT_COUNT]];
        checksum = checksum_add(checksum, fetch_id(caches[target->group / 2], &target->key, NULL));
    }
    visits->position += operations;
    tally->checksum = checksum;
    tally->searches += operations;
    tally->misses += count_loads(visits->caches) - loads;
}

void visits_describe(void *state, struct workload_facts *facts)
{
    const struct visits *visits = state;
    facts->merged_names = visits->merged_names;
    describe_caches(visits->caches, facts);
}
