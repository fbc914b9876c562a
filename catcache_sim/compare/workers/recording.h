/* Makes one workload of the traces of any number of backends. Every event of each counts alike. */
#ifndef COMPARE_WORKERS_RECORDING_H
#define COMPARE_WORKERS_RECORDING_H

#include "compare/workers/workload.h"
#include "recorder/trace/reader.h"

/* Sums over the traces that have a certain kind of figures at their end. */
struct trace_totals {
    double events, cpu_ns;
    double statements, operators;
    double activities[ACTIVITY_COUNT];
    double yardsticks; /* the CPU time, counted in each trace's own yardstick */
};

/* Start with only the label. */
struct recording_builder {
    const char *label;
    struct dataset events;
    struct backend *backends;
    size_t backend_count, incomplete_count;
    struct ids ends; /* where each backend's events end in the sequence */
    struct trace_totals with_time, with_counts, with_activities;
};

/* Frees the trace. */
void recording_add(struct recording_builder *builder, struct trace *trace);

/* After at least one trace. */
struct workload recording_finish(struct recording_builder *builder);

#endif
