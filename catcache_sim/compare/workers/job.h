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
    struct worker_settings settings; /* but for the offsets */
    const char *executable;          /* NULL for the worker as it was built */
    uint32_t layout_seed;
    struct words wrapper; /* a command to run the worker under, or nothing */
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
    uint64_t period;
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

/* Plays the workload's `whole_input` once, untimed. Exits at an interrupt. */
struct worker_counts play_whole_trace(const struct job *job);

/* All but the time. */
struct sample sample_from(const struct worker_report *report);
struct counters counters_from(const struct worker_report *report);

/* Sizes a workload's turns from a trial run, whose times are thrown away. */

struct turn_plan {
    struct turn_request request;
    uint32_t count;
};

/* Both go by the slowest of the jobs, which spends about `seconds`. They exit at an interrupt. */
struct turn_plan plan_turns(const struct job *jobs, size_t count, double seconds);
struct turn_plan plan_solo_turn(const struct job *jobs, size_t count, double seconds);

/* Counts a worker's instructions under valgrind. The counts repeat exactly on a noisy machine. */

void require_valgrind(void);

/* Per operation. NOT_MEASURED at an interrupt. */
double count_instructions(const struct job *job);

#endif
