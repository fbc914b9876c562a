/* The replay command: checks the model against a trace, and counts its misses under limits. */
#include "compare/choices.h"
#include "compare/workers/job.h"
#include "compare/workers/recording.h"
#include "experiment/report/report.h"
#include "recorder/trace/reader.h"
#include "support/options/command.h"
#include "support/output/document.h"
#include "support/output/json.h"
#include "support/system/process.h"
#include "support/timing.h"

#include <string.h>

struct replay_report {
    const char *trace;
    const char *config;
    struct worker_report worker;
    bool detailed; /* with table statistics */
    struct limit_trial *limits;
    size_t limit_count;
};

static void write_as_json(FILE *file, const struct replay_report *report)
{
    struct json json = json_begin(file);
    json_put_text(&json, "config", report->config);
#define PUT_COUNT(name) json_put_whole(&json, #name, report->worker.counts.name);
    REPLAY_COUNTS(PUT_COUNT)
#undef PUT_COUNT
    json_put_words(&json, "first_mismatches", &report->worker.mismatches);
    json_begin_array(&json, "limits");
    for (size_t i = 0; i < report->limit_count; i++) {
        json_begin_object(&json, NULL);
        json_put_count(&json, "bytes", report->limits[i].bytes);
        json_put_count(&json, "added_misses", report->limits[i].added_misses);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end(&json);
}

static void add_verdict(struct document *document, const struct worker_report *worker)
{
    if (worker->counts.mismatches == 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The model agrees with the recording: no mismatch.");
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "The model departs from the recording in %s, starting with:",
                     counted_text(worker->counts.mismatches, "place"));
    for (size_t i = 0; i < worker->mismatches.count; i++)
        document_add(document, BLOCK_ITEM, "%s", worker->mismatches.items[i]);
}

static void add_count(struct document *document, const char *name, uint64_t count)
{
    struct words words = {0};
    words_add_split(&words, name, "_");
    grid_cell(document, "%s", words_join(&words, " "));
    grid_cell(document, "%s", grouped_text(count));
}

static void add_limits(struct document *document, const struct replay_report *report)
{
    const struct worker_counts *counts = &report->worker.counts;
    const double searches = (double)(counts->searches + counts->lists);
    const double price_ns = miss_ns(yardstick_ns());
    document_add(document, BLOCK_HEADING, "With LRU under a limit, beside the %s without one",
                 counted_text(counts->all_misses, "load"));
    if (document->format == FORMAT_HTML)
        plot_limits(document->file, report->limits, report->limit_count);
    grid_begin(document, ">limit|>added misses|>hits|>price, estimated");
    for (size_t i = 0; i < report->limit_count; i++) {
        const double added = report->limits[i].added_misses;
        grid_cell(document, "%s", bytes_text(report->limits[i].bytes));
        grid_cell(document, "%s%s", added < 0 ? "-" : "", grouped_text((uint64_t)fabs(added)));
        grid_cell(document, "%s",
                  percent_text(1 - share_of((double)counts->all_misses + added, searches)));
        grid_cell(document, "%s", duration_text(added * price_ns));
    }
    grid_end(document);
}

static void write_replay(FILE *file, enum format format, const struct replay_report *report)
{
    if (format == FORMAT_JSON) {
        write_as_json(file, report);
        return;
    }
    if (format == FORMAT_SVG) {
        plot_limits(file, report->limits, report->limit_count);
        return;
    }
    const struct worker_report *worker = &report->worker;
    struct document document =
        document_begin(file, format, text_of("Replay of %s on %s", report->trace, report->config));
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
    if (report->limit_count > 0)
        add_limits(&document, report);
    if (report->detailed) {
        const struct counters counters = counters_from(worker);
        document_add(&document, BLOCK_VERBATIM, "%s", shape_line(&counters));
    }
    document_end(&document);
}

/* They may be repeated, joined by commas, or follow the file. */
static void choose_limits(const struct arguments *arguments, struct replay_report *report)
{
    struct words given = {0};
    words_add_all(&given, &arguments->values[OPTION_CACHE_LIMIT]);
    if (given.count == 0 && arguments->operands.count > 1)
        fail("too many arguments: replay takes one trace");
    for (size_t i = 1; i < arguments->operands.count; i++)
        words_add(&given, arguments->operands.items[i]);
    struct words sizes = {0};
    words_add_split(&sizes, words_join(&given, ","), ",");
    if (sizes.count == 0 && (given.count > 0 || arguments->format == FORMAT_SVG))
        fail("give one or more sizes with --cache-limit");
    report->limits = allocate_for_good(sizes.count, sizeof *report->limits);
    report->limit_count = sizes.count;
    for (size_t i = 0; i < sizes.count; i++)
        report->limits[i].bytes = (double)parse_cache_limit(sizes.items[i]);
    qsort(report->limits, sizes.count, sizeof *report->limits, compare_doubles); /* by bytes */
}

static void try_limits(struct job job, struct replay_report *report)
{
    const struct config config = config_is_bounded(job.config)
                                     ? *job.config
                                     : parse_config(text_of("%s+lru", job.config->canonical));
    provide_workers(WORDS(config.canonical));
    job.config = &config;
    for (size_t i = 0; i < report->limit_count; i++) {
        job.settings.cache_limit = (uint64_t)report->limits[i].bytes;
        report->limits[i].added_misses =
            (double)play_whole_trace(&job).all_misses - (double)report->worker.counts.all_misses;
    }
}

static enum exit_status replay(const struct arguments *arguments)
{
    struct replay_report report = {.detailed = has_option(arguments, OPTION_STATS)};
    choose_limits(arguments, &report);
    const char *path = arguments->operands.items[0];
    struct trace trace = load_trace(arguments, path);
    const struct config config = parse_config(
        option_text(arguments, OPTION_CONFIG, text_of("%u", trace.events.namedatalen)));
    const struct workload check = {
        .label = "replay", .engine = CHECK_TRACE, .input = share_dataset(&trace.events)};
    struct workload condensed = {0};
    if (report.limit_count > 0) {
        struct recording_builder builder = {.label = "replay"};
        recording_add(&builder, &trace);
        condensed = recording_finish(&builder);
    }
    trace_free(&trace);
    struct job job = job_settings(arguments);
    job.config = &config;
    job.workload = &check;
    provide_workers(WORDS(config.canonical));
    report.trace = strcmp(path, "-") == 0 ? "standard input" : path;
    report.config = config.typed;
    run_worker(&job, &report.worker);
    exit_if_interrupted();
    job.workload = &condensed;
    if (report.limit_count > 0)
        try_limits(job, &report);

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
    .most_operands = SIZE_MAX,
    .options = TAKES(CONFIG) | TAKES(CACHE_LIMIT) | TAKES(STATS) | TAKES(ENCODING) | TAKES(TIMEOUT),
    .own_help = {[OPTION_CACHE_LIMIT] = "also count the misses under each limit: bytes, K, M or G"},
    .formats = WRITES_DOCUMENTS | WRITES(SVG),
    .examples = "replay backend.trace --cache-limit 64K 256K 1M -o limits.html\n"
                "replay pg_dump.trace.gz --config 64+simplehash --format json",
    .run = replay,
};
