#include "experiment/statistics.h"

#include "support/fail.h"
#include "support/median.h"

#include <math.h>

#define FALSE_ALARM_RATE 0.05
#define MOST_ROUNDS_ADVISED 1e6

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"faster", "slower", "equivalent", "inconclusive"};
    return names[verdict];
}

/* The sign test: each round falls below the true median as a fair coin falls heads. */
size_t interval_rank(size_t rounds, size_t comparisons)
{
    const double n = (double)rounds;
    const double allowed = FALSE_ALARM_RATE / (double)comparisons;
    double tail = 0;
    for (size_t rank = 0;; rank++) {
        const double k = (double)rank;
        tail += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2));
        if (2 * tail > allowed)
            return rank;
    }
}

size_t fewest_rounds(size_t comparisons)
{
    size_t rounds = 1;
    while (interval_rank(rounds, comparisons) == 0)
        rounds++;
    return rounds;
}

static size_t count_outliers(const double *sorted, size_t count)
{
    const double lower = sorted[count / 4];
    const double upper = sorted[count - 1 - count / 4];
    const double reach = 1.5 * (upper - lower);
    size_t outliers = 0;
    for (size_t i = 0; i < count; i++)
        outliers += sorted[i] < lower - reach || sorted[i] > upper + reach;
    return outliers;
}

/* An interval narrows with the root of the rounds. It must leave out 1, or fit inside the margin.
 */
static size_t rounds_to_settle(const struct estimate *estimate, size_t rounds, double margin)
{
    const double half_width = log(estimate->high / estimate->low) / 2;
    const double distance = fabs(log(estimate->ratio));
    const double shrink = half_width / fmax(distance, log1p(margin) - distance);
    const double needed = (double)rounds * fmax(shrink * shrink, 1.5);
    return (size_t)ceil(fmin(needed, MOST_ROUNDS_ADVISED) / 10) * 10;
}

struct estimate estimate_ratio(const double *ratios, size_t rounds, size_t comparisons,
                               double margin)
{
    double *logs = allocate_zeroed(rounds, sizeof *logs);
    double sum = 0;
    for (size_t i = 0; i < rounds; i++) {
        logs[i] = log(ratios[i]);
        sum += logs[i];
    }
    struct estimate estimate = {.ratio = exp(sort_for_median(logs, rounds)), .high = INFINITY};
    estimate.outliers = count_outliers(logs, rounds);
    const size_t rank = interval_rank(rounds, comparisons);
    if (rank > 0) {
        estimate.low = exp(logs[rank - 1]);
        estimate.high = exp(logs[rounds - rank]);
    }
    free(logs);

    /* A median hides a slow minority of layouts; the geometric mean does not. */
    const bool mean_is_within = fabs(exp(sum / (double)rounds) - 1) <= margin;
    if (estimate.low >= 1 - margin && estimate.high <= 1 + margin && mean_is_within) {
        estimate.verdict = VERDICT_EQUIVALENT;
    } else if (excludes_equality(&estimate)) {
        estimate.verdict = estimate.low > 1 ? VERDICT_SLOWER : VERDICT_FASTER;
    } else {
        estimate.verdict = VERDICT_INCONCLUSIVE;
        estimate.rounds_needed =
            rank > 0 ? rounds_to_settle(&estimate, rounds, margin) : fewest_rounds(comparisons);
    }
    return estimate;
}
