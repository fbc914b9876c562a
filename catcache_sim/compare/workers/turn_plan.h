/*
 * Divides an arm's work at a workload in a round into turns, and those among its layouts. The plan
 * comes from a trial run, whose times are thrown away.
 */
#ifndef COMPARE_WORKERS_TURN_PLAN_H
#define COMPARE_WORKERS_TURN_PLAN_H

#include "compare/workers/job.h"

/* What the trial found, for the slowest of the arms. */
struct workload_costs {
    double load_seconds;      /* for one layout */
    double operation_seconds; /* on average */
    double turn_seconds;      /* beside its operations: the warm-up, and two switches of process */
    double cache_bytes;
    uint64_t period; /* see struct engine; 1 if the work is not periodic */
    bool is_periodic, can_skip, warms_itself_up;
};

/* Exits at an interrupt. */
struct workload_costs try_workload(const struct job *jobs, size_t count);

struct turn_plan {
    uint32_t count;
    uint32_t repeats; /* so many turns in a row do the very same work */
    uint32_t layouts;
    uint64_t period, warm_up_operations;
    double operations; /* in a turn; on average, if they are slices */

    /* Work that is too long for one turn is cut into slices. */
    uint32_t slices; /* or 0 */
};

/* Loading and turns take about `seconds`, or as long as it takes to do all of the work once. */
struct turn_plan plan_turns(const struct workload_costs *costs, double seconds,
                            uint32_t most_layouts);

/* `count` turns of about `seconds` each, none of them a slice. */
struct turn_plan plan_long_turns(const struct workload_costs *costs, double seconds,
                                 uint32_t count);

/* The turns must be taken in order. */
struct turn_request planned_turn(const struct turn_plan *plan, uint32_t turn);

#endif
