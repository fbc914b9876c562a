/* What compare and servers share: planning an experiment, running it and saving its results. */
#ifndef EXPERIMENT_COMMAND_PLAN_H
#define EXPERIMENT_COMMAND_PLAN_H

#include "experiment/results.h"
#include "experiment/sampler.h"
#include "support/options/arguments.h"

uint32_t chosen_scale(const struct arguments *arguments);
double chosen_timeout(const struct arguments *arguments); /* in seconds */

/* Empty results with the settings of the options. The control counts as an arm. */
struct results plan_results(const struct arguments *arguments, size_t arm_count,
                            size_t workload_count);

/* Runs, saves and reports. --rounds and --quick lift the limit. `title` goes in the file's name. */
enum exit_status carry_out_experiment(const struct arguments *arguments, struct results *results,
                                      const struct sampler *sampler, struct time_limit limit,
                                      const char *title);

/* What compare and report both do with results. */

/* Of --fail-if-slower; infinite without it. */
double gate_share(const struct arguments *arguments);

/* Fails now, not after the run, if --save cannot be written or the report would replace it. */
void check_save_option(const struct arguments *arguments);

/* Writes the report and applies the gate. */
enum exit_status report_results(const struct arguments *arguments, const struct results *results);

#endif
