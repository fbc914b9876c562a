/* The sampler that times real servers. */
#ifndef SERVERS_SAMPLER_H
#define SERVERS_SAMPLER_H

#include "experiment/sampler.h"
#include "servers/arms.h"
#include "servers/databases.h"

/* It must outlast the sampler. The baseline's pgbench and psql drive all servers. */
struct server_trial {
    const struct server_arm *servers; /* by arm */
    const struct server_workload *workloads;
    struct contents contents;
    struct words settings;
    const char *protocol;
    double seconds; /* of an arm's turns at a workload in a round */
    double timeout;
    bool relinks;               /* only if all servers are ours */
    const char *profile_folder; /* for --instructions, where callgrind's files go; or NULL */
};

struct sampler servers_sampler(const struct server_trial *trial);

#endif
