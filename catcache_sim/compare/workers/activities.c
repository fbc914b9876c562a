/*
 * These need no rounds. An estimate is good to a factor of two at best, and between two sizes these
 * times differ by far more than a layout's luck or the machine's noise.
 */
#include "compare/workers/activities.h"

#include "compare/workers/shipped.h"
#include "support/timing.h"

enum {
    TURNS = 7,
    FEWEST_OPERATIONS = 2048
};

static const char *const workloads[ACTIVITY_COUNT] = {
#define ACTIVITY(identifier, unit, workload, cost) workload,
#include "layout/activities.def"
#undef ACTIVITY
};

static double ns_of_turn(struct worker *worker)
{
    const uint64_t period = worker->ready.period;
    const uint64_t operations = period * ((FEWEST_OPERATIONS + period - 1) / period);
    const struct turn_request request = {.warm_up_operations = period,
                                         .timed_operations = operations};
    double ns;
    worker_take_turn(worker, request, &ns);
    exit_if_interrupted();
    return ns / (double)operations;
}

static void time_activity(struct results *results, enum activity activity,
                          const struct config *configs, double timeout)
{
    const struct workload workload = shipped_workload(workloads[activity], NULL);
    const size_t without_control = results->arm_count - 1;
    static struct worker workers[MAX_ARMS];
    for (size_t arm = 0; arm < without_control; arm++)
        worker_start(&workers[arm], &(struct job){.config = &configs[arm],
                                                  .workload = &workload,
                                                  .settings.seed = results->seed,
                                                  .timeout = timeout});
    for (size_t arm = 0; arm < without_control; arm++)
        worker_await(&workers[arm]);
    exit_if_interrupted();

    double times[MAX_ARMS][TURNS];
    for (size_t turn = 0; turn < TURNS; turn++)
        for (size_t arm = 0; arm < without_control; arm++)
            times[arm][turn] = ns_of_turn(&workers[arm]);
    for (size_t arm = 0; arm < without_control; arm++) {
        struct worker_report report;
        worker_finish(&workers[arm], &report);
        results->arms[arm].activity_ns[activity] = sort_for_median(times[arm], TURNS);
    }
}

void time_activities(struct results *results, const struct config *configs, double timeout)
{
    progress_show("timing what the recordings count");
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        time_activity(results, activity, configs, timeout);
}
