/* Intervals for the centre of paired differences, which assume no particular distribution. */
#ifndef COMPARE_EXPERIMENT_INTERVALS_H
#define COMPARE_EXPERIMENT_INTERVALS_H

#include <stddef.h>

enum interval_method {
    SIGN_TEST, /* for samples taken one after another, whose tails are heavy */
    SIGNED_RANK_TEST
};

struct interval {
    double centre;
    double low, high; /* infinite if the values are too few */
};

/* `risk` is the chance that the interval misses the truth. */
struct interval interval_of(const double *sorted, size_t count, double risk,
                            enum interval_method method);

/* The k for which the k-th smallest and k-th largest bound the centre; 0 if there is none. */
size_t sign_test_rank(size_t count, double risk);        /* among the values */
size_t signed_rank_test_rank(size_t count, double risk); /* among the means of their pairs */

#endif
