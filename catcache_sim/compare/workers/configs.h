/* Configurations, parts and studies by name. A bad name ends the program with advice. */
#ifndef COMPARE_WORKERS_CONFIGS_H
#define COMPARE_WORKERS_CONFIGS_H

#include "layout/namedatalen.h"
#include "support/system/settings.h"

struct config {
    const char *typed;
    const char *canonical; /* its parts in a fixed order, without the defaults */
    uint32_t namedatalen;
    struct words parts; /* in that order, with the defaults */
};

struct config parse_config(const char *typed);

/* Its parts, defaults included, that can affect something with these axes. */
struct words parts_on_axes(const struct config *config, const struct words *used_axes);

struct words part_names(void);
struct settings read_part(const char *name);

struct study {
    const char *name, *question;
    struct words configs, workloads;
};

struct words study_names(void);
struct study read_study(const char *name);

#endif
