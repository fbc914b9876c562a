/* What compare and servers share: planning an experiment, running it and saving its results. */
#ifndef COMPARE_PLAN_H
#define COMPARE_PLAN_H

#include "compare/experiment/rounds.h"
#include "support/options/arguments.h"

/* Empty results with the settings of the options. The control counts as an arm. */
struct results plan_results(const struct arguments *arguments, size_t arm_count,
                            size_t workload_count);

/* Runs, saves and reports. --rounds and --quick lift the limit. `title` goes in the file's name. */
enum exit_status carry_out(const struct arguments *arguments, struct results *results,
                           const struct sampler *sampler, struct time_limit limit,
                           const char *title);

#endif
