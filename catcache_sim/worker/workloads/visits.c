#include "worker/workloads/visits.h"

#include "support/id_table.h"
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
    WARM_UP_VISITS = 32000,
    LOOK_AHEAD = 4,
    CACHE_LINE = 64
};

struct target {
    _Alignas(16) table_key key;
    const char *text; /* to prefetch: the name among the keys, or NULL */
    uint16_t cache;
    bool is_negative;
};

/* Targets of one cache and one outcome form a group. */
static size_t group_of(const struct target *target)
{
    return (target->is_negative ? SYSCACHE_COUNT : 0U) + target->cache;
}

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
    struct target target = {.key = key, .cache = (uint16_t)id, .is_negative = row_length == 0};
    if (cache->keys.name_at < MAX_KEYS)
        target.text = key.values[cache->keys.name_at].name->data;
    visits->targets[visits->target_count++] = target;

    struct catalog_row row = {0};
    if (!target.is_negative)
        row = make_row(&visits->scratch, cache, key, row_length, row_id);
    const uint32_t found = fetch_id(cache, &key, target.is_negative ? NULL : &row);
    if (CACHE_IS_BOUNDED && !target.is_negative && found != row_id)
        row = make_row(&visits->scratch, cache, key, row_length, found);
    if (CACHE_IS_BOUNDED)
        APPEND(visits->rows, visits->row_count, row);
    else if (!target.is_negative)
        bump_undo(&visits->scratch, row.length);
    return found;
}

static const struct catalog_row *row_of(const struct visits *visits, const struct target *target)
{
    return CACHE_IS_BOUNDED && !target->is_negative ? &visits->rows[target - visits->targets]
                                                    : NULL;
}

static void visit_all(const struct visits *visits)
{
    for (size_t i = 0; i < visits->target_count; i++) {
        const struct target *target = &visits->targets[i];
        fetch_id(catcache_get(visits->caches, target->cache), &target->key, row_of(visits, target));
    }
}

void visits_shuffle(struct visits *visits, const struct workload_options *options)
{
    if (CACHE_IS_BOUNDED) { /* anew, since its buckets would never have grown so far */
        catcaches_destroy(visits->caches);
        visits->caches = catcaches_create();
        visits->caches->limit = options->cache_limit;
        visit_all(visits);
    }
    uint64_t seed = options->seed;
    struct ids groups[TARGET_GROUPS] = {{0}};
    for (uint32_t i = 0; i < visits->target_count; i++)
        ids_add(&groups[group_of(&visits->targets[i])], i);

    visits->order = allocate_zeroed(VISIT_COUNT, sizeof *visits->order);
    for (size_t run = 0; run < VISIT_COUNT; run += RUN_LENGTH) {
        const struct target *sample = &visits->targets[random_below(&seed, visits->target_count)];
        const struct ids *group = &groups[group_of(sample)];
        for (size_t i = run; i < run + RUN_LENGTH && group->items != NULL; i++)
            visits->order[i] = group->items[random_below(&seed, group->count)];
    }
    for (size_t group = 0; group < TARGET_GROUPS; group++)
        free(groups[group].items);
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
        if (soon->text != NULL) {
            __builtin_prefetch(soon->text);
            __builtin_prefetch(soon->text + CACHE_LINE - 1);
        }
        const struct target *target = &targets[order[i % VISIT_COUNT]];
        checksum = checksum_add(
            checksum, fetch_id(caches[target->cache], &target->key, row_of(visits, target)));
    }
    visits->position += operations;
    tally->checksum = checksum;
    tally->searches += operations;
    tally->misses += count_loads(visits->caches) - loads;
}

/* The sweep fills the last level of the CPU's caches, and random visits then settle the others. */
void visits_warm_up(void *state)
{
    const struct visits *visits = state;
    visit_all(visits);
    if (visits->target_count < WARM_UP_VISITS)
        visits_run(state, WARM_UP_VISITS - visits->target_count, &(struct tally){0});
}

void visits_describe(void *state, struct workload_facts *facts)
{
    const struct visits *visits = state;
    facts->merged_names = visits->merged_names;
    describe_caches(visits->caches, facts);
}
