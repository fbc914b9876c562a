/*
 * Other programs can take the CPU's last cache for seconds at a time, and some of these then take
 * five times as long. So they are timed again and again during a run, and the least time counts.
 */
#include "compare/workers/activities.h"

#include "compare/workers/shipped.h"

#include <unistd.h>

enum {
    TURNS = 2,
    FEWEST_OPERATIONS = 2048
};

static const char *const workloads[ACTIVITY_COUNT] = {
#define ACTIVITY(identifier, unit, workload, cost) workload,
#include "layout/activities.def"
#undef ACTIVITY
};

/* Infinite at an interrupt. */
static double ns_of_turn(struct worker *worker)
{
    const uint64_t period = worker->ready.period;
    const uint64_t operations = period * ((FEWEST_OPERATIONS + period - 1) / period);
    const struct turn_request request = {.warm_up_operations = period,
                                         .timed_operations = operations};
    double ns;
    return worker_take_turn(worker, request, &ns) ? ns / (double)operations : INFINITY;
}

static void time_activity(const struct job *job, double *least_ns)
{
    struct worker worker;
    worker_start(&worker, job);
    const bool is_ready = worker_await(&worker);
    for (size_t turn = 0; turn < TURNS && is_ready; turn++) {
        const double ns = ns_of_turn(&worker);
        if (isfinite(ns) && (*least_ns == 0 || ns < *least_ns))
            *least_ns = ns;
    }
    struct worker_report report;
    worker_finish(&worker, &report);
}

void time_activities(struct results *results, const struct config *configs, double timeout)
{
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        const struct workload workload = shipped_workload(workloads[activity], NULL);
        for (size_t arm = 0; !is_control(results, arm) && !interrupted(); arm++)
            time_activity(&(struct job){.config = &configs[arm],
                                        .workload = &workload,
                                        .settings.seed = results->seed,
                                        .timeout = timeout},
                          &results->arms[arm].activity_ns[activity]);
        close(workload.input);
    }
}
