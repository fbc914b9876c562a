#include "compare/workers/turn_plan.h"

#include "experiment/sampler.h"
#include "support/system/process.h"
#include "support/timing.h"

enum {
    TRIALS = 3,
    RANDOM_PASSES = 3,
    FEWEST_SLICES = 5,
    ENOUGH_SLICES = 64, /* to even out the machine's changes of speed in a long pass */
    /* Beyond these turns for each layout, only more layouts help. */
    MOST_REPEATS = 5,
    MOST_OTHER_TURNS = 20
};

/* A shared machine changes speed within a millisecond, so the shorter the better. */
#define SHORTEST_TURN_SECONDS 0.00005
#define SHORTEST_SLICE_SECONDS 0.00006
#define REFILL_SECONDS_A_BYTE 1e-9 /* to bring scattered entries back into the CPU's caches */
#define WARM_UP_SECONDS (SHORTEST_TURN_SECONDS / 2)
#define SHORTEST_TRIAL_SECONDS 0.0005
#define ENOUGH_TRIAL_SECONDS 0.1

/* The least of a few turns, each long enough to time. */
static struct workload_costs try_worker(struct worker *worker)
{
    struct workload_costs least = {.load_seconds = (double)worker->ready.load_ns / 1e9,
                                   .operation_seconds = INFINITY,
                                   .turn_seconds = INFINITY,
                                   .period = worker->ready.period > 0 ? worker->ready.period : 1,
                                   .is_periodic = worker->ready.period > 0,
                                   .can_skip = worker->ready.can_skip,
                                   .warms_itself_up = worker->ready.warms_itself_up};
    struct turn_request request = {.timed_operations = least.period};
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
        trials += timed < ENOUGH_TRIAL_SECONDS ? 1 : TRIALS;
    }
    return least;
}

struct workload_costs try_workload(const struct job *jobs, size_t count)
{
    struct workload_costs highest = {.period = 1};
    for (size_t i = 0; i < count; i++) {
        struct worker worker;
        worker_start(&worker, &jobs[i]);
        if (worker_await(&worker)) {
            pin_to_timing_cpu(0);
            const struct workload_costs costs = try_worker(&worker);
            unpin_from_timing_cpu(0);
            highest.load_seconds = fmax(highest.load_seconds, costs.load_seconds);
            highest.operation_seconds = fmax(highest.operation_seconds, costs.operation_seconds);
            highest.turn_seconds = fmax(highest.turn_seconds, costs.turn_seconds);
            highest.period = costs.period;
            highest.is_periodic = costs.is_periodic;
            highest.can_skip = costs.can_skip;
            highest.warms_itself_up = costs.warms_itself_up;
        }
        struct worker_report report;
        worker_finish(&worker, &report);
        exit_if_interrupted();
        highest.cache_bytes = fmax(highest.cache_bytes, (double)report.counts.cache_bytes);
    }
    return highest;
}

static uint32_t between(double least, double value, double most)
{
    return (uint32_t)fmax(least, fmin(value, most));
}

static uint64_t whole_periods_in(const struct workload_costs *costs, double seconds)
{
    const double periods = seconds / costs->operation_seconds / (double)costs->period;
    return costs->period * (uint64_t)fmax(1, round(periods));
}

/* Each layout loads the data for itself, and that may take a quarter of the time. */
static uint32_t layouts_to_load(const struct workload_costs *costs, double seconds, uint32_t most)
{
    return between(1, seconds / 4 / costs->load_seconds, most);
}

/*
 * A shorter slice would mostly time the return of the data that the other arms have evicted. It is
 * only the entries in use that must return, and they come in the order in which they were loaded.
 */
static double slice_seconds(const struct workload_costs *costs)
{
    return fmax(SHORTEST_SLICE_SECONDS, costs->cache_bytes * REFILL_SECONDS_A_BYTE / 4);
}

/* A repeat takes two layouts, each of which loads and skips through the work, and a warm-up. */
static uint32_t affordable_repeats(const struct workload_costs *costs, double seconds,
                                   uint32_t most_layouts)
{
    const double pass_seconds = (double)costs->period * costs->operation_seconds;
    const double repeat_seconds = 2 * (2 * costs->load_seconds) + 1.5 * pass_seconds;
    const uint32_t pairs_of_layouts = most_layouts / 2;
    return between(1, round(seconds / repeat_seconds), pairs_of_layouts);
}

/*
 * A layout leaves at least one slice between two of its own, so that it can warm up on the events
 * before each. It skips to there, and so goes through the work just once. Where there is time, each
 * slice is repeated in other layouts, since the machine's noise in a turn far exceeds a layout's
 * luck.
 */
static struct turn_plan plan_slices(const struct workload_costs *costs, double seconds,
                                    uint32_t most_layouts)
{
    const double period = (double)costs->period;
    const double pass_seconds = period * costs->operation_seconds;
    struct turn_plan plan = {.period = costs->period,
                             .repeats = affordable_repeats(costs, seconds, most_layouts)};
    plan.layouts =
        between(2 * plan.repeats, layouts_to_load(costs, seconds, most_layouts), INFINITY);
    const uint32_t fitting_slices = plan.repeats > 1 ? MAX_TURNS / plan.repeats : ENOUGH_SLICES;
    const double most_slices = fmin(period, fitting_slices);
    plan.slices = between(1, pass_seconds / slice_seconds(costs), most_slices);
    plan.count = plan.slices * plan.repeats;
    plan.operations = period / plan.slices;
    const double enough_to_warm_up = 4 * slice_seconds(costs) / costs->operation_seconds;
    plan.warm_up_operations = (uint64_t)fmin(plan.operations / 2, enough_to_warm_up);
    return plan;
}

/* A whole period touches all of its data. Operations at random take a few passes to do that. */
static double warm_up_seconds(const struct workload_costs *costs)
{
    if (costs->warms_itself_up || costs->period > 1)
        return WARM_UP_SECONDS;
    return fmax(WARM_UP_SECONDS, RANDOM_PASSES * costs->cache_bytes * REFILL_SECONDS_A_BYTE);
}

/* Where warming up is dear, turns are longer and fewer, so that the time is not all spent on it. */
static struct turn_plan plan_whole_turns(const struct workload_costs *costs, double seconds,
                                         uint32_t most_layouts)
{
    const double overhead = fmax(costs->turn_seconds, warm_up_seconds(costs));
    const double wanted_seconds = fmax(SHORTEST_TURN_SECONDS, overhead / 4);
    struct turn_plan plan = {.period = costs->period,
                             .warm_up_operations = whole_periods_in(costs, warm_up_seconds(costs)),
                             .operations = (double)whole_periods_in(costs, wanted_seconds)};
    const double warming = (double)plan.warm_up_operations * costs->operation_seconds;
    const double turn_cost =
        plan.operations * costs->operation_seconds + fmax(costs->turn_seconds, warming);
    const uint32_t layouts = layouts_to_load(costs, seconds, most_layouts);
    const double affordable = (seconds - layouts * costs->load_seconds) / turn_cost;
    const uint32_t turns_of_layout = costs->is_periodic ? MOST_REPEATS : MOST_OTHER_TURNS;
    plan.count = between(1, round(affordable), most_layouts * turns_of_layout);
    plan.layouts = between(1, layouts, plan.count);
    plan.repeats = costs->is_periodic ? plan.count : 1;
    return plan;
}

struct turn_plan plan_turns(const struct workload_costs *costs, double seconds,
                            uint32_t most_layouts)
{
    const double pass_seconds = (double)costs->period * costs->operation_seconds;
    if (costs->can_skip && pass_seconds >= FEWEST_SLICES * slice_seconds(costs))
        return plan_slices(costs, seconds, most_layouts);
    return plan_whole_turns(costs, seconds, most_layouts);
}

struct turn_plan plan_long_turns(const struct workload_costs *costs, double seconds, uint32_t count)
{
    return (struct turn_plan){.count = count,
                              .repeats = costs->is_periodic ? count : 1,
                              .layouts = 1,
                              .period = costs->period,
                              .warm_up_operations = whole_periods_in(costs, seconds / 2),
                              .operations = (double)whole_periods_in(costs, seconds)};
}

static uint64_t start_of(const struct turn_plan *plan, uint64_t slice)
{
    return plan->period * slice / plan->slices;
}

struct turn_request planned_turn(const struct turn_plan *plan, uint32_t turn)
{
    struct turn_request request = {.layout = turn % plan->layouts,
                                   .warm_up_operations = plan->warm_up_operations,
                                   .timed_operations = (uint64_t)plan->operations};
    if (plan->slices == 0)
        return request;

    const uint32_t slice = turn / plan->repeats;
    const uint64_t start = start_of(plan, slice);
    const uint64_t reached =
        turn >= plan->layouts ? start_of(plan, (turn - plan->layouts) / plan->repeats + 1) : 0;
    if (request.warm_up_operations > start - reached)
        request.warm_up_operations = start - reached;
    request.skipped_operations = start - reached - request.warm_up_operations;
    request.timed_operations = start_of(plan, slice + 1) - start;
    return request;
}
