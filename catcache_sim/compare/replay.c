#include "compare/report/replay.h"
#include "compare/choices.h"
#include "recorder/trace/files.h"
#include "support/options/command.h"
#include "support/system/home.h"
#include "support/system/interrupt.h"

#include <string.h>

static enum exit_status replay(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    struct trace trace = load_trace(arguments, path);
    const struct config config =
        parse_config(option_text(arguments, OPTION_CONFIG, text("%u", trace.events.namedatalen)));
    const struct workload check = {
        .label = "replay", .engine = CHECK_TRACE, .input = share_dataset(&trace.events)};
    trace_free(&trace);
    struct job job = job_settings(arguments);
    job.config = &config;
    job.workload = &check;
    provide_workers(WORDS(config.canonical));
    struct replay_report report = {.trace = strcmp(path, "-") == 0 ? "standard input" : path,
                                   .config = config.typed,
                                   .detailed = has_option(arguments, OPTION_STATS)};
    run_worker(&job, &report.worker);
    exit_if_interrupted();

    struct output output = open_output(arguments);
    write_replay(output.file, arguments->format, &report);
    output_close(&output);
    return report.worker.counts.mismatches > 0 ? EXIT_FINDING : EXIT_CLEAN;
}

const struct command replay_command = {
    .name = "replay",
    .operands = "FILE ",
    .summary = "Check the model against a recorded trace",
    .least_operands = 1,
    .most_operands = 1,
    .options = TAKES(CONFIG) | TAKES(STATS) | TAKES(ENCODING) | TAKES(TIMEOUT),
    .formats = WRITES_DOCUMENTS,
    .examples = "replay pgbench-tpcb.trace\n"
                "replay pg_dump.trace.gz --config 64+simplehash --format json",
    .run = replay,
};
