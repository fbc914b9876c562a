/* The sampler that times workers. */
#ifndef COMPARE_WORKERS_SAMPLER_H
#define COMPARE_WORKERS_SAMPLER_H

#include "compare/workers/job.h"
#include "experiment/sampler.h"

/* What an arm gets at a workload in a round. */
struct effort {
    double seconds;   /* to load it and take its turns */
    uint32_t layouts; /* at most */
};

struct simulation {
    const struct config *configs;     /* by arm */
    const struct workload *workloads; /* by workload */
    struct effort effort;
    double timeout;
    bool is_solo; /* one long turn, so that arms hardly disturb each other */
    bool count_instructions;
};

/* The simulation must last as long as the sampler. */
struct sampler simulator_sampler(const struct simulation *simulation);

#endif
