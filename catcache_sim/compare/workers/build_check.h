/* Holds a worker to its name, so that no time is reported under a label that it has not earned. */
#ifndef COMPARE_WORKERS_BUILD_CHECK_H
#define COMPARE_WORKERS_BUILD_CHECK_H

#include "compare/workers/configs.h"

/* What a worker says of itself. Each of its objects has a say: see worker/build_facts.h. */
struct worker_build {
    const char *config;
    uint64_t namedatalen;
    struct words sources;                    /* each an axis, a space and a file */
    struct words model_flags, library_flags; /* each different list that an object has */
};

/* How the worker differs from the configuration, or NULL if it does not. */
const char *build_difference(const struct worker_build *build, const struct config *config);

/* Of a worker that does not differ: the user's flags, and then those of its parts. */
const char *build_flags(const struct worker_build *build);

#endif
