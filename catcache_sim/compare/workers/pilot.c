#include "compare/workers/job.h"

#include "support/system/process.h"
#include "support/timing.h"

enum {
    TRIALS = 3,
    MOST_TURNS = 20 /* beyond these, only more layouts help */
};

/* A shared machine changes speed within a millisecond, so the shorter the better. */
#define SHORTEST_TURN_SECONDS 0.00015
#define SHORTEST_TRIAL_SECONDS 0.0005

struct costs {
    double operation_seconds;
    double turn_seconds; /* beside its operations: the warm-up, and two switches of process */
    uint64_t period;
};

/* The least of a few turns, each long enough to time. */
static struct costs try_worker(struct worker *worker)
{
    struct costs least = {INFINITY, INFINITY, worker->period};
    struct turn_request request = {.timed_operations = worker->period};
    for (size_t trials = 0; trials < TRIALS;) {
        const double start = monotonic_seconds();
        double ns;
        if (!worker_take_turn(worker, request, &ns))
            break;
        const double timed = ns / 1e9;
        if (timed < SHORTEST_TRIAL_SECONDS) {
            request.timed_operations *= 4;
            continue;
        }
        least.turn_seconds = fmin(least.turn_seconds, monotonic_seconds() - start - timed);
        least.operation_seconds =
            fmin(least.operation_seconds, timed / (double)request.timed_operations);
        trials++;
    }
    return least;
}

static struct costs highest_costs(const struct job *jobs, size_t count)
{
    struct costs highest = {.period = 1};
    for (size_t i = 0; i < count; i++) {
        struct worker worker;
        worker_start(&worker, &jobs[i]);
        if (worker_await(&worker)) {
            const struct costs costs = try_worker(&worker);
            highest.operation_seconds = fmax(highest.operation_seconds, costs.operation_seconds);
            highest.turn_seconds = fmax(highest.turn_seconds, costs.turn_seconds);
            highest.period = costs.period;
        }
        struct worker_report report;
        worker_finish(&worker, &report);
        exit_if_interrupted();
    }
    return highest;
}

static uint64_t operations_in(const struct costs *costs, double seconds)
{
    const double periods = seconds / costs->operation_seconds / (double)costs->period;
    return costs->period * (uint64_t)fmax(1, round(periods));
}

static struct turn_request turn_of(const struct costs *costs, double seconds)
{
    return (struct turn_request){.warm_up_operations = operations_in(costs, seconds / 2),
                                 .timed_operations = operations_in(costs, seconds)};
}

/* Where warming up is dear, turns are longer and fewer, so that the time is not all spent on it. */
struct turn_plan plan_turns(const struct job *jobs, size_t count, double seconds)
{
    const struct costs costs = highest_costs(jobs, count);
    const double turn_seconds = fmax(SHORTEST_TURN_SECONDS, costs.turn_seconds / 5);
    return (struct turn_plan){turn_of(&costs, turn_seconds),
                              (uint32_t)fmin(ceil(seconds / turn_seconds), MOST_TURNS)};
}

struct turn_plan plan_solo_turn(const struct job *jobs, size_t count, double seconds)
{
    const struct costs costs = highest_costs(jobs, count);
    return (struct turn_plan){turn_of(&costs, seconds), 1};
}
