#include "experiment/results.h"

#include "support/median.h"

void results_allocate(struct results *results, size_t rounds)
{
    const size_t cells = results->workload_count * results->arm_count;
    results->arms = allocate_zeroed(results->arm_count, sizeof *results->arms);
    results->workloads = allocate_zeroed(results->workload_count, sizeof *results->workloads);
    results->counters = allocate_zeroed(cells, sizeof *results->counters);
    results->samples = allocate_zeroed(rounds * cells, sizeof *results->samples);
    results->data_seeds = allocate_zeroed(rounds, sizeof *results->data_seeds);
    results->layout_seeds =
        allocate_zeroed(rounds * results->arm_count, sizeof *results->layout_seeds);
}

void results_free(struct results *results)
{
    free(results->arms);
    free(results->workloads);
    free(results->counters);
    free(results->samples);
    free(results->data_seeds);
    free(results->layout_seeds);
    json_decref(results->strings);
    *results = (struct results){0};
}

struct sample median_sample(const struct results *results, size_t workload, size_t arm)
{
    const size_t rounds = results->rounds;
    double *times = allocate_zeroed(4 * rounds, sizeof *times);
    double *user = times + rounds, *system = user + rounds, *peak = system + rounds;
    for (size_t round = 0; round < rounds; round++) {
        const struct sample *sample = sample_at(results, round, workload, arm);
        times[round] = sample->ns_per_op;
        user[round] = sample->user_seconds;
        system[round] = sample->system_seconds;
        peak[round] = (double)sample->peak_bytes;
    }
    const struct sample median = {.ns_per_op = sort_for_median(times, rounds),
                                  .user_seconds = sort_for_median(user, rounds),
                                  .system_seconds = sort_for_median(system, rounds),
                                  .peak_bytes = (uint64_t)sort_for_median(peak, rounds)};
    free(times);
    return median;
}

double memory_ratio(const struct results *results, size_t workload, size_t arm)
{
    return (double)counters_at(results, workload, arm)->cache_bytes /
           (double)counters_at(results, workload, 0)->cache_bytes;
}

struct estimate estimate_arm(const struct results *results, size_t workload, size_t arm)
{
    double *ratios = allocate_zeroed(results->rounds, sizeof *ratios);
    for (size_t round = 0; round < results->rounds; round++)
        ratios[round] = sample_at(results, round, workload, arm)->ns_per_op /
                        sample_at(results, round, workload, 0)->ns_per_op;
    const struct estimate estimate =
        estimate_ratio(ratios, results->rounds, comparison_count(results), results->margin);
    free(ratios);
    return estimate;
}
