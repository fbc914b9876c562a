#include "cli/inputs.h"
#include "input/lines.h"
#include "report/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESULTS_BYTES = 256 << 20
};

double gate_share(const struct arguments *arguments)
{
    return option_share(arguments, OPTION_GATE, 0, 100000, INFINITY);
}

/* Only a slowdown that the whole interval shows fails the gate, so that noise alone rarely does. */
static enum exit_status apply_gate(const struct results *results, double allowed)
{
    enum exit_status status = EXIT_CLEAN;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            const char *which =
                text("%s on %s", arm_label(results, arm), results->workloads[workload].name);
            if (estimate.low > 1 + allowed) {
                warn("%s is at least %.1f%% slower than %s, and the limit is %g%%", which,
                     (estimate.low - 1) * 100, arm_label(results, 0), allowed * 100);
                status = EXIT_FINDING;
            } else if (estimate.high > 1 + allowed) {
                warn("%s passes, but its interval reaches past the limit; more rounds would tell",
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

/* Through the reader of lines, so that a file that an editor or a shell re-encoded still opens. */
static json_t *read_json(struct source *source)
{
    struct problem problem;
    struct lines *lines = lines_open(source, MAX_RESULTS_BYTES, &problem);
    char *whole = NULL;
    size_t length = 0, capacity = 0;
    for (struct line line; lines_next(lines, &line);) {
        whole = grow_array(whole, &capacity, length + line.length + 1, 1);
        memcpy(whole + length, line.text, line.length);
        length += line.length;
        whole[length++] = '\n';
        if (length > MAX_RESULTS_BYTES)
            lines_refuse(lines, line.number, "the file passes the limit of 256 MiB");
    }
    if (!lines_close(lines))
        fail("%s", problem.text);
    json_error_t error;
    json_t *json = json_loadb(whole != NULL ? whole : "", length, 0, &error);
    free(whole);
    if (json == NULL)
        fail("%s:%d: the results are damaged, or not JSON: %s", source->name, error.line,
             error.text);
    return json;
}

static enum exit_status report(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    protect_input(arguments, path);
    struct source source;
    struct problem problem;
    if (!source_open_file(&source, path, &problem))
        fail("%s", problem.text);
    static struct results results;
    if (!results_from_json(&results, read_json(&source), &problem))
        fail("%s: %s", source.name, problem.text);
    results.margin = option_share(arguments, OPTION_MARGIN, 0.01, 100, results.margin * 100);
    return report_results(arguments, &results);
}

const struct command report_command = {
    .name = "report",
    .operands = "FILE ",
    .summary = "Show a saved comparison again, in any format",
    .least_operands = 1,
    .most_operands = 1,
    .options = TAKES(MARGIN) | TAKES(GATE) | TAKES(STATS),
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "report results.json -o results.html\n"
                "report results.json --format csv",
    .run = report,
};
