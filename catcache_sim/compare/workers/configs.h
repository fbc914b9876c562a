/* Configurations and studies by name. A bad name ends the program with advice. */
#ifndef COMPARE_WORKERS_CONFIGS_H
#define COMPARE_WORKERS_CONFIGS_H

#include "compare/workers/parts.h"
#include "layout/namedatalen.h"

struct config {
    const char *typed;
    const char *canonical; /* its parts in a fixed order, without the defaults */
    uint32_t namedatalen;
    const struct part *parts[AXIS_COUNT]; /* with the defaults; NULL where an axis has no meaning */
};

struct config parse_config(const char *typed);

bool config_has_part(const struct config *config, const char *name);
bool config_is_bounded(const struct config *config);

/* The names of its parts, defaults included, that can affect something with these axes. */
struct words parts_on_axes(const struct config *config, const struct words *used_axes);

/* In a checkout, has make bring the workers up to date. Else checks that they are installed. */
void provide_workers(struct words canonical_names);

struct study {
    const char *name, *question;
    struct words configs, workloads;
};

struct words study_names(void);
struct study read_study(const char *name);

#endif
