/* What compare and servers share: planning an experiment, running it and saving its results. */
#ifndef EXPERIMENT_COMMAND_PLAN_H
#define EXPERIMENT_COMMAND_PLAN_H

#include "experiment/regression.h"
#include "experiment/results.h"
#include "experiment/sampler.h"
#include "support/options/arguments.h"

uint32_t chosen_scale(const struct arguments *arguments);
double chosen_timeout(const struct arguments *arguments); /* in seconds */

/* Empty results with the settings of the options. The control counts as an arm. */
struct results plan_results(const struct arguments *arguments, size_t arm_count,
                            size_t workload_count);

/* That of --save, or else a new file with `title` in its name. */
const char *path_for_results(const struct arguments *arguments, const char *title);

/* As results-diffs for results.json. If they went to no file, it is named as a new one would be. */
const char *folder_beside_results(const char *path, const char *title, const char *contents);

/* Runs, saves and reports. --rounds and --quick lift the limit. */
enum exit_status carry_out_experiment(const struct arguments *arguments, struct results *results,
                                      const struct sampler *sampler, struct time_limit limit,
                                      const char *path);

enum exit_status save_and_report_regressions(const struct arguments *arguments,
                                             const struct regression_run *run, const char *path);

/* What compare and report both do with results. */

/* Of --fail-if-slower; infinite without it. */
double gate_share(const struct arguments *arguments);

/* Fails now, not after the run, if --save cannot be written or the report would replace it. */
void check_save_option(const struct arguments *arguments);

/* Writes the report and applies the gate. */
enum exit_status report_results(const struct arguments *arguments, const struct results *results);
enum exit_status report_regressions(const struct arguments *arguments,
                                    const struct regression_run *run);

#endif
