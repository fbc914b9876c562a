/* The sampler that times workers. */
#ifndef COMPARE_WORKERS_SAMPLER_H
#define COMPARE_WORKERS_SAMPLER_H

#include "compare/workers/job.h"
#include "experiment/sampler.h"
#include "support/system/process.h"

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

/*
 * Links workers anew with their functions in a random order. Where code happens to lie moves times
 * by a few percent, and with one binary per configuration that luck looks like a real difference.
 */

struct linkable {
    const char *object;
    struct words linker, sections;
};

struct linkable linkable_worker(const char *canonical_name);

/* Links workers[i] with seeds[i] as executables[i]. Returns NULL, or why that cannot be done. */
const char *link_layouts(const struct linkable *workers, const uint32_t *seeds,
                         const char *const *executables, size_t count);

#endif
