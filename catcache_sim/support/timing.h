/* Taking times, and their median. */
#ifndef SUPPORT_TIMING_H
#define SUPPORT_TIMING_H

#include <stdint.h>
#include <stdlib.h>
#include <time.h>

static inline double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/*
 * The time of a fixed chain of multiplications, which follows the CPU's clock. It carries a time
 * over from one machine to another. Four to a statement keep it much the same without optimisation.
 */
static inline double yardstick_ns(void)
{
    static volatile uint64_t kept = 3;
    double least = 1;
    for (int trial = 0; trial < 10; trial++) {
        const double start = monotonic_seconds();
        const uint64_t factor = kept;
        uint64_t chain = factor;
        for (int i = 0; i < 4000; i++)
            chain = ((((chain * factor ^ 1) * factor ^ 2) * factor ^ 4) * factor) ^ 8;
        kept = chain;
        const double seconds = monotonic_seconds() - start;
        least = seconds < least ? seconds : least;
    }
    return least * 1e9;
}

static inline int compare_doubles(const void *left, const void *right)
{
    const double x = *(const double *)left;
    const double y = *(const double *)right;
    return (x > y) - (x < y);
}

/* Leaves the values, of which there must be some, sorted. */
static inline double sort_for_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

#endif
