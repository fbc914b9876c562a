/* A trace in memory, from a file. */
#ifndef RECORDER_TRACE_READER_H
#define RECORDER_TRACE_READER_H

#include "input/source.h"
#include "recorder/trace/trace.h"
#include "support/options/arguments.h"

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
    uint64_t statements, operators, catalog_query_ns;
    uint64_t yardstick_ns; /* 0 from an earlier recorder, which had none of those */
    struct recorded_relation *relations;
    size_t relation_count;
};

struct trace read_trace(struct source source);
void trace_free(struct trace *trace);

/* The option --trace. Input that cannot be read ends the program with a message. */

/* Each file that is named, and of a folder the `most` largest. */
struct words trace_paths(const struct arguments *arguments, size_t most);

/* Warns of one that is incomplete. */
struct trace load_trace(const struct arguments *arguments, const char *path);

/*
 * Marks evenly spaced windows in a long trace, and drops the hits between them. What is left there
 * still brings the caches to their state at each window. Returns whether the trace was that long.
 */
bool keep_windows(struct dataset *trace, size_t window_events);

#endif
