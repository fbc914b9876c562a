/* Plans of turns, played on a made-up worker whose every operation has a known cost. */
#include "../unit.h"
#include "compare/workers/turn_plan.h"
#include "experiment/sampler.h"

enum {
    MOST_LAYOUTS = 12,
    DEAR_FACTOR = 1000
};

/* The second arm takes DEAR_FACTOR times as long over these operations, and over no others. */
struct phase {
    uint64_t first, count;
};

static double cost_with(struct phase phase, uint64_t first, uint64_t count)
{
    const double start = fmax((double)first, (double)phase.first);
    const double end = fmin((double)(first + count), (double)(phase.first + phase.count));
    return (double)count + (DEAR_FACTOR - 1) * fmax(end - start, 0);
}

static double ratio_under(const struct turn_plan *plan, struct phase phase)
{
    static struct turns turns;
    turns = (struct turns){.count = plan->count, .arm_count = 2, .repeats = plan->repeats};
    uint64_t positions[MOST_LAYOUTS] = {0};
    for (uint32_t turn = 0; turn < plan->count; turn++) {
        const struct turn_request request = planned_turn(plan, turn);
        ck_assert_uint_lt(request.layout, plan->layouts);
        uint64_t *position = &positions[request.layout];
        *position += request.skipped_operations + request.warm_up_operations;
        turns.times[turn][0] = (double)request.timed_operations;
        turns.times[turn][1] = cost_with(phase, *position, request.timed_operations);
        *position += request.timed_operations;
    }
    return time_in_turns(&turns, 1) / time_in_turns(&turns, 0);
}

static struct workload_costs recording_of(uint64_t events, double load_seconds)
{
    return (struct workload_costs){.load_seconds = load_seconds,
                                   .operation_seconds = 30e-9,
                                   .turn_seconds = 20e-6,
                                   .cache_bytes = 50000,
                                   .period = events,
                                   .is_periodic = true,
                                   .can_skip = true};
}

TEST(a_small_phase_counts_by_its_cost_wherever_it_lies_in_a_recording)
{
    static const uint64_t lengths[] = {20011, 170003, 390000, 420000, 10000019, 199999999};
    static const double loads[] = {1e-4, 2e-3, 1};
    bool has_repeated = false;
    for (size_t i = 0; i < LENGTH_OF(lengths) * LENGTH_OF(loads); i++) {
        const uint64_t events = lengths[i / LENGTH_OF(loads)];
        const struct workload_costs costs = recording_of(events, loads[i % LENGTH_OF(loads)]);
        const struct turn_plan plan = plan_turns(&costs, 0.045, MOST_LAYOUTS);
        ck_assert(plan.slices > 1 && plan.count <= MAX_TURNS);
        has_repeated = has_repeated || plan.repeats > 1;

        const uint64_t count = events / 500;
        const double truth = 1 + (DEAR_FACTOR - 1) * (double)count / (double)events;
        ck_assert_double_eq_tol(ratio_under(&plan, (struct phase){0, count}), truth, 1e-9);
        ck_assert_double_eq_tol(ratio_under(&plan, (struct phase){events / 2, count}), truth, 1e-9);
        ck_assert_double_eq_tol(ratio_under(&plan, (struct phase){events - count, count}), truth,
                                1e-9);
    }
    ck_assert(has_repeated);
}

TEST(spare_time_goes_into_repeats_and_each_has_room_to_warm_up)
{
    const struct workload_costs brief = recording_of(50000, 5e-4);
    const struct workload_costs lengthy = recording_of(5000000, 5e-2);
    ck_assert_uint_eq(plan_turns(&lengthy, 0.045, MOST_LAYOUTS).repeats, 1);

    const struct turn_plan plan = plan_turns(&brief, 0.045, MOST_LAYOUTS);
    ck_assert_uint_eq(plan.repeats, MOST_LAYOUTS / 2);
    for (uint32_t turn = plan.repeats; turn < plan.count; turn++)
        ck_assert_uint_eq(planned_turn(&plan, turn).warm_up_operations, plan.warm_up_operations);
}

TEST(a_short_recording_is_timed_in_whole_passes)
{
    const struct workload_costs costs = recording_of(1843, 1e-4);
    const struct turn_plan plan = plan_turns(&costs, 0.045, MOST_LAYOUTS);
    ck_assert(plan.count > 1 && plan.repeats == plan.count);
    for (uint32_t turn = 0; turn < plan.count; turn++) {
        const struct turn_request request = planned_turn(&plan, turn);
        ck_assert(request.timed_operations > 0 && request.timed_operations % 1843 == 0);
        ck_assert(request.skipped_operations == 0 && request.warm_up_operations % 1843 == 0);
    }
}

TEST(a_chore_in_one_turn_of_work_that_never_repeats_is_counted)
{
    const struct workload_costs costs = {
        .load_seconds = 1, .operation_seconds = 30e-9, .turn_seconds = 20e-6, .period = 1};
    const struct workload_costs quick_to_load = {
        .load_seconds = 1e-4, .operation_seconds = 30e-9, .turn_seconds = 20e-6, .period = 1};
    ck_assert_uint_eq(plan_turns(&costs, 0.045, MOST_LAYOUTS).layouts, 1);
    ck_assert_uint_eq(plan_turns(&quick_to_load, 0.045, MOST_LAYOUTS).layouts, MOST_LAYOUTS);

    const struct turn_plan plan = plan_turns(&quick_to_load, 0.045, 1);
    ck_assert_uint_gt(plan.count, 2);
    const struct phase chore = {plan.warm_up_operations, 1};
    const double truth = 1 + (DEAR_FACTOR - 1) / (plan.count * plan.operations);
    ck_assert_double_eq_tol(ratio_under(&plan, chore), truth, 1e-9);
}

/* Of 2,000 entries, 5 in 100 are still untouched after 6,000 searches at random. */
TEST(a_table_that_is_searched_at_random_is_warmed_up_whole)
{
    const struct workload_costs costs = {.load_seconds = 1e-4,
                                         .operation_seconds = 30e-9,
                                         .turn_seconds = 1e-5,
                                         .cache_bytes = 2000 * 100,
                                         .period = 1};
    const struct turn_plan plan = plan_turns(&costs, 0.045, 12);
    ck_assert_uint_ge(planned_turn(&plan, 0).warm_up_operations, 6000);
}
