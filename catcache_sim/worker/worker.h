/*
 * The worker is private to the driver. It takes its settings as NAME=VALUE arguments and its
 * dataset on standard input, and prints one "name value" line for each result.
 */
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "workloads/workload.h"

struct timing_plan {
    size_t operations;       /* per batch; 0 asks for an estimate of their cost */
    size_t extra_operations; /* done but not counted, to test the method on a known slowdown */
    size_t batches; /* 0 only does the work, so that no clock sways a count of instructions */
    size_t stack_offset;
};

/* Returns the workload's state. */
void *time_workload(const struct workload *workload, const struct workload_options *options,
                    const struct timing_plan *plan);

/* Plays a trace once and checks it against the recording. Returns the script. */
void *replay_trace(const struct dataset *trace);

void print_count(const char *name, uint64_t count);
void print_facts(const struct workload_facts *facts);

#endif
