/* The report command: shows saved results again. */
#include "experiment/command/plan.h"
#include "input/lines.h"
#include "support/options/command.h"

static json_t *read_json(struct source source)
{
    json_error_t error;
    json_t *json = json_loads(read_whole_text(source), 0, &error);
    if (json == NULL)
        fail("%s:%d: the results are damaged, or not JSON: %s", source.name, error.line,
             error.text);
    return json;
}

static void choose_baseline(struct results *results, const char *label)
{
    struct words labels = {0};
    for (size_t arm = 0; !is_control(results, arm); arm++)
        words_add(&labels, results->arms[arm].label);
    results_make_baseline(results, choice_among("baseline", label, labels));
}

static enum exit_status report(const struct arguments *arguments)
{
    const struct source source = open_input(arguments, arguments->operands.items[0]);
    json_t *json = read_json(source);
    if (json_has_regressions(json)) {
        const struct regression_run run = regressions_from_json(json, source.name);
        json_decref(json);
        if (has_option(arguments, OPTION_BASELINE) || has_option(arguments, OPTION_GATE))
            fail("--baseline and --fail-if-slower are for times, and %s has none", source.name);
        return report_regressions(arguments, &run);
    }
    struct results results = results_from_json(json, source.name);
    json_decref(json);
    results.margin = option_share(arguments, OPTION_MARGIN, 0.01, 100, results.margin * 100);
    if (has_option(arguments, OPTION_BASELINE))
        choose_baseline(&results, option_text(arguments, OPTION_BASELINE, NULL));
    return report_results(arguments, &results);
}

const struct command report_command = {
    .name = "report",
    .operands = "FILE ",
    .summary = "Show a saved comparison again, in any format",
    .least_operands = 1,
    .most_operands = 1,
    .options = TAKES(BASELINE) | TAKES(MARGIN) | TAKES(GATE) | TAKES(STATS),
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SVG),
    .examples = "report results.json -o results.html\n"
                "report results.json --baseline 128\n"
                "report results.json --format csv",
    .run = report,
};
