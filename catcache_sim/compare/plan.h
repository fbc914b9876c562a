/* What compare and servers share: planning an experiment, running it and saving its results. */
#ifndef COMPARE_PLAN_H
#define COMPARE_PLAN_H

#include "compare/experiment/results.h"
#include "compare/experiment/sampler.h"
#include "compare/workers/job.h"
#include "export/inputs.h"
#include "support/options/arguments.h"

/* Empty results with the settings of the options. The control counts as an arm. */
struct results plan_results(const struct arguments *arguments, size_t arm_count,
                            size_t workload_count);

/* Runs, saves and reports. --rounds and --quick lift the limit. `title` goes in the file's name. */
enum exit_status carry_out(const struct arguments *arguments, struct results *results,
                           const struct sampler *sampler, struct time_limit limit,
                           const char *title);

/* What compare and report both do with results. */

/* Of --fail-if-slower; infinite without it. */
double gate_share(const struct arguments *arguments);

/* Fails now, not after the run, if --save cannot be written or the report would replace it. */
void check_save(const struct arguments *arguments);

/* Writes the report and applies the gate. */
enum exit_status report_results(const struct arguments *arguments, const struct results *results);

/* Options that several subcommands share. */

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
