/* Plays a recording once: to compare each hash and outcome with the server's, or just to count. */
#include "support/fail.h"
#include "worker/worker.h"
#include "worker/workloads/script.h"

#include <stdlib.h>

enum {
    MISMATCHES_SHOWN = 10
};

struct replay {
    const struct dataset *trace;
    struct script *script;
    struct worker_counts *counts;
    uint64_t searches[OUTCOME_NONE];
    struct untimed untimed;
};

static void mismatch(struct replay *replay, const struct trace_event *event, const char *what,
                     const char *recorded, const char *simulated)
{
    if (replay->counts->mismatches++ < MISMATCHES_SHOWN)
        printf(LINE_MISMATCH " line %u: %s %s recorded as %s, simulated as %s\n", event->line,
               event->cache < SYSCACHE_COUNT ? syscaches[event->cache].name : "reset", what,
               recorded, simulated);
}

static void check_number(struct replay *replay, const struct trace_event *event, const char *what,
                         bool hexadecimal, uint32_t recorded, uint32_t simulated)
{
    if (recorded == simulated)
        return;
    char texts[2][16];
    snprintf(texts[0], sizeof texts[0], hexadecimal ? "%08x" : "%u", recorded);
    snprintf(texts[1], sizeof texts[1], hexadecimal ? "%08x" : "%u", simulated);
    mismatch(replay, event, what, texts[0], texts[1]);
}

static void check_event(struct replay *replay, const struct trace_event *event,
                        const struct catcache *cache, const table_key *key, enum outcome outcome)
{
    if (outcome != event->outcome)
        mismatch(replay, event, "outcome", outcome_name(event->outcome), outcome_name(outcome));
    const bool has_name = cache->keys.name_at < event->key_count;
    if (has_name && (!name_key_hash_is_postgres || event_has_cut_name(replay->trace, event)))
        return;
    replay->counts->hashes_checked++;
    check_number(replay, event, "hash", true, event->hash,
                 leading_keys_hash(&cache->keys, key, event->key_count));
}

static void replay_search(struct replay *replay, const struct step *step,
                          const struct trace_event *event)
{
    const struct catcache *cache = cache_of(replay->script, step);
    const uint64_t loads = cache->loads;
    const bool found = play_untimed(&replay->untimed, replay->script, step, NULL) != 0;
    enum outcome outcome = found ? OUTCOME_HIT : OUTCOME_NEGATIVE_HIT;
    if (cache->loads != loads)
        outcome = found ? OUTCOME_LOAD : OUTCOME_NEGATIVE_LOAD;
    replay->counts->searches++;
    replay->searches[outcome]++;
    check_event(replay, event, cache, &step->key, outcome);
}

static void replay_list(struct replay *replay, const struct step *step,
                        const struct trace_event *event)
{
    bool *cached = allocate_zeroed(step->row_count, sizeof *cached);
    const struct catcache *cache = cache_of(replay->script, step);
    const uint64_t loads = cache->list_loads;
    const size_t members = play_untimed(&replay->untimed, replay->script, step, cached);
    const bool loaded = cache->list_loads != loads;
    for (uint32_t i = 0; loaded && event->outcome == OUTCOME_LOAD && i < step->row_count; i++)
        check_event(replay, event - step->row_count + i, cache,
                    &replay->script->rows[step->first_row + i].key,
                    cached[i] ? OUTCOME_HIT : OUTCOME_LOAD);
    check_event(replay, event, cache, &step->key, loaded ? OUTCOME_LOAD : OUTCOME_HIT);
    check_number(replay, event, "member count", false, event->number, (uint32_t)members);
    replay->counts->lists++;
    free(cached);
}

static void replay_drop(struct replay *replay, const struct step *step,
                        const struct trace_event *event)
{
    const size_t dropped = play_untimed(&replay->untimed, replay->script, step, NULL);
    check_number(replay, event, "count of dropped entries", false, event->number,
                 (uint32_t)dropped);
    replay->counts->invalidations++;
}

static void count_end(struct script *script, struct worker_counts *counts)
{
    struct workload_facts facts = {0};
    script_describe(script, &facts);
    count_facts(&facts, counts);
}

void *replay_trace(const struct dataset *trace, struct worker_counts *counts)
{
    struct script *script = script_from_trace(trace, 0);
    struct replay replay = {.trace = trace, .script = script, .counts = counts};
    const struct trace_event *events = trace->records;
    for (size_t i = 0; i < script->step_count; i++) {
        const struct step *step = &script->steps[i];
        if (step->type == EVENT_SEARCH)
            replay_search(&replay, step, &events[i]);
        else if (step->type == EVENT_LIST)
            replay_list(&replay, step, &events[i]);
        else if (step->type != EVENT_MEMBER)
            replay_drop(&replay, step, &events[i]);
    }

    untimed_free(&replay.untimed);
    counts->hits = replay.searches[OUTCOME_HIT];
    counts->negative_hits = replay.searches[OUTCOME_NEGATIVE_HIT];
    counts->loads = replay.searches[OUTCOME_LOAD];
    counts->negative_loads = replay.searches[OUTCOME_NEGATIVE_LOAD];
    counts->cut_names = script->cut_names;
    count_end(script, counts);
    return script;
}

void *count_recording(const struct dataset *recording, size_t cache_limit,
                      struct worker_counts *counts)
{
    struct script *script = script_from_trace(recording, cache_limit);
    struct untimed untimed = {0};
    for (size_t i = 0; i < script->order.count; i++)
        play_untimed(&untimed, script, &script->steps[script->order.items[i]], NULL);
    untimed_free(&untimed);
    count_end(script, counts);
    return script;
}
