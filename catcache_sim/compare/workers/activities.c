/*
 * Other programs can take the CPU's last cache for seconds at a time. Some of these then take five
 * times as long, and so does a server. So they are timed again and again during a run, all arms
 * within a moment, and the median counts.
 */
#include "compare/workers/activities.h"

#include "compare/workers/shipped.h"
#include "support/timing.h"

#include <unistd.h>

enum {
    FEWEST_OPERATIONS = 1024
};

static const char *const workloads[ACTIVITY_COUNT] = {
#define ACTIVITY(identifier, unit, workload, cost) workload,
#include "layout/activities.def"
#undef ACTIVITY
};

/* Of one operation. At an interrupt it means nothing. */
static double time_activity(const struct job *job)
{
    struct worker worker;
    worker_start(&worker, job);
    double ns = 0;
    if (worker_await(&worker)) {
        const uint64_t period = worker.ready.period;
        const uint64_t operations = period * ((FEWEST_OPERATIONS + period - 1) / period);
        const struct turn_request request = {.warm_up_operations = period,
                                             .timed_operations = operations};
        worker_take_turn(&worker, request, &ns);
        ns /= (double)operations;
    }
    struct worker_report report;
    worker_finish(&worker, &report);
    return ns;
}

/* The baseline's median, times the median of the arm's ratios to it. */
static double typical_ns(const double *ours, const double *baselines, size_t count)
{
    double times[MOST_ACTIVITY_TRIALS];
    double ratios[MOST_ACTIVITY_TRIALS];
    for (size_t trial = 0; trial < count; trial++) {
        times[trial] = baselines[trial];
        ratios[trial] = ours[trial] / baselines[trial];
    }
    return sort_for_median(times, count) * sort_for_median(ratios, count);
}

void time_activities(struct activity_trials *trials, struct results *results,
                     const struct config *configs, double timeout)
{
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        const struct workload workload = shipped_workload(workloads[activity], NULL);
        for (size_t arm = 0; !is_control(results, arm) && !interrupted(); arm++)
            trials->ns[activity][arm][trials->count] =
                time_activity(&(struct job){.config = &configs[arm],
                                            .workload = &workload,
                                            .settings.seed = results->seed + trials->count,
                                            .timeout = timeout});
        close(workload.input);
    }
    if (interrupted())
        return;
    trials->count++;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        for (size_t arm = 0; !is_control(results, arm); arm++)
            results->arms[arm].activity_ns[activity] =
                typical_ns(trials->ns[activity][arm], trials->ns[activity][0], trials->count);
}
