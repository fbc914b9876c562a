/* The sampler that times real servers. */
#ifndef COMPARE_SERVERS_SAMPLER_H
#define COMPARE_SERVERS_SAMPLER_H

#include "compare/experiment/sampler.h"
#include "support/system/process.h"

struct server_arm {
    const char *bindir;
    const char *build;       /* its folder, if we built it and so can link it again; or NULL */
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
};

struct sampler servers_sampler(const struct server_trial *trial);

/* Servers that we build from source, with build.sh. A failure ends the program. */

struct source_code {
    const char *path;   /* of a tree or a tarball */
    const char *script; /* build.sh */
    const char *cache;  /* where builds are kept */
    const char *key;    /* NULL until the first build is asked for */
};

/* Builds it, unless an earlier run has. Returns its folder, which has install/bin. */
const char *provide_build(struct source_code *source, uint32_t namedatalen);

/* Starts to link the build's postgres as `program`, with its objects in an order from the seed. */
struct words relink_command(const char *build, uint64_t seed, const char *program);

#endif
