/* What compare and report both do with results. */
#ifndef COMPARE_OUTCOME_H
#define COMPARE_OUTCOME_H

#include "compare/experiment/results.h"
#include "support/options/arguments.h"

/* Of --fail-if-slower; infinite without it. */
double gate_share(const struct arguments *arguments);

/* Exits now, rather than after the run, if --save cannot be written or the report would replace it.
 */
void check_save(const struct arguments *arguments);

/* Writes the report and applies the gate. */
enum exit_status report_results(const struct arguments *arguments, const struct results *results);

#endif
