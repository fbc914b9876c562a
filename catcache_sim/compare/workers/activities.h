/* Times what a recording only counts: one of each activity, in each configuration. */
#ifndef COMPARE_WORKERS_ACTIVITIES_H
#define COMPARE_WORKERS_ACTIVITIES_H

#include "compare/workers/job.h"

enum {
    MOST_ACTIVITY_TRIALS = 9
};

/* Start from zeros. */
struct activity_trials {
    double ns[ACTIVITY_COUNT][MAX_ARMS][MOST_ACTIVITY_TRIALS];
    size_t count;
};

/* Adds a trial, for which there must be room, and works each arm's activity_ns out anew. */
void time_activities(struct activity_trials *trials, struct results *results,
                     const struct config *configs, double timeout);

#endif
