#include "compare/plan.h"
#include "compare/report/report.h"
#include "compare/workers/job.h"
#include "recorder/trace/reader.h"
#include "support/options/command.h"
#include "support/output/document.h"
#include "support/output/json.h"
#include "support/system/home.h"
#include "support/system/process.h"

#include <string.h>

struct replay_report {
    const char *trace;
    const char *config;
    struct worker_report worker;
    bool detailed; /* with table statistics */
};

static void write_as_json(FILE *file, const struct replay_report *report)
{
    struct json json = begin_json(file);
    put_text(&json, "config", report->config);
#define PUT_COUNT(name) put_whole(&json, #name, report->worker.counts.name);
    REPLAY_COUNTS(PUT_COUNT)
#undef PUT_COUNT
    put_words(&json, "first_mismatches", &report->worker.mismatches);
    end_json(&json);
}

static void add_verdict(struct document *document, const struct worker_report *worker)
{
    if (worker->counts.mismatches == 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The model agrees with the recording: no mismatch.");
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "The model departs from the recording in %s, starting with:",
                     counted(worker->counts.mismatches, "place"));
    for (size_t i = 0; i < worker->mismatches.count; i++)
        document_add(document, BLOCK_ITEM, "%s", worker->mismatches.items[i]);
}

static void add_count(struct document *document, const char *name, uint64_t count)
{
    struct words words = {0};
    words_add_split(&words, name, "_");
    grid_cell(document, "%s", words_join(&words, " "));
    grid_cell(document, "%s", grouped(count));
}

static void write_replay(FILE *file, enum format format, const struct replay_report *report)
{
    if (format == FORMAT_JSON) {
        write_as_json(file, report);
        return;
    }
    const struct worker_report *worker = &report->worker;
    struct document document =
        document_begin(file, format, text("Replay of %s on %s", report->trace, report->config));
    add_verdict(&document, worker);
    grid_begin(&document, "simulated|>count");
#define ADD_COUNT(name) add_count(&document, #name, worker->counts.name);
    REPLAY_COUNTS(ADD_COUNT)
#undef ADD_COUNT
    grid_end(&document);
    if (worker->counts.cut_names > 0)
        document_add(&document, BLOCK_PARAGRAPH,
                     "The hashes of names that this size cuts were not checked. Names that merge "
                     "with another when cut change the work, and show as mismatches.");
    if (report->detailed) {
        const struct counters counters = counters_from(worker);
        document_add(&document, BLOCK_VERBATIM, "%s", shape_line(&counters));
    }
    document_end(&document);
}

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
