/* Intervals for the centre of paired differences: Wilcoxon's by signed ranks, and Student's. */
#include "experiment/statistics.h"

#include <math.h>

enum {
    MOST_EXACT = 50,
    MOST_EXACT_PAIRS = MOST_EXACT * (MOST_EXACT + 1) / 2,
    HALVINGS = 60
};

/* Both take the values to be symmetric, and times are only nearly so. */
#define SKEW_CAUTION 0.5

/* The least and the greatest miss the median only if all values fall on one side of it. */
size_t fewest_values(double risk)
{
    return (size_t)ceil(1 - log2(risk));
}

/* Each value also pairs with itself. */
static size_t pair_count(size_t count)
{
    return count * (count + 1) / 2;
}

/* Wilcoxon's statistic is a sum of the ranks 1 to n, each taken or left by a fair coin. */
static size_t exact_rank(size_t count, double risk)
{
    double chances[MOST_EXACT_PAIRS + 1] = {1};
    for (size_t rank = 1; rank <= count; rank++)
        for (size_t sum = pair_count(rank) + 1; sum-- > 0;)
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
    size_t sum = 0;
    double tail = chances[0];
    while (2 * tail <= risk)
        tail += chances[++sum];
    return sum;
}

/* The statistic's tails are lighter than a normal's, so this errs towards a wider interval. */
static size_t approximate_rank(size_t count, double risk)
{
    const double n = (double)count;
    const double deviation = sqrt(n * (n + 1) * (2 * n + 1) / 24);
    double near = 0;
    double far = 10;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (near + far) / 2;
        if (erfc(middle / sqrt(2)) > risk)
            near = middle;
        else
            far = middle;
    }
    return (size_t)fmax(0, n * (n + 1) / 4 - far * deviation + 0.5);
}

size_t signed_rank_test_rank(size_t count, double risk)
{
    return count <= MOST_EXACT ? exact_rank(count, risk) : approximate_rank(count, risk);
}

static size_t pairs_up_to(const double *sorted, size_t count, double mean)
{
    size_t pairs = 0;
    size_t end = count;
    for (size_t first = 0; first < end; first++) {
        while (end > first && (sorted[first] + sorted[end - 1]) / 2 > mean)
            end--;
        pairs += end - first;
    }
    return pairs;
}

/* Found by halving, since 10,000 values have 50 million pairs. Ranks count from 1. */
static double mean_of_pair(const double *sorted, size_t count, size_t rank)
{
    double low = sorted[0];
    double high = sorted[count - 1];
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (pairs_up_to(sorted, count, middle) >= rank)
            high = middle;
        else
            low = middle;
    }
    return high;
}

/* Its centre is the estimate of Hodges and Lehmann. */
struct interval interval_of(const double *sorted, size_t count, double risk)
{
    const size_t pairs = pair_count(count);
    const double lower_middle = mean_of_pair(sorted, count, (pairs + 1) / 2);
    const double upper_middle = mean_of_pair(sorted, count, pairs / 2 + 1);
    struct interval interval = {(lower_middle + upper_middle) / 2, -INFINITY, INFINITY};
    size_t rank = signed_rank_test_rank(count, risk * SKEW_CAUTION);
    if (rank == 0 && count >= fewest_values(risk))
        rank = 1; /* from the least value to the greatest, which needs no symmetry */
    if (rank > 0) {
        interval.low = mean_of_pair(sorted, count, rank);
        interval.high = mean_of_pair(sorted, count, pairs + 1 - rank);
    }
    return interval;
}

/* The chance that |t| is below tan(angle) * sqrt(degrees), which is a finite series in the angle.
 */
static double chance_within(double angle, size_t degrees)
{
    const bool is_odd = degrees % 2 == 1;
    double term = is_odd ? cos(angle) : 1;
    double sum = 0;
    for (size_t power = is_odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_bound(size_t degrees, double risk)
{
    double near = 0;
    double far = M_PI_2;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (near + far) / 2;
        if (1 - chance_within(middle, degrees) > risk)
            near = middle;
        else
            far = middle;
    }
    return tan(far) * sqrt((double)degrees);
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

struct interval interval_of_mean(const double *values, size_t count, double risk)
{
    const double mean = mean_of(values, count);
    if (count < fewest_values(risk))
        return (struct interval){mean, -INFINITY, INFINITY};
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    const double error = sqrt(squares / (double)(count - 1) / (double)count);
    const double reach = student_bound(count - 1, risk * SKEW_CAUTION) * error;
    return (struct interval){mean, mean - reach, mean + reach};
}
