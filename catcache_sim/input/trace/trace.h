/* One backend's recorded catalog cache traffic: a dataset of struct trace_event. */
#ifndef INPUT_TRACE_TRACE_H
#define INPUT_TRACE_TRACE_H

#include "input/dataset.h"
#include "layout/syscaches.h"

enum event_type {
    EVENT_SEARCH,
    EVENT_MEMBER,
    EVENT_LIST,
    EVENT_INVALIDATE,
    EVENT_RESET
};

enum outcome {
    OUTCOME_HIT,
    OUTCOME_NEGATIVE_HIT,
    OUTCOME_LOAD,
    OUTCOME_NEGATIVE_LOAD,
    OUTCOME_NONE
};

struct trace_event {
    uint8_t type, outcome, cache, key_count;
    uint32_t hash, number, line;
    uint32_t keys[MAX_KEYS]; /* integers, or strings for the other key types */
};

static inline const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {"hit", "negative_hit", "load", "negative_load", "-"};
    return names[outcome];
}

#endif
