/* Servers that we build from source, with build.sh. A failure ends the program. */
#ifndef COMPARE_SERVERS_BUILDS_H
#define COMPARE_SERVERS_BUILDS_H

#include "support/system/process.h"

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
