/* Runs a comparison's rounds. */
#ifndef COMPARE_EXPERIMENT_ROUNDS_H
#define COMPARE_EXPERIMENT_ROUNDS_H

#include "compare/experiment/sampler.h"

/* Cuts the planned rounds down to what fits in the time. The results have no say in that. */
struct time_limit {
    double seconds;
    size_t fewest_rounds;
};

#define NO_TIME_LIMIT ((struct time_limit){INFINITY, 0})

/* Fills in results whose settings, arms and workloads are set. An interrupt keeps whole rounds. */
void run_experiment(struct results *results, const struct sampler *sampler,
                    struct time_limit limit);

#endif
