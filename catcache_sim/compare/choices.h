/* The options that compare, run and replay share. */
#ifndef COMPARE_CHOICES_H
#define COMPARE_CHOICES_H

#include "catalog/load/options.h"
#include "compare/workers/job.h"
#include "compare/workers/shipped.h"
#include "support/options/arguments.h"

/* Checked and without repeats. */
struct words chosen_workloads(const struct arguments *arguments, struct words otherwise);

/* By their names, with the user's catalog, which may be NULL. The result lasts until exit. */
struct workload *load_workloads(const struct words *names, const struct catalog_input *input);

size_t parse_cache_limit(const char *size);

/* 0 without the option, which is given if and only if one of the configurations is bounded. */
size_t chosen_cache_limit(const struct arguments *arguments, const struct config *configs,
                          size_t count);

/* A job with the scale, partitions and timeout of the options. */
struct job job_settings(const struct arguments *arguments);

#endif
