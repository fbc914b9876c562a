/* Runs a comparison's rounds. */
#ifndef EXPERIMENT_ROUNDS_H
#define EXPERIMENT_ROUNDS_H

#include "experiment/results.h"

struct schedule {
    const struct dataset *catalog; /* NULL for the built-in one */
    double batch_seconds, timeout;
    bool count_instructions;
};

/* Fills in results whose settings, arms and workloads are set. An interrupt keeps whole rounds. */
void run_comparison(struct results *results, const struct schedule *schedule);

/* The CPU's model, as the system names it. */
const char *cpu_name(void);

#endif
