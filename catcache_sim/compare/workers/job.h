/* A worker's life: it is started for a job, takes turns, and reports. */
#ifndef COMPARE_WORKERS_JOB_H
#define COMPARE_WORKERS_JOB_H

#include "compare/workers/configs.h"
#include "compare/workers/workload.h"
#include "experiment/measures.h"
#include "support/system/process.h"
#include "worker/protocol.h"

struct job {
    const struct config *config;
    const struct workload *workload;
    struct worker_settings settings;
    const char *executable; /* NULL for the worker as it was built */
    struct words wrapper;   /* a command to run the worker under, or nothing */
    double timeout;
};

struct worker_report {
    struct worker_counts counts;
    const char *compiler, *flags;
    const char *path;
    struct words mismatches;
};

struct worker {
    struct job job;
    struct process process;
    struct worker_ready ready;
};

/* Several can load at once: start them all, and then await each. */
void worker_start(struct worker *worker, const struct job *job);

/* These return false at an interrupt. Any other failure ends the program, naming the job. */
bool worker_await(struct worker *worker);
bool worker_take_turn(struct worker *worker, struct turn_request request, double *ns);
bool worker_finish(struct worker *worker, struct worker_report *report);

/* Lets it wind up, so that several can do so at once before worker_finish. */
void worker_dismiss(struct worker *worker);

/* For a job that takes no turns. */
bool run_worker(const struct job *job, struct worker_report *report);

/* Plays a recording once, untimed, for its counts at the end. Exits at an interrupt. */
struct worker_counts play_whole_trace(const struct job *job);

/* All but the time. */
struct sample sample_from(const struct worker_report *report);
struct counters counters_from(const struct worker_report *report);

/* Of those, only what describes the table. */
void count_table(struct counters *counters, const struct worker_counts *counts);

/* Counts a worker's instructions under valgrind. The counts repeat exactly on a noisy machine. */

/* Per operation, over whole periods of the work. NOT_MEASURED at an interrupt. */
double count_instructions(const struct job *job, uint64_t period);

#endif
