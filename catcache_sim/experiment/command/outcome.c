/* What becomes of results: where they are saved, their report, and the gate for CI. */
#include "experiment/command/plan.h"

#include "experiment/report/report.h"

double gate_share(const struct arguments *arguments)
{
    return option_share(arguments, OPTION_GATE, 0, 100000, INFINITY);
}

void check_save_option(const struct arguments *arguments)
{
    const char *path = option_text(arguments, OPTION_SAVE, NULL);
    if (path == NULL)
        return;
    output_check(path);
    if (is_same_output(path, option_text(arguments, OPTION_OUTPUT, "-")) &&
        arguments->format != FORMAT_JSON)
        fail("the report would replace the samples in %s; give --save and --output different files",
             path);
}

/* Only a slowdown that the whole interval shows fails the gate, so that noise alone rarely does. */
static enum exit_status apply_gate(const struct results *results, double allowed)
{
    enum exit_status status = EXIT_CLEAN;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            struct estimate estimate = estimate_arm(results, workload, arm);
            const double for_misses =
                added_miss_ns(results, workload, arm) / typical_ns_per_op(results, workload, 0);
            estimate.low += fmin(for_misses / 2, for_misses * 2); /* as the price may be off */
            estimate.high += fmax(for_misses / 2, for_misses * 2);
            const char *which =
                text_of("%s on %s", arm_label(results, arm), results->workloads[workload].name);
            if (estimate.low > 1 + allowed) {
                tell_user("%s is at least %.1f%% slower than %s, and the limit is %g%%", which,
                          (estimate.low - 1) * 100, arm_label(results, 0), allowed * 100);
                status = EXIT_FINDING;
            } else if (estimate.high > 1 + allowed) {
                tell_user(
                    "%s passes, but its interval reaches past the limit; a sharper run would tell",
                    which);
            }
        }
    }
    return status;
}

enum exit_status report_results(const struct arguments *arguments, const struct results *results)
{
    const double allowed = gate_share(arguments);
    struct output output = open_output(arguments);
    write_comparison(output.file, arguments->format, results, has_option(arguments, OPTION_STATS));
    output_close(&output);
    return apply_gate(results, allowed);
}

enum exit_status report_regressions(const struct arguments *arguments,
                                    const struct regression_run *run)
{
    struct output output = open_output(arguments);
    write_regressions(output.file, arguments->format, run);
    output_close(&output);
    return has_new_failures(run) ? EXIT_FINDING : EXIT_CLEAN;
}
