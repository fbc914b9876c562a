/* The sampler that times real servers. */
#ifndef SERVERS_SAMPLER_H
#define SERVERS_SAMPLER_H

#include "experiment/sampler.h"
#include "support/system/process.h"

struct server_arm {
    const char *bindir;
    bool is_ours;            /* we built it, and so can link it again */
    const char *initdb_hint; /* why initdb is expected to fail; or NULL */
};

struct server_workload {
    enum {
        OWN_SCRIPT,
        BUILTIN_SCRIPT, /* pgbench's, of the workload's name */
        INITIALIZATION
    } type;
    const char *name;
    const char *script; /* the text of the user's own */
};

/* It must outlast the sampler. The baseline's pgbench and psql drive all servers. */
struct server_trial {
    const struct server_arm *servers; /* by arm */
    const struct server_workload *workloads;
    struct words setup_names, setup_paths;
    struct words settings;
    const char *protocol;
    double seconds; /* of an arm's turns at a script in a round */
    double timeout;
    bool relinks; /* only if all servers are ours */
    bool count_instructions;
};

struct sampler servers_sampler(const struct server_trial *trial);

/* Servers that we build from source, with build.sh. A failure ends the program. */

/* From a tree or a tarball, unless an earlier run has. A size of 0 is its own. Returns a bindir. */
const char *provide_build(const char *label, const char *source, uint32_t namedatalen);

/* Keeps those that were just provided, and a few more. */
void prune_builds(size_t in_use);

/* For a copy of a build: links its postgres anew, with the objects in an order from the seed. */
struct words relink_command(const char *bindir, uint64_t seed);

#endif
