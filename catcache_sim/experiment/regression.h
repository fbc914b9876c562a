/* What PostgreSQL's regression suite said of each server, and its report. */
#ifndef EXPERIMENT_REGRESSION_H
#define EXPERIMENT_REGRESSION_H

#include "support/output/document.h"

#include <jansson.h>

struct regression {
    const char *label, *built_as;
    uint32_t namedatalen;
    size_t passed;
    struct words failed;
    struct words changed_plans; /* those of the failed in which the planner chose otherwise */
};

/* The first arm is the baseline. */
struct regression_run {
    const struct regression *arms;
    size_t count;
};

/* Some server fails a test that the baseline passes. */
bool has_new_failures(const struct regression_run *run);

void write_regressions(FILE *file, enum format format, const struct regression_run *run);

bool json_has_regressions(const json_t *json);

/* `file` is for messages. */
struct regression_run regressions_from_json(const json_t *json, const char *file);

#endif
