/* From paired ratios to an interval and a verdict. */
#ifndef EXPERIMENT_STATISTICS_H
#define EXPERIMENT_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* Intervals for the centre of paired differences. */

struct interval {
    double centre;
    double low, high; /* infinite if the values are too few */
};

/* For any symmetric distribution. `risk` is the chance that the interval misses the truth. */
struct interval interval_of(const double *sorted, size_t count, double risk);

/* What |t| exceeds with that chance. */
double student_bound(size_t degrees, double risk);

double mean_of(const double *values, size_t count);

/* For their mean, by Student's t. Every value counts in full, however far out it lies. */
struct interval interval_of_mean(const double *values, size_t count, double risk);

/* That give an interval. */
size_t fewest_values(double risk);

/* The k for which the k-th least and greatest means of pairs bound the centre; 0 if there is none.
 */
size_t signed_rank_test_rank(size_t count, double risk);

/* From paired times to a ratio, an interval and a verdict. docs/method.md gives the reasons. */

enum verdict {
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_EQUIVALENT,
    VERDICT_INCONCLUSIVE,
    VERDICT_COUNT
};

struct estimate {
    double ratio;
    double low, high; /* 0 and infinity if the rounds are too few for an interval */
    enum verdict verdict;
    size_t rounds_needed; /* about what would settle an inconclusive verdict, or else 0 */
    size_t outliers;      /* rounds beyond the Tukey fences; they are counted, never dropped */
};

const char *verdict_name(enum verdict verdict);

/* That give an interval. */
size_t fewest_rounds(size_t comparisons);

/*
 * The intervals of `comparisons` such estimates hold together at 95%. A margin of 0.02 is 2%.
 * `doubt` widens the interval, for an error that is the same in every round.
 */
struct estimate estimate_ratio(const double *ratios, size_t rounds, size_t comparisons,
                               double margin, double doubt);

/* The same for the ratio of the sums, for rounds that may each do work which others do not. */
struct estimate estimate_ratio_of_sums(const double *times, const double *references, size_t rounds,
                                       size_t comparisons, double margin, double doubt);

static inline bool excludes_equality(const struct estimate *estimate)
{
    return estimate->low > 1 || estimate->high < 1;
}

#endif
