/* The statistics, on synthetic samples whose answers are known. */
#include "../unit.h"
#include "experiment/statistics.h"
#include "support/timing.h"

#include <math.h>

enum {
    ROUNDS = 40,
    TRIALS = 2000
};

static double uniform(uint64_t *random)
{
    return ((double)(random_next(random) >> 11) + 0.5) / 9007199254740992.0;
}

static double normal(uint64_t *random)
{
    return sqrt(-2 * log(uniform(random))) * cos(2 * M_PI * uniform(random));
}

/* Evenly spaced in the logarithm, and symmetric about the centre. */
static void spread(double *ratios, size_t count, double centre, double half_width)
{
    for (size_t i = 0; i < count; i++)
        ratios[i] = centre * exp(half_width * (2 * (double)i / (double)(count - 1) - 1));
}

static struct estimate estimate_spread(size_t count, double centre, double half_width)
{
    static double ratios[10000];
    spread(ratios, count, centre, half_width);
    return estimate_ratio(ratios, count, 1, 0.02, 0);
}

/* All of n values lie on one side of their median with a chance of 2 in 2^n. */
TEST(the_fewest_rounds_are_those_whose_range_holds_the_median)
{
    ck_assert_uint_eq(fewest_rounds(1), 6);
    ck_assert_uint_eq(fewest_rounds(25), 10);
    ck_assert_uint_eq(fewest_rounds(26), 11);
}

/* Each is one more than the critical value in the printed tables of Wilcoxon's test. */
TEST(signed_ranks_match_the_table)
{
    ck_assert_uint_eq(signed_rank_test_rank(5, 0.05), 0);
    ck_assert_uint_eq(signed_rank_test_rank(6, 0.05), 1);
    ck_assert_uint_eq(signed_rank_test_rank(10, 0.05), 9);
    ck_assert_uint_eq(signed_rank_test_rank(20, 0.05), 53);
    ck_assert_uint_eq(signed_rank_test_rank(20, 0.01), 38);
    ck_assert_uint_eq(signed_rank_test_rank(50, 0.05), 435);
    ck_assert_uint_eq(signed_rank_test_rank(50, 0.01), 374);
    const size_t approximated = signed_rank_test_rank(100, 0.01); /* 1,780 is exact */
    ck_assert(approximated >= 1770 && approximated <= 1780);
}

TEST(the_signed_rank_interval_runs_between_the_means_of_pairs)
{
    enum {
        COUNT = 20,
        PAIRS = 210,
        RANK = 53
    };
    uint64_t random = 1;
    double values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = exp(normal(&random));
    sort_for_median(values, COUNT);
    double means[PAIRS];
    size_t pairs = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = i; j < COUNT; j++)
            means[pairs++] = (values[i] + values[j]) / 2;

    const struct interval interval = interval_of(values, COUNT, 2 * 0.05);
    ck_assert_double_eq_tol(interval.centre, sort_for_median(means, PAIRS), 1e-9);
    ck_assert_double_eq_tol(interval.low, means[RANK - 1], 1e-9);
    ck_assert_double_eq_tol(interval.high, means[PAIRS - RANK], 1e-9);
}

TEST(with_the_fewest_rounds_the_interval_is_their_range)
{
    const double ratios[] = {4, 1, 32, 2, 16, 8};
    const struct estimate estimate = estimate_ratio(ratios, 6, 1, 0.02, 0);
    ck_assert_double_eq_tol(estimate.ratio, sqrt(4 * 8), 1e-9);
    ck_assert_double_eq_tol(estimate.low, 1, 1e-9);
    ck_assert_double_eq_tol(estimate.high, 32, 1e-9);
}

TEST(each_verdict_has_its_case)
{
    ck_assert_int_eq(estimate_spread(ROUNDS, 1, 0.01).verdict, VERDICT_EQUIVALENT);
    ck_assert_int_eq(estimate_spread(ROUNDS, 1.01, 0.001).verdict, VERDICT_EQUIVALENT);
    ck_assert_int_eq(estimate_spread(ROUNDS, 1.02, 0.01).verdict, VERDICT_SLOWER);
    ck_assert_int_eq(estimate_spread(ROUNDS, 0.9, 0.01).verdict, VERDICT_FASTER);
    ck_assert_int_eq(estimate_spread(ROUNDS, 1, 0.2).verdict, VERDICT_INCONCLUSIVE);
    ck_assert_int_eq(estimate_spread(ROUNDS, 0.985, 0.03).verdict,
                     VERDICT_FASTER); /* low is 0.975 */
    ck_assert_int_eq(estimate_spread(ROUNDS, 1.015, 0.03).verdict, VERDICT_SLOWER);
    const struct estimate too_few = estimate_spread(5, 2, 0.01);
    ck_assert(too_few.verdict == VERDICT_INCONCLUSIVE && isinf(too_few.high) &&
              too_few.rounds_needed == 6);
}

TEST(the_rounds_advised_are_about_what_settles_it)
{
    const size_t advised = estimate_spread(ROUNDS, 1, 0.2).rounds_needed;
    ck_assert_int_eq(estimate_spread(advised, 1, 0.2).verdict, VERDICT_EQUIVALENT);
    ck_assert_int_eq(estimate_spread(advised / 2, 1, 0.2).verdict, VERDICT_INCONCLUSIVE);
}

TEST(a_slow_minority_is_counted_and_withholds_equivalence)
{
    double ratios[ROUNDS];
    spread(ratios, ROUNDS, 1, 0.005);
    for (size_t i = 0; i < ROUNDS; i += 10)
        ratios[i] = 1.5;
    const struct estimate estimate = estimate_ratio(ratios, ROUNDS, 1, 0.02, 0);
    ck_assert(estimate.high < 1.02 && estimate.verdict == VERDICT_INCONCLUSIVE);
    ck_assert_uint_eq(estimate.outliers, 4);
}

/* Both sides share a drift, and either may get a spike. */
REPEATED_TEST(intervals_hold_the_truth_together_despite_drift_and_spikes, 2)
{
    const size_t comparisons = _i == 0 ? 1 : 12;
    const double truth = 1.05;
    uint64_t random = 1;
    size_t failures = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        bool all_hold = true;
        for (size_t comparison = 0; comparison < comparisons; comparison++) {
            double ratios[ROUNDS];
            double times[2];
            for (size_t round = 0; round < ROUNDS; round++) {
                for (size_t side = 0; side < 2; side++)
                    times[side] = (1 + (double)round / ROUNDS) * exp(0.02 * normal(&random)) *
                                  (uniform(&random) < 0.1 ? 2 : 1);
                ratios[round] = truth * times[0] / times[1];
            }
            const struct estimate estimate = estimate_ratio(ratios, ROUNDS, comparisons, 0.02, 0);
            all_hold = all_hold && estimate.low <= truth && truth <= estimate.high;
        }
        failures += !all_hold;
    }
    ck_assert(failures > TRIALS / 100 && failures <= TRIALS / 20);
}

TEST(students_bounds_match_the_table)
{
    ck_assert_double_eq_tol(student_bound(1, 0.05), 12.706, 0.001);
    ck_assert_double_eq_tol(student_bound(2, 0.05), 4.303, 0.001);
    ck_assert_double_eq_tol(student_bound(9, 0.01), 3.250, 0.001);
    ck_assert_double_eq_tol(student_bound(30, 0.001), 3.646, 0.001);
}

/* In one round of four, a chore makes a server take 3.56 times as long: 64% more in all. */
TEST(a_chore_in_a_few_rounds_counts_in_full)
{
    double plain[ROUNDS];
    double with_chores[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        plain[i] = 100;
        with_chores[i] = i % 4 == 0 ? 356 : 100;
    }
    const struct estimate slower = estimate_ratio_of_sums(with_chores, plain, ROUNDS, 1, 0.02, 0);
    ck_assert_double_eq_tol(slower.ratio, 1.64, 1e-9);
    ck_assert_int_eq(slower.verdict, VERDICT_SLOWER);
    const struct estimate faster = estimate_ratio_of_sums(plain, with_chores, ROUNDS, 1, 0.02, 0);
    ck_assert_double_eq_tol(faster.low * slower.high, 1, 1e-9);
}

/* The machine's speed differs from round to round by far more than the servers do. */
TEST(the_interval_of_sums_holds_the_truth_as_often_as_it_should)
{
    uint64_t random = 5;
    size_t misses = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double times[ROUNDS];
        double references[ROUNDS];
        for (size_t i = 0; i < ROUNDS; i++) {
            const double slowness = 1 + uniform(&random);
            times[i] = 1.03 * slowness * exp(0.02 * normal(&random));
            references[i] = slowness * exp(0.02 * normal(&random));
        }
        const struct estimate found = estimate_ratio_of_sums(times, references, ROUNDS, 1, 0.02, 0);
        misses += found.low > 1.03 || found.high < 1.03;
    }
    ck_assert(misses > TRIALS / 100 && misses < TRIALS / 20);
}
