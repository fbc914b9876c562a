#include "experiment/statistics.h"

#include "support/fail.h"
#include "support/timing.h"

#include <math.h>

#define FALSE_ALARM_RATE 0.05
#define MOST_ROUNDS_ADVISED 1e6

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"faster", "slower", "equivalent", "inconclusive"};
    return names[verdict];
}

/* Bonferroni's correction. */
static double risk_for_each(size_t comparisons)
{
    return FALSE_ALARM_RATE / (double)comparisons;
}

size_t fewest_rounds(size_t comparisons)
{
    return fewest_values(risk_for_each(comparisons));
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

/* An interval narrows with the root of the rounds. It must leave out 1, or fit the margin. */
static size_t rounds_to_settle(const struct estimate *estimate, size_t rounds, double margin,
                               double doubt)
{
    const double half_width = log(estimate->high / estimate->low) / 2 - log1p(doubt);
    const double distance = fabs(log(estimate->ratio));
    const double room = fmax(distance, log1p(margin) - distance) - log1p(doubt);
    if (room <= 0)
        return 0;
    const double shrink = half_width / room;
    const double needed = (double)rounds * fmax(shrink * shrink, 1.5);
    return (size_t)ceil(fmin(needed, MOST_ROUNDS_ADVISED) / 10) * 10;
}

/* From an interval of the ratio's logarithm. */
static struct estimate judge(struct interval interval, double mean_ratio, size_t rounds,
                             size_t comparisons, double margin, double doubt)
{
    struct estimate estimate = {.ratio = exp(interval.centre),
                                .low = exp(interval.low) / (1 + doubt),
                                .high = exp(interval.high) * (1 + doubt)};

    /* A median hides a slow minority of layouts; a mean does not. */
    const bool mean_is_within = fabs(mean_ratio - 1) <= margin;
    if (estimate.low >= 1 - margin && estimate.high <= 1 + margin && mean_is_within) {
        estimate.verdict = VERDICT_EQUIVALENT;
    } else if (excludes_equality(&estimate)) {
        estimate.verdict = estimate.low > 1 ? VERDICT_SLOWER : VERDICT_FASTER;
    } else {
        estimate.verdict = VERDICT_INCONCLUSIVE;
        estimate.rounds_needed = isfinite(estimate.high)
                                     ? rounds_to_settle(&estimate, rounds, margin, doubt)
                                     : fewest_rounds(comparisons);
    }
    return estimate;
}

struct estimate estimate_ratio(const double *ratios, size_t rounds, size_t comparisons,
                               double margin, double doubt)
{
    double *logs = allocate_zeroed(rounds, sizeof *logs);
    for (size_t i = 0; i < rounds; i++)
        logs[i] = log(ratios[i]);
    qsort(logs, rounds, sizeof *logs, compare_doubles);
    struct estimate estimate =
        judge(interval_of(logs, rounds, risk_for_each(comparisons)), exp(mean_of(logs, rounds)),
              rounds, comparisons, margin, doubt);
    estimate.outliers = count_outliers(logs, rounds);
    free(logs);
    return estimate;
}

/* To first order, a round moves the logarithm by its share of one sum less its share of the other.
 */
struct estimate estimate_ratio_of_sums(const double *times, const double *references, size_t rounds,
                                       size_t comparisons, double margin, double doubt)
{
    const double time = mean_of(times, rounds);
    const double reference = mean_of(references, rounds);
    double *logs = allocate_zeroed(rounds, sizeof *logs);
    for (size_t i = 0; i < rounds; i++)
        logs[i] = log(time / reference) + times[i] / time - references[i] / reference;
    qsort(logs, rounds, sizeof *logs, compare_doubles);
    struct estimate estimate = judge(interval_of_mean(logs, rounds, risk_for_each(comparisons)),
                                     time / reference, rounds, comparisons, margin, doubt);
    estimate.outliers = count_outliers(logs, rounds);
    free(logs);
    return estimate;
}
