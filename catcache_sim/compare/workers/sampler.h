/* The sampler that times workers. */
#ifndef COMPARE_WORKERS_SAMPLER_H
#define COMPARE_WORKERS_SAMPLER_H

#include "compare/experiment/sampler.h"
#include "compare/workers/job.h"

struct simulation {
    const struct config *configs;     /* by arm */
    const struct workload *workloads; /* by workload */
    double seconds;                   /* for an arm's turns at a workload in a round */
    double timeout;
    bool is_solo; /* one long turn, so that arms hardly disturb each other */
    bool count_instructions;
};

/* The simulation must last as long as the sampler. */
struct sampler simulator_sampler(const struct simulation *simulation);

#endif
