/* A trace in memory, from a file. */
#ifndef RECORDER_TRACE_READER_H
#define RECORDER_TRACE_READER_H

#include "input/source.h"
#include "layout/activities.h"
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
    uint64_t statements, operators;
    uint64_t yardstick_ns;               /* 0 from an earlier recorder, which had none of those */
    uint64_t activities[ACTIVITY_COUNT]; /* but for starting, which its census tells */
    uint64_t starting_ns;                /* 0 from a recorder that counted no activities */
    struct recorded_relation *relations;
    size_t relation_count;
};

struct trace read_trace(struct source source);
void trace_free(struct trace *trace);

/* The option --trace. Input that cannot be read ends the program with a message. */

/* The traces in a folder, in the order of their names; or else just the path itself. */
struct words traces_at(const char *path);

/* Those of a folder, without complaint if it has none or is not there. */
struct words traces_in_folder(const char *folder);

/* Warns of one that is incomplete. */
struct trace load_trace(const struct arguments *arguments, const char *path);

#endif
