/* Sizes a workload's turns from a trial run, whose times are thrown away. */
#ifndef COMPARE_WORKERS_PILOT_H
#define COMPARE_WORKERS_PILOT_H

#include "compare/workers/job.h"

struct turn_plan {
    struct turn_request request;
    uint32_t count;
};

/* Both go by the slowest of the jobs, which spends about `seconds`. They exit at an interrupt. */
struct turn_plan plan_turns(const struct job *jobs, size_t count, double seconds);
struct turn_plan plan_solo_turn(const struct job *jobs, size_t count, double seconds);

#endif
