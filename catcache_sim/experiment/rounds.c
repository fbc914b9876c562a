/*
 * In each round every arm gets a new layout. Then, for each workload, the arms take short turns in
 * an ever new order, on the same data. A change in the machine's speed thus falls on them all.
 */
#include "experiment/sampler.h"

#include "support/fail.h"
#include "support/random.h"
#include "support/system/process.h"
#include "support/timing.h"

#include <inttypes.h>

struct experiment {
    struct results *results;
    const struct sampler *sampler;
    uint64_t random;
};

void require_valgrind(void)
{
    run_program("--instructions needs valgrind, which", WORDS("valgrind", "--version"));
}

/* With a fixed layout, each arm keeps that of the first round, as a single build would. */
static void start_round(struct experiment *experiment, size_t number)
{
    struct results *results = experiment->results;
    uint32_t *seeds = &results->layout_seeds[number * results->arm_count];
    const struct round round = {.number = number,
                                .data_seed = (uint32_t)random_next(&experiment->random),
                                .layout_seeds = seeds,
                                .has_new_layouts =
                                    number == 0 || *results->fixed_layout_reason == '\0'};
    results->data_seeds[number] = round.data_seed;
    for (size_t arm = 0; arm < results->arm_count; arm++)
        seeds[arm] = round.has_new_layouts ? (uint32_t)random_next(&experiment->random)
                                           : results->layout_seeds[arm];

    const char *failure = experiment->sampler->start_round(experiment->sampler->state, &round);
    if (failure == NULL || interrupted())
        return;
    if (number > 0)
        fail("cannot link round %zu: %s", number + 1, failure);
    tell_user("going on with one code layout for each configuration: %s", failure);
    results->fixed_layout_reason = failure;
}

/* Where names merge, a search finds whichever of their rows was loaded, so arms may differ. */
static bool should_agree(const struct results *results, size_t workload, size_t arm, size_t other)
{
    const double merged = counters_at(results, workload, arm)->merged_names;
    if (merged > 0 && results->cache_limit > 0)
        return false;
    return !is_measured(merged) || merged == counters_at(results, workload, other)->merged_names;
}

static void check_same_work(const struct results *results, size_t round, size_t workload)
{
    for (size_t arm = 1; arm < results->arm_count; arm++) {
        for (size_t other = 0; other < arm; other++) {
            const uint64_t ours = sample_at(results, round, workload, arm)->checksum;
            const uint64_t theirs = sample_at(results, round, workload, other)->checksum;
            if (ours != theirs && should_agree(results, workload, arm, other))
                fail("%s on %s: the worker's checksum %016" PRIx64 " disagrees with the %016" PRIx64
                     " of %s, so they did not do the same work",
                     results->arms[arm].label, results->workloads[workload].name, ours, theirs,
                     results->arms[other].label);
        }
    }
}

/* Also notes each arm's position in the first turn. */
static void take_turns(struct experiment *experiment, struct turns *turns, size_t *positions)
{
    const struct sampler *sampler = experiment->sampler;
    /* The count follows the machine's speed, and must not change what a seed plans next. */
    uint64_t random = random_next(&experiment->random);
    for (size_t turn = 0; turn < turns->count; turn++) {
        size_t order[MAX_ARMS];
        random_order(&random, order, turns->arm_count);
        for (size_t position = 0; position < turns->arm_count && !interrupted(); position++) {
            const size_t arm = order[position];
            turns->times[turn][arm] = sampler->take_turn(sampler->state, arm, turn);
            if (turn == 0)
                positions[arm] = position;
        }
    }
}

static bool run_workload(struct experiment *experiment, size_t round, size_t workload)
{
    struct results *results = experiment->results;
    const struct sampler *sampler = experiment->sampler;
    struct turns turns = {.count = results->workloads[workload].turns,
                          .arm_count = results->arm_count,
                          .repeats = results->workloads[workload].repeats};
    struct sample *samples = sample_at(results, round, workload, 0);
    struct counters counters[MAX_ARMS];
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        samples[arm] = empty_sample();
        counters[arm] = empty_counters();
    }
    size_t positions[MAX_ARMS] = {0};
    sampler->start_workload(sampler->state, workload);
    take_turns(experiment, &turns, positions);
    sampler->finish_workload(sampler->state, samples, counters);
    if (interrupted())
        return false;

    for (size_t arm = 0; arm < results->arm_count; arm++) {
        samples[arm].ns_per_op = time_in_turns(&turns, arm);
        samples[arm].position = positions[arm];
        if (round == 0)
            *counters_at(results, workload, arm) = counters[arm];
    }
    check_same_work(results, round, workload);
    return true;
}

static bool run_round(struct experiment *experiment, size_t round)
{
    start_round(experiment, round);
    for (size_t workload = 0; workload < experiment->results->workload_count; workload++)
        if (interrupted() || !run_workload(experiment, round, workload))
            return false;
    return true;
}

static size_t rounds_that_fit(struct time_limit limit, size_t done, double seconds, size_t most)
{
    const double fitting = floor(limit.seconds / seconds * (double)done);
    const double least = fmax((double)limit.fewest_rounds, (double)done);
    return (size_t)fmin(fmax(fitting, least), (double)most);
}

void run_experiment(struct results *results, const struct sampler *sampler, struct time_limit limit)
{
    const size_t most_rounds = results->planned_rounds;
    struct experiment experiment = {results, sampler, results->seed};
    sampler->prepare(sampler->state, results);
    const double start = monotonic_seconds();
    while (results->rounds < results->planned_rounds) {
        progress_bar(results->rounds, results->planned_rounds, monotonic_seconds() - start);
        if (!run_round(&experiment, results->rounds))
            break;
        results->rounds++;
        results->seconds = monotonic_seconds() - start;
        results->planned_rounds =
            rounds_that_fit(limit, results->rounds, results->seconds, most_rounds);
    }
    sampler->stop(sampler->state);
    progress_clear();
}
