/* A trace is refused with its line, or else has only events that a worker can rely on. */
#include "support/fuzz.h"

#include "recorder/trace/reader.h"

#include <string.h>

static struct trace whole;

static void read_source(void *source)
{
    whole = read_trace(*(struct source *)source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (is_gzipped(data, size))
        return 0;
    struct source source = source_from_memory("f", data, size);
    begin_run();
    const char *refusal = failure_of(read_source, &source);
    if (refusal != NULL) {
        require(strncmp(refusal, "f:", 2) == 0);
        end_run();
        return 0;
    }
    const struct dataset trace = whole.events;
    const struct trace_event *events = trace.records;
    for (size_t i = 0; i < trace.count; i++) {
        const struct trace_event *event = &events[i];
        require(event->type <= EVENT_RESET &&
                (event->cache < SYSCACHE_COUNT || event->type == EVENT_RESET));
        for (size_t key = 0; key < event->key_count; key++)
            require(key < syscaches[event->cache].key_count &&
                    (syscaches[event->cache].key_types[key] == KEY_INTEGER ||
                     event->keys[key] < trace.strings.length));
        if (event->type == EVENT_MEMBER)
            require(i + 1 < trace.count && event[1].cache == event->cache &&
                    (event[1].type == EVENT_MEMBER || event[1].type == EVENT_LIST));
    }
    end_run();
    return 0;
}
