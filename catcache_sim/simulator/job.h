/* One run of one worker. */
#ifndef SIMULATOR_JOB_H
#define SIMULATOR_JOB_H

#include "experiment/measures.h"
#include "simulator/configs.h"
#include "simulator/workload.h"
#include "worker/protocol.h"

struct job {
    const struct config *config;
    const struct workload *workload;
    struct worker_settings settings; /* but for the CPU and the offsets */
    const char *executable;          /* NULL for the worker as it was built */
    uint32_t layout_seed;
    struct words wrapper; /* a command to run the worker under, or nothing */
    double timeout;
};

struct worker_report {
    struct worker_counts counts;
    const char *compiler;
    const char *path;
    struct words mismatches;
};

/* Returns false at an interrupt. Any other failure ends the program, naming the job. */
bool run_worker(const struct job *job, struct worker_report *report);

struct sample sample_from(const struct worker_report *report);
struct counters counters_from(const struct worker_report *report);

/* Operations per batch such that the slowest of these jobs takes about `seconds`. */
uint64_t pilot_operations(const struct job *jobs, size_t count, double seconds);

#endif
