#include "experiment/results.h"

#include <string.h>

/* How far apart link order alone can set two servers. docs/figures.md has the measurement. */
#define SERVER_LAYOUT_SHARE 0.03

const char *const workload_kind_names[WORKLOAD_KIND_COUNT] = {"", "recorded", "stress", "server"};

void results_allocate(struct results *results, size_t rounds)
{
    const size_t cells = results->workload_count * results->arm_count;
    results->arms = allocate_for_good(results->arm_count, sizeof *results->arms);
    results->workloads = allocate_for_good(results->workload_count, sizeof *results->workloads);
    results->counters = allocate_for_good(cells, sizeof *results->counters);
    results->samples = allocate_for_good(rounds * cells, sizeof *results->samples);
    results->data_seeds = allocate_for_good(rounds, sizeof *results->data_seeds);
    results->layout_seeds =
        allocate_for_good(rounds * results->arm_count, sizeof *results->layout_seeds);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        results->arms[arm] = (struct arm){
            .label = "", .built_as = "", .flags = "", .compiled_with = "", .binary = ""};
}

bool results_have_workloads(const struct results *results, enum workload_kind kind)
{
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (results->workloads[workload].kind == kind)
            return true;
    return false;
}

bool varies_in_size(const struct results *results)
{
    bool varies = false;
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        if (results->arms[arm].namedatalen == 0)
            return false;
        varies = varies || results->arms[arm].namedatalen != results->arms[0].namedatalen;
    }
    return varies;
}

/* A verdict of faster or slower stands all the same: it would be a false alarm, or our mistake. */
bool arm_is_unaffected(const struct results *results, size_t workload, size_t arm)
{
    const char *ours = counters_at(results, workload, arm)->depends_on;
    const char *theirs = counters_at(results, workload, 0)->depends_on;
    if (!is_candidate(results, arm) || results->injected > 0 || ours == NULL || theirs == NULL)
        return false;
    const enum verdict verdict = estimate_arm(results, workload, arm).verdict;
    return strcmp(ours, theirs) == 0 && verdict != VERDICT_FASTER && verdict != VERDICT_SLOWER;
}

/* In each of the rows, which have an item for every arm. */
static void move_to_front(const struct results *results, size_t arm, void *rows, size_t row_count,
                          size_t item_size)
{
    char *moved = allocate_zeroed(1, item_size);
    for (size_t i = 0; i < row_count; i++) {
        char *row = (char *)rows + i * results->arm_count * item_size;
        memcpy(moved, row + arm * item_size, item_size);
        memmove(row + item_size, row, arm * item_size);
        memcpy(row, moved, item_size);
    }
    free(moved);
}

void results_make_baseline(struct results *results, size_t arm)
{
    const size_t workloads = results->workload_count;
    move_to_front(results, arm, results->arms, 1, sizeof *results->arms);
    move_to_front(results, arm, results->counters, workloads, sizeof *results->counters);
    move_to_front(results, arm, results->samples, results->rounds * workloads,
                  sizeof *results->samples);
    move_to_front(results, arm, results->layout_seeds, results->rounds,
                  sizeof *results->layout_seeds);
    if (results->controlled_arm == arm)
        results->controlled_arm = 0;
    else if (results->controlled_arm < arm)
        results->controlled_arm++;
}

struct sample median_sample(const struct results *results, size_t workload, size_t arm)
{
    return median_of_samples(sample_at(results, 0, workload, arm), results->rounds,
                             results->workload_count * results->arm_count);
}

/* A server's counts every round, as its ratios do. */
static double baseline_ns_per_op(const struct results *results, size_t workload)
{
    if (results->workloads[workload].kind != WORKLOAD_SERVER)
        return median_sample(results, workload, 0).ns_per_op;
    double sum = 0;
    for (size_t round = 0; round < results->rounds; round++)
        sum += sample_at(results, round, workload, 0)->ns_per_op;
    return sum / (double)results->rounds;
}

double typical_ns_per_op(const struct results *results, size_t workload, size_t arm)
{
    const double reference_ratio =
        estimate_arm(results, workload, reference_arm(results, arm)).ratio;
    return baseline_ns_per_op(results, workload) * reference_ratio *
           estimate_arm(results, workload, arm).ratio;
}

double memory_ratio(const struct results *results, size_t workload, size_t arm)
{
    return share_of(counters_at(results, workload, arm)->cache_bytes,
                    counters_at(results, workload, 0)->cache_bytes);
}

double added_misses(const struct results *results, size_t workload, size_t arm)
{
    return counters_at(results, workload, arm)->misses_per_op -
           counters_at(results, workload, 0)->misses_per_op;
}

/* The control is a second sample of the baseline, and their mean is less noisy than either. */
static size_t second_reference_arm(const struct results *results, size_t arm)
{
    if (results->controlled_arm == 0 && is_candidate(results, arm))
        return results->arm_count - 1;
    return reference_arm(results, arm);
}

double round_ratio(const struct results *results, size_t round, size_t workload, size_t arm)
{
    const struct sample *samples = sample_at(results, round, workload, 0);
    const double first = samples[reference_arm(results, arm)].ns_per_op;
    const double second = samples[second_reference_arm(results, arm)].ns_per_op;
    return samples[arm].ns_per_op / sqrt(first * second);
}

/* No number of rounds averages out the luck of two binaries that keep their layouts. */
double layout_doubt(const struct results *results, size_t workload, size_t arm)
{
    const char *binary = results->arms[arm].binary;
    const bool is_same = *binary != '\0' && strcmp(binary, results->arms[0].binary) == 0;
    if (results->workloads[workload].kind != WORKLOAD_SERVER || !is_candidate(results, arm) ||
        *results->fixed_layout_reason == '\0' || is_same)
        return 0;
    return SERVER_LAYOUT_SHARE;
}

/* A server may do a chore in only a few rounds, which a median would take for noise. */
static struct estimate estimate_server(const struct results *results, size_t workload, size_t arm)
{
    const size_t reference = reference_arm(results, arm);
    const size_t second = second_reference_arm(results, arm);
    double *times = allocate_zeroed(results->rounds, sizeof *times);
    double *references = allocate_zeroed(results->rounds, sizeof *references);
    for (size_t round = 0; round < results->rounds; round++) {
        const struct sample *samples = sample_at(results, round, workload, 0);
        times[round] = samples[arm].ns_per_op;
        references[round] = (samples[reference].ns_per_op + samples[second].ns_per_op) / 2;
    }
    const struct estimate estimate =
        estimate_ratio_of_sums(times, references, results->rounds, comparison_count(results),
                               results->margin, layout_doubt(results, workload, arm));
    free(times);
    free(references);
    return estimate;
}

struct estimate estimate_arm(const struct results *results, size_t workload, size_t arm)
{
    if (results->workloads[workload].kind == WORKLOAD_SERVER)
        return estimate_server(results, workload, arm);
    double *ratios = allocate_zeroed(results->rounds, sizeof *ratios);
    for (size_t round = 0; round < results->rounds; round++)
        ratios[round] = round_ratio(results, round, workload, arm);
    const struct estimate estimate =
        estimate_ratio(ratios, results->rounds, comparison_count(results), results->margin, 0);
    free(ratios);
    return estimate;
}
