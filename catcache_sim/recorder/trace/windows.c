#include "recorder/trace/reader.h"

enum {
    MOST_WINDOWS = 8,
    WINDOW_EVENTS = 400000 /* more than a round's turns use */
};

bool keep_windows(struct dataset *trace)
{
    if (trace->count <= WINDOW_EVENTS)
        return false;
    const size_t fitting = trace->count / WINDOW_EVENTS;
    const size_t windows = fitting < MOST_WINDOWS ? fitting : MOST_WINDOWS;
    const size_t spacing = trace->count / windows;
    struct trace_event *events = trace->records;
    size_t kept = 0;
    unsigned window = 0;
    for (size_t i = 0; i < trace->count; i++) {
        struct trace_event event = events[i];
        const bool is_within_list = i > 0 && kept > 0 && events[kept - 1].type == EVENT_MEMBER;
        if (!is_within_list) /* each lies at the end of its stretch */
            window = i % spacing >= spacing - WINDOW_EVENTS && i / spacing < windows
                         ? (unsigned)(i / spacing) + 1
                         : 0;
        event.window = window & MOST_WINDOW_NUMBER;
        if (window > 0 || !is_plain_hit(&event))
            events[kept++] = event;
    }
    trace->count = kept;
    return true;
}
