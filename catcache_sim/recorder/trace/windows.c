#include "recorder/trace/reader.h"

enum {
    MOST_WINDOWS = 8
};

bool keep_windows(struct dataset *trace, size_t window_events)
{
    if (trace->count <= window_events)
        return false;
    const size_t fitting = trace->count / window_events;
    const size_t windows = fitting < MOST_WINDOWS ? fitting : MOST_WINDOWS;
    const size_t spacing = trace->count / windows;
    struct trace_event *events = trace->records;
    size_t kept = 0;
    unsigned window = 0;
    for (size_t i = 0; i < trace->count; i++) {
        struct trace_event event = events[i];
        const bool is_within_list = i > 0 && kept > 0 && events[kept - 1].type == EVENT_MEMBER;
        if (!is_within_list) /* each lies at the end of its stretch */
            window = i % spacing >= spacing - window_events && i / spacing < windows
                         ? (unsigned)(i / spacing) + 1
                         : 0;
        event.window = window & MOST_WINDOW_NUMBER;
        if (window > 0 || !is_plain_hit(&event))
            events[kept++] = event;
    }
    trace->count = kept;
    return true;
}
