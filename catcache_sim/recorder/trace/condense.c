#include "recorder/trace/condense.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The latest event of one key that got a record. */
struct latest {
    const struct trace_event *event;
    uint32_t record;
};

struct condenser {
    struct dataset *recording;
    const struct dataset *trace;
    struct latest *latest;
    size_t key_count;
    struct id_table by_key;
};

static struct latest *latest_for(struct condenser *condenser, const struct trace_event *event)
{
    const uint32_t hash = event_key_hash(event);
    EACH_ID (id, &condenser->by_key, hash) {
        assert(id < condenser->key_count);
        if (events_share_key(condenser->latest[id].event, event))
            return &condenser->latest[id];
    }
    id_table_add(&condenser->by_key, hash, (uint32_t)condenser->key_count);
    APPEND(condenser->latest, condenser->key_count, (struct latest){event, NO_ID});
    return &condenser->latest[condenser->key_count - 1];
}

static bool repeats(const struct trace_event *event, const struct latest *latest)
{
    return latest->record != NO_ID && is_plain_hit(event) && is_plain_hit(latest->event) &&
           event->outcome == latest->event->outcome && event->number == latest->event->number;
}

/* Each trace has strings of its own. */
static uint32_t add_record(const struct condenser *condenser, struct trace_event event)
{
    for (size_t i = 0; i < event.key_count; i++) {
        if (syscaches[event.cache].key_types[i] == KEY_INTEGER)
            continue;
        const char *key = dataset_string(condenser->trace, event.keys[i]);
        event.keys[i] = string_intern(&condenser->recording->strings, key, strlen(key));
    }
    dataset_append(condenser->recording, &event);
    return (uint32_t)condenser->recording->count - 1;
}

static uint32_t record_for(struct condenser *condenser, const struct trace_event *event)
{
    if (event->key_count == 0)
        return add_record(condenser, *event);
    struct latest *latest = latest_for(condenser, event);
    if (!repeats(event, latest))
        *latest = (struct latest){event, add_record(condenser, *event)};
    return latest->record;
}

bool condense_trace(struct dataset *recording, const struct dataset *trace)
{
    if (recording->sequence.count + trace->count > MOST_RECORDING_EVENTS ||
        !dataset_has_room(recording, trace->strings.length))
        return false;
    struct condenser condenser = {.recording = recording, .trace = trace};
    const struct trace_event start = {.type = EVENT_START,
                                      .outcome = OUTCOME_NONE,
                                      .cache = SYSCACHE_COUNT,
                                      .number = trace->namedatalen};
    ids_add(&recording->sequence, add_record(&condenser, start));
    const struct trace_event *events = trace->records;
    for (size_t i = 0; i < trace->count; i++) {
        const uint32_t record = record_for(&condenser, &events[i]);
        if (events[i].type != EVENT_MEMBER)
            ids_add(&recording->sequence, record);
    }
    free(condenser.latest);
    id_table_free(&condenser.by_key);
    return true;
}
