/* Servers that we build from source, with build.sh. A failure ends the program. */
#ifndef SERVERS_BUILDS_H
#define SERVERS_BUILDS_H

#include "support/system/text.h"

struct recipe {
    const char *source;   /* the real path of a tree or a tarball */
    uint32_t namedatalen; /* or 0, for the source's own */
    struct words patches; /* real paths, in the order in which they are applied */
};

/* Applies them to a copy, which takes seconds where a build takes minutes. */
void try_patches(const char *label, const struct recipe *recipe);

/* Builds it, unless an earlier run has. Returns its bindir. */
const char *provide_build(const char *label, const struct recipe *recipe);

/* Keeps those that were just provided, and a few more. */
void prune_builds(size_t in_use);

/* For a copy of a build: links its postgres anew, with the objects in an order from the seed. */
struct words relink_command(const char *bindir, uint64_t seed);

#endif
