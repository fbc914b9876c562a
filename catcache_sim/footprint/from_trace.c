/*
 * Models a recorded backend at its end: the entries and lists that it had loaded and not lost, and
 * the relations that it had open. The rest of its measured bytes is taken to hold no name.
 *
 * Left out: the descriptors in cached plans and of anonymous records, which do hold names.
 */
#include "footprint/footprint.h"

#include "footprint/inventory.h"
#include "support/number_map.h"

#include <math.h>
#include <string.h>

/* What has befallen a cache between an event and the end. */
struct later {
    bool is_used, was_reset;
    struct number_map invalidated; /* hashes */
};

struct tally {
    const struct trace *trace;
    struct backend *backend;
    struct catcache_census caches;
    struct later later[SYSCACHE_COUNT];
};

static struct held_names name_among_keys(const struct trace *trace, const struct trace_event *event)
{
    for (size_t i = 0; i < event->key_count; i++)
        if (syscaches[event->cache].key_types[i] == KEY_NAME)
            return one_name(strlen(dataset_string(&trace->events, event->keys[i])));
    return NO_NAMES;
}

static void count_row(struct tally *tally, const struct trace_event *event)
{
    struct held_names names = {syscaches[event->cache].name_columns, event->name_bytes};
    if (names.bytes == 0)
        names.bytes = name_among_keys(tally->trace, event).bytes;
    if (names.bytes == 0)
        names.bytes = names.count * TYPICAL_NAME_BYTES;
    const size_t width = names.count * stored_name_width(tally->trace->events.namedatalen);
    catcache_census_add_entries(&tally->caches, event->cache,
                                event->number > width ? event->number - width : 0, names, 1);
}

/* Without a census, a row of pg_class or pg_index is the only sign of an open relation. */
static void guess_relation(struct backend *backend, const struct trace_event *event)
{
    struct census *relcache = &backend->parts[PART_RELCACHE];
    if (event->keys[0] < FIRST_USER_OID)
        return;
    if (event->cache == RELOID) {
        census_add_relation(relcache, TYPICAL_NAME_BYTES, typical_columns(ASSUMED_COLUMNS),
                            MODELLED_VERSION);
        backend->tables++;
    } else if (event->cache == INDEXRELID) {
        census_add_open_index(relcache,
                              &(struct index){.name_bytes = TYPICAL_NAME_BYTES, .columns = 1});
        backend->indexes++;
    }
}

static bool has_census(const struct trace *trace)
{
    return trace->relation_count > 0 && trace->used_bytes > 0;
}

static void count_if_kept(struct tally *tally, const struct trace_event *event)
{
    const struct later *later = &tally->later[event->cache];
    if (later->was_reset ||
        (event->outcome != OUTCOME_LOAD && event->outcome != OUTCOME_NEGATIVE_LOAD))
        return;
    if (event->type == EVENT_LIST) {
        if (later->invalidated.keys.count == 0) /* any invalidation drops all lists */
            catcache_census_add_list(&tally->caches, event->number,
                                     name_among_keys(tally->trace, event));
        return;
    }
    if (number_map_find(&later->invalidated, event->hash) != NULL)
        return;
    if (event->outcome == OUTCOME_NEGATIVE_LOAD) {
        catcache_census_add_negative_entries(&tally->caches, event->cache,
                                             name_among_keys(tally->trace, event), 1);
        return;
    }
    count_row(tally, event);
    if (!has_census(tally->trace))
        guess_relation(tally->backend, event);
}

/* Going backwards, each load's fate is known when it is met. */
static void count_events(struct tally *tally)
{
    const struct trace_event *events = tally->trace->events.records;
    for (size_t i = tally->trace->events.count; i-- > 0;) {
        const struct trace_event *event = &events[i];
        tally->backend->events += event->type != EVENT_MEMBER;
        if (event->type == EVENT_RESET) {
            for (enum syscache_id cache = 0; cache < SYSCACHE_COUNT; cache++)
                tally->later[cache].was_reset |=
                    event->cache == cache || event->cache == SYSCACHE_COUNT;
        } else if (event->type == EVENT_INVALIDATE) {
            number_map_at(&tally->later[event->cache].invalidated, event->hash);
        } else {
            tally->later[event->cache].is_used = true;
            count_if_kept(tally, event);
        }
    }
    catcache_census_add_buckets(&tally->caches);
    for (enum syscache_id cache = 0; cache < SYSCACHE_COUNT; cache++)
        number_map_free(&tally->later[cache].invalidated);
}

static void count_relations(struct backend *backend, const struct trace *trace)
{
    for (size_t i = 0; i < trace->relation_count; i++) {
        const struct recorded_relation *relation = &trace->relations[i];
        census_add_relation(&backend->parts[PART_RELCACHE], relation->name_bytes,
                            (struct held_names){relation->columns, relation->column_name_bytes},
                            trace->major_version);
        const bool is_index = relation->kind == 'i' || relation->kind == 'I';
        if (is_index) {
            const struct index index = {.name_bytes = relation->name_bytes,
                                        .columns = relation->columns};
            backend->index_context_bytes += (double)index_context(&index).used;
        }
        if (relation->oid >= FIRST_USER_OID) {
            backend->tables +=
                relation->kind == 'r' || relation->kind == 'p' || relation->kind == 'f';
            backend->indexes += is_index;
        }
    }
}

/*
 * The recorder readies every cache, which the backend would not have done. But one that has just
 * written the init file has readied them itself, and the recorder then adds next to nothing.
 * Returns the bytes that are the recorder's doing.
 */
static struct usage count_descriptors(struct tally *tally, const struct inventory *builtin)
{
    const struct trace *trace = tally->trace;
    struct census *used = &tally->backend->parts[PART_CACHE_DESCRIPTORS];
    struct census unused = {0};
    const bool readied_all = trace->recorder_bytes < LARGEST_CHUNK;
    for (enum syscache_id cache = 0; cache < SYSCACHE_COUNT; cache++)
        census_add(tally->later[cache].is_used || readied_all ? used : &unused,
                   request_for_cache_descriptor(builtin, cache, trace->major_version), 1);
    const struct usage recorders = census_price(&unused, trace->events.namedatalen);
    census_free(&unused);
    return recorders;
}

static void count_the_rest(struct backend *backend, const struct trace *trace,
                           struct usage recorders)
{
    struct usage counted = recorders;
    for (enum backend_part part = 0; part < PART_COUNT; part++)
        usage_add(&counted, census_price(&backend->parts[part], trace->events.namedatalen), 1);
    const double own_used = (double)trace->used_bytes - (double)trace->child_used_bytes;
    struct usage *rest = &backend->parts[PART_START].fixed;
    rest->small += fmax(own_used - usage_used_bytes(counted), 0);
    rest->child_used += (double)trace->child_used_bytes;
    rest->child_allocated += (double)trace->child_allocated_bytes;

    const double blocks =
        (double)trace->allocated_bytes - (double)trace->child_allocated_bytes - counted.large;
    const double room_for_unknown_large_chunks =
        1.25; /* fitted to the traces of tests/data/footprint */
    if (blocks > census_blocks_for(own_used - counted.large) * room_for_unknown_large_chunks)
        backend->least_blocks = blocks;
}

struct backend backend_of_trace(const struct trace *trace, const struct inventory *builtin)
{
    struct backend backend = {.touched = 1, .has_census = has_census(trace)};
    struct tally tally = {
        .trace = trace, .backend = &backend, .caches.census = &backend.parts[PART_CATCACHE]};
    count_events(&tally);
    if (backend.has_census) {
        count_relations(&backend, trace);
        census_add_bootstrap_descriptors(&backend.parts[PART_RELCACHE], builtin,
                                         trace->major_version);
        count_the_rest(&backend, trace, count_descriptors(&tally, builtin));
        return backend;
    }
    census_add_start(&backend.parts[PART_START], builtin);
    backend.index_context_bytes = backend.parts[PART_START].fixed.child_used;
    words_add(&backend.assumptions,
              text_of("The trace is incomplete or of format 1, so it has no census of the relation "
                      "cache. Each table in it has %d columns and no rules, triggers or defaults, "
                      "which may be too low or too high.",
                      ASSUMED_COLUMNS));
    return backend;
}
