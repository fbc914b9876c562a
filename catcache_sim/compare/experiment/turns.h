/* From the turns that a round's arms took, to one time for each arm. */
#ifndef COMPARE_EXPERIMENT_TURNS_H
#define COMPARE_EXPERIMENT_TURNS_H

#include "compare/experiment/results.h"

enum {
    MAX_TURNS = 64
};

struct turns {
    size_t count, arm_count;
    double times[MAX_TURNS][MAX_ARMS];
};

/* The arm's time at the machine's typical speed in these turns. */
double typical_time(const struct turns *turns, size_t arm);

#endif
