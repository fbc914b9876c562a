/* Times what a recording only counts: one of each activity, in each configuration. */
#ifndef COMPARE_WORKERS_ACTIVITIES_H
#define COMPARE_WORKERS_ACTIVITIES_H

#include "compare/workers/job.h"

/* Fills in each arm's activity_ns, or lowers it. */
void time_activities(struct results *results, const struct config *configs, double timeout);

#endif
