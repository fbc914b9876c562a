/* Options that several subcommands share. */
#ifndef COMPARE_CHOICES_H
#define COMPARE_CHOICES_H

#include "compare/workers/job.h"
#include "export/inputs.h"

enum {
    MAX_SIZES = 64
};

/* In the order given, without repeats; by default the five standard sizes. Returns how many. */
size_t chosen_sizes(const struct arguments *arguments, uint32_t sizes[MAX_SIZES]);

/* Checked and without repeats. */
struct words chosen_workloads(const struct arguments *arguments, struct words otherwise);

/* By their names, with the user's catalog, which may be NULL. The result lasts until exit. */
struct workload *load_workloads(const struct words *names, const struct catalog_input *input);

/* A job with the scale, partitions and timeout of the options. */
struct job job_settings(const struct arguments *arguments);

#endif
