/* Options that several subcommands share. */
#ifndef COMPARE_CHOICES_H
#define COMPARE_CHOICES_H

#include "compare/workers/job.h"
#include "export/inputs.h"

/* Checked and without repeats. */
struct words chosen_workloads(const struct arguments *arguments, struct words otherwise);

/* By their names, with the user's catalog, which may be NULL. The result lasts until exit. */
struct workload *load_workloads(const struct words *names, const struct catalog_input *input);

/* A job with the scale, partitions and timeout of the options. */
struct job job_settings(const struct arguments *arguments);

#endif
