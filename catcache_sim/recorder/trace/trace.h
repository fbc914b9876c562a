/* One backend's recorded catalog cache traffic: a dataset of struct trace_event. */
#ifndef RECORDER_TRACE_TRACE_H
#define RECORDER_TRACE_TRACE_H

#include "layout/syscaches.h"
#include "recorder/trace/format.h"
#include "support/dataset.h"
#include "support/text_hash.h"

enum event_type {
    EVENT_SEARCH,
    EVENT_MEMBER,
    EVENT_LIST,
    EVENT_INVALIDATE,
    EVENT_RESET,
    EVENT_START /* of a backend, whose NAMEDATALEN is the number; see condense.h */
};

enum outcome {
    OUTCOME_HIT,
    OUTCOME_NEGATIVE_HIT,
    OUTCOME_LOAD,
    OUTCOME_NEGATIVE_LOAD,
    OUTCOME_NONE
};

enum {
    MOST_NAME_BYTES = 2047
};

/* Ten million of them must stay small. */
struct trace_event {
    unsigned type : 3, outcome : 3, key_count : 3;
    unsigned cache : 8;
    unsigned name_bytes : 11; /* of the names in a loaded row; 0 if not known */
    uint32_t hash, number, line;
    uint32_t keys[MAX_KEYS]; /* integers, or strings for the other key types */
};

static inline bool is_plain_hit(const struct trace_event *event)
{
    return event->type != EVENT_MEMBER &&
           (event->outcome == OUTCOME_HIT || event->outcome == OUTCOME_NEGATIVE_HIT);
}

static inline uint32_t event_key_hash(const struct trace_event *event)
{
    return text_hash((const char *)event->keys, sizeof event->keys, event->cache);
}

/* Of one dataset. */
static inline bool events_share_key(const struct trace_event *one, const struct trace_event *other)
{
    return one->cache == other->cache && one->key_count == other->key_count &&
           memcmp(one->keys, other->keys, sizeof one->keys) == 0;
}

static inline const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {TRACE_HIT, TRACE_NEGATIVE_HIT, TRACE_LOAD,
                                        TRACE_NEGATIVE_LOAD, TRACE_NOTHING};
    return names[outcome];
}

#endif
