/* Runs a comparison's rounds. */
#ifndef EXPERIMENT_ROUNDS_H
#define EXPERIMENT_ROUNDS_H

#include "experiment/sampler.h"

/* Fills in results whose settings, arms and workloads are set. An interrupt keeps whole rounds. */
void run_experiment(struct results *results, const struct sampler *sampler);

#endif
