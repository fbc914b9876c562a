/*
 * Models recorded backends, one after another: their searches, lists and invalidations in order,
 * with rows at the width that they would have at this size. The recording says only which rows
 * exist; what hits and what loads is for the cache to find.
 *
 * Left out: all that a backend did between the events, and how long it held each reference.
 */
#include "layout/rows.h"
#include "support/fail.h"
#include "support/number_map.h"
#include "worker/workloads/script.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MOST_KEYS_OF_ONE_HASH = 100 /* with a server's hashes, even three are rare */
};

/* One for each distinct key of a search, a member or a list. */
struct known_key {
    const struct trace_event *event;
    table_key key;
    uint32_t row; /* the latest, or NO_ID; of a list, its first member */
    uint32_t members;
    size_t name_bytes; /* in that row; only a load says */
    uint32_t earlier;  /* one more than the last key before it with its recorded hash; or 0 */
};

struct translation {
    const struct dataset *trace;
    struct script *script;
    struct known_key *keys;
    size_t key_count;
    struct id_table by_key;
    struct number_map by_recorded_hash[SYSCACHE_COUNT]; /* one more than the last such key */
    uint32_t namedatalen; /* of the server that recorded this backend */
    uint32_t members;     /* waiting for their list */
};

static datum oidvector_key(struct bump_context *memory, const char *text)
{
    uint32_t *oids = allocate_zeroed(strlen(text) / 2 + 1, sizeof *oids);
    size_t count = 0;
    for (char *end; *text != '\0'; text = end)
        oids[count++] = (uint32_t)strtoul(text, &end, 10);
    const datum key = bytes_key(memory, oids, count * sizeof *oids);
    free(oids);
    return key;
}

static datum datum_of(struct translation *translation, enum key_type type, uint32_t recorded)
{
    if (type == KEY_INTEGER)
        return integer_key(recorded);
    struct bump_context *keys = &translation->script->keys;
    const char *text = dataset_string(translation->trace, recorded);
    if (type == KEY_NAME)
        return name_key(keys, text);
    return type == KEY_TEXT ? bytes_key(keys, text, strlen(text)) : oidvector_key(keys, text);
}

static table_key key_of(struct translation *translation, const struct trace_event *event)
{
    table_key key = {0};
    for (size_t i = 0; i < event->key_count; i++)
        key.values[i] = datum_of(translation, (enum key_type)syscaches[event->cache].key_types[i],
                                 event->keys[i]);
    return key;
}

static struct known_key *know_key(struct translation *translation, const struct trace_event *event)
{
    const uint32_t hash = event_key_hash(event);
    EACH_ID (id, &translation->by_key, hash) {
        assert(id < translation->key_count);
        struct known_key *known = &translation->keys[id];
        if (events_share_key(known->event, event))
            return known;
    }
    const uint32_t id = (uint32_t)translation->key_count;
    struct known_key known = {.event = event, .key = key_of(translation, event), .row = NO_ID};
    if (event->type != EVENT_LIST) {
        uint32_t *last = number_map_at(&translation->by_recorded_hash[event->cache], event->hash);
        known.earlier = *last;
        *last = id + 1;
    }
    APPEND(translation->keys, translation->key_count, known);
    id_table_add(&translation->by_key, hash, id);
    return &translation->keys[id];
}

/* Before format 2, only a name that is a key has a known length. */
static size_t name_bytes_in(const struct trace_event *event, const struct catcache *cache,
                            const table_key *key)
{
    if (cache->keys.name_at < MAX_KEYS)
        return strlen(key->values[cache->keys.name_at].text);
    return event->name_bytes > 0 ? event->name_bytes : TYPICAL_NAME_BYTES;
}

/* A list's members must be neighbours in the script's rows, so they are never reused. */
static uint32_t row_for(struct translation *translation, const struct trace_event *event,
                        struct known_key *known)
{
    struct script *script = translation->script;
    const size_t names = syscaches[event->cache].name_columns;
    struct catcache *cache = catcache_get(script->caches, event->cache);
    if (event->outcome == OUTCOME_LOAD || known->row == NO_ID)
        known->name_bytes = names > 0 ? name_bytes_in(event, cache, &known->key) : 0;
    const size_t here = event->number + names_width(names, known->name_bytes);
    const size_t recorded_names = names * stored_name_width(translation->namedatalen);
    const size_t length = here > recorded_names ? here - recorded_names : 0;
    if (event->type == EVENT_MEMBER || known->row == NO_ID ||
        script->rows[known->row].length != length)
        known->row = script_add_row(script, cache, known->key, length,
                                    (uint32_t)(known - translation->keys) + 1);
    return known->row;
}

/* Our hash may not be the recorded one, so the message is sent for each key that had that hash. */
static void add_hashes(struct translation *translation, const struct trace_event *event)
{
    struct script *script = translation->script;
    const struct catcache *cache = catcache_get(script->caches, event->cache);
    uint32_t next = number_map_get(&translation->by_recorded_hash[event->cache], event->hash);
    if (next == 0)
        ids_add(&script->hashes, event->hash);
    for (size_t count = 0; next != 0; next = translation->keys[next - 1].earlier) {
        assert(next <= translation->key_count);
        if (++count > MOST_KEYS_OF_ONE_HASH)
            fail("line %u of the trace invalidates a hash that over %d keys have, so no server "
                 "made it",
                 event->line, MOST_KEYS_OF_ONE_HASH);
        ids_add(&script->hashes, table_key_hash(&cache->keys, &translation->keys[next - 1].key));
    }
}

static void count_cut_names(const struct translation *translation)
{
    struct script *script = translation->script;
    for (size_t i = 0; i < translation->key_count; i++)
        if (translation->keys[i].event->type != EVENT_LIST)
            script->cut_names += event_has_cut_name(translation->trace, translation->keys[i].event);
    if (script->cut_names == 0)
        return;

    /* Of distinct keys that are loaded into empty caches, one that hits has merged with another. */
    struct catcaches *spare = catcaches_create();
    for (size_t i = 0; i < translation->key_count; i++) {
        const struct known_key *known = &translation->keys[i];
        if (known->event->type == EVENT_LIST)
            continue;
        catcache_search(catcache_get(spare, known->event->cache), &known->key, NULL);
        script->merged_names++;
    }
    script->merged_names -= count_loads(spare);
    catcaches_destroy(spare);
}

bool event_has_cut_name(const struct dataset *trace, const struct trace_event *event)
{
    for (size_t i = 0; i < event->key_count; i++)
        if (syscaches[event->cache].key_types[i] == KEY_NAME)
            return strlen(dataset_string(trace, event->keys[i])) >= PGNAME_DATALEN;
    return false;
}

static void translate_search(struct translation *translation, const struct trace_event *event,
                             struct step *step)
{
    struct known_key *known = know_key(translation, event);
    step->key = known->key;
    if (event->outcome == OUTCOME_HIT || event->outcome == OUTCOME_LOAD) {
        step->first_row = row_for(translation, event, known);
        step->row_count = 1;
    }
}

/* A recorded hit may be a miss here, and then finds the members of the last load. */
static void translate_list(struct translation *translation, const struct trace_event *event,
                           struct step *step)
{
    struct known_key *known = know_key(translation, event);
    if (event->outcome == OUTCOME_LOAD || known->row == NO_ID) {
        known->row = (uint32_t)translation->script->row_count - translation->members;
        known->members = translation->members;
    }
    step->key = known->key;
    step->first_row = known->row;
    step->row_count = known->members;
    translation->members = 0;
}

static struct step step_for(struct translation *translation, const struct trace_event *event)
{
    struct step step = {.type = event->type,
                        .cache = event->cache,
                        .key_count = event->key_count,
                        .is_hit = is_plain_hit(event)};
    if (event->type == EVENT_SEARCH) {
        translate_search(translation, event, &step);
    } else if (event->type == EVENT_MEMBER) {
        row_for(translation, event, know_key(translation, event));
        translation->members++;
    } else if (event->type == EVENT_LIST) {
        translate_list(translation, event, &step);
    } else if (event->type == EVENT_INVALIDATE) {
        const struct ids *hashes = &translation->script->hashes;
        step.first_hash = (uint32_t)hashes->count;
        add_hashes(translation, event);
        step.hash_count = (uint32_t)hashes->count - step.first_hash;
    } else if (event->type == EVENT_START) {
        translation->namedatalen = event->number;
    }
    return step;
}

struct script *script_from_trace(const struct dataset *trace, size_t cache_limit)
{
    struct script *script = script_create(cache_limit);
    struct translation translation = {
        .trace = trace, .script = script, .namedatalen = trace->namedatalen};
    const struct trace_event *events = trace->records;
    script->order = trace->sequence;
    script->step_count = trace->count;
    script->steps = allocate_zeroed(trace->count, sizeof *script->steps);
    for (size_t i = 0; i < trace->count; i++)
        script->steps[i] = step_for(&translation, &events[i]);

    count_cut_names(&translation);
    free(translation.keys);
    id_table_free(&translation.by_key);
    for (enum syscache_id cache = 0; cache < SYSCACHE_COUNT; cache++)
        number_map_free(&translation.by_recorded_hash[cache]);
    return script;
}

/* One pass gets the memory from the kernel, so that the first pass costs what any other does. */
static void *prepare(const struct workload_options *options)
{
    struct script *script = script_from_trace(options->input, options->cache_limit);
    script_skip(script, script_period(script));
    return script;
}

static void *prepare_another(const void *first_state)
{
    const struct script *first = first_state;
    struct script *script = allocate_zeroed(1, sizeof *script);
    *script = *first;
    script->caches = catcaches_create();
    script->caches->limit = first->caches->limit;
    script->earlier_loads = 0;
    script_skip(script, script_period(script));
    return script;
}

const struct engine trace_engine = {.prepare = prepare,
                                    .prepare_another = prepare_another,
                                    .run = script_run,
                                    .describe = script_describe,
                                    .period = script_period,
                                    .skip = script_skip};
