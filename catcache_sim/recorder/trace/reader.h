#ifndef RECORDER_TRACE_READER_H
#define RECORDER_TRACE_READER_H

#include "input/bundled.h"
#include "recorder/trace/trace.h"

struct recorded_relation {
    uint32_t oid, columns, name_bytes, column_name_bytes;
    char kind;
};

/* What follows the events is there from format 2 on; otherwise it is 0. */
struct trace {
    struct dataset events;
    uint32_t major_version;
    const char *incomplete; /* why, or NULL */
    uint64_t cpu_ns, used_bytes, allocated_bytes, recorder_bytes;
    uint64_t child_used_bytes, child_allocated_bytes, missed_loads;
    struct recorded_relation *relations;
    size_t relation_count;
};

struct trace read_trace(struct source source);
void trace_free(struct trace *trace);

#endif
