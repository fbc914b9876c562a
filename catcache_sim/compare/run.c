/* The run command: one sample of one configuration, with no verdict. */
#include "compare/choices.h"
#include "compare/workers/configs.h"
#include "compare/workers/turn_plan.h"
#include "experiment/measures.h"
#include "experiment/report/report.h"
#include "experiment/sampler.h"
#include "support/fail.h"
#include "support/options/command.h"
#include "support/output/document.h"
#include "support/output/json.h"
#include "support/system/process.h"

enum {
    TURNS = 15
};
#define TURN_SECONDS 0.004

struct measurement {
    const char *workload;
    struct sample sample;
    struct counters counters;
};

struct run_report {
    const struct config *config;
    const struct measurement *measurements;
    size_t count;
    bool detailed; /* with resources and table statistics */
};

static void write_as_json(FILE *file, const struct run_report *report)
{
    struct json json = json_begin(file);
    json_put_text(&json, "config", report->config->typed);
    json_put_whole(&json, "namedatalen", report->config->namedatalen);
    json_begin_array(&json, "workloads");
    for (size_t i = 0; i < report->count; i++) {
        json_begin_object(&json, NULL);
        json_put_text(&json, "workload", report->measurements[i].workload);
        put_sample(&json, &report->measurements[i].sample);
        put_counters(&json, &report->measurements[i].counters);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end(&json);
}

static void add_times(struct document *document, const struct run_report *report)
{
    const bool with_instructions =
        is_measured(report->measurements[0].counters.instructions_per_op);
    grid_begin(document, text_of("workload|>ns/op|>hits|>entries|>cache%s",
                                 with_instructions ? "|>instructions/op" : ""));
    for (size_t i = 0; i < report->count; i++) {
        const struct measurement *measurement = &report->measurements[i];
        const struct counters *counters = &measurement->counters;
        grid_cell(document, "%s", measurement->workload);
        grid_cell(document, "%s", nanoseconds_text(measurement->sample.ns_per_op));
        grid_cell(document, "%s", percent_text(hit_rate(counters)));
        grid_cell(document, "%s",
                  is_measured(counters->table.members)
                      ? grouped_text((uint64_t)counters->table.members)
                      : "-");
        grid_cell(document, "%s", bytes_text(counters->cache_bytes));
        if (with_instructions)
            grid_cell(document, "%.1f", counters->instructions_per_op);
    }
    grid_end(document);
}

static void add_merged_names(struct document *document, const struct measurement *measurement)
{
    if (measurement->counters.merged_names > 0)
        document_add(document, BLOCK_ITEM,
                     "Names that merge with another when cut, which changes the work of %s: %s.",
                     measurement->workload,
                     grouped_text((uint64_t)measurement->counters.merged_names));
}

static void add_details(struct document *document, const struct measurement *measurement)
{
    const struct sample *sample = &measurement->sample;
    document_add(document, BLOCK_HEADING, "%s: user %.0f ms, system %.0f ms, peak %s",
                 measurement->workload, sample->user_seconds * 1e3, sample->system_seconds * 1e3,
                 bytes_text(sample->peak_bytes));
    document_add(document, BLOCK_VERBATIM, "%s", shape_line(&measurement->counters));
}

static void write_run(FILE *file, enum format format, const struct run_report *report)
{
    if (format == FORMAT_JSON) {
        write_as_json(file, report);
        return;
    }
    struct document document =
        document_begin(file, format, text_of("Configuration %s", report->config->typed));
    add_times(&document, report);
    for (size_t i = 0; i < report->count; i++)
        add_merged_names(&document, &report->measurements[i]);
    for (size_t i = 0; report->detailed && i < report->count; i++)
        add_details(&document, &report->measurements[i]);
    document_add(&document, BLOCK_PARAGRAPH,
                 "These are single samples. To tell two configurations apart, use compare.");
    document_end(&document);
}

static struct measurement measure(struct job job, bool with_instructions)
{
    progress_show(text_of("timing %s", job.workload->label));
    const struct workload_costs costs = try_workload(&job, 1);
    const struct turn_plan plan = plan_long_turns(&costs, TURN_SECONDS, TURNS);
    struct worker worker;
    worker_start(&worker, &job);
    struct turns turns = {.count = plan.count, .arm_count = 1, .repeats = plan.repeats};
    bool is_alive = worker_await(&worker);
    for (uint32_t turn = 0; turn < plan.count && is_alive; turn++)
        is_alive = worker_take_turn(&worker, planned_turn(&plan, turn), &turns.times[turn][0]);
    struct worker_report report;
    worker_finish(&worker, &report);
    exit_if_interrupted();

    struct measurement measurement = {job.workload->label, sample_from(&report),
                                      counters_from(&report)};
    measurement.sample.ns_per_op = time_in_turns(&turns, 0) / plan.operations;
    if (with_instructions)
        measurement.counters.instructions_per_op = count_instructions(&job, costs.period);
    progress_clear();
    exit_if_interrupted();
    return measurement;
}

static enum exit_status run(const struct arguments *arguments)
{
    const struct config config =
        parse_config(arguments->operands.count > 0 ? arguments->operands.items[0]
                                                   : text_of("%d", DEFAULT_NAMEDATALEN));
    const struct words names = chosen_workloads(arguments, workload_names());
    struct job job = job_settings(arguments);
    job.config = &config;
    job.settings.cache_limit = chosen_cache_limit(arguments, &config, 1);
    job.settings.seed = option_whole(arguments, OPTION_SEED, 0, UINT32_MAX, 1);
    const struct workload *workloads = load_workloads(&names, catalog_load_if_chosen(arguments));
    if (has_option(arguments, OPTION_INSTRUCTIONS))
        require_valgrind();
    provide_workers(WORDS(config.canonical));

    struct measurement *measurements = allocate_for_good(names.count, sizeof *measurements);
    for (size_t i = 0; i < names.count; i++) {
        job.workload = &workloads[i];
        measurements[i] = measure(job, has_option(arguments, OPTION_INSTRUCTIONS));
    }
    const struct run_report report = {&config, measurements, names.count,
                                      has_option(arguments, OPTION_STATS)};
    struct output output = open_output(arguments);
    write_run(output.file, arguments->format, &report);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command run_command = {
    .name = "run",
    .operands = "[CONFIG] ",
    .summary = "Time one configuration, once",
    .most_operands = 1,
    .options = TAKES(WORKLOAD) | TAKES(STATS) | TAKES(INSTRUCTIONS) | TAKES(SEED) | TAKES(SCALE) |
               TAKES(PARTITIONS) | TAKES(CACHE_LIMIT) | TAKES(TIMEOUT) | TAKES_A_CATALOG,
    .formats = WRITES_DOCUMENTS,
    .examples = "run 128\n"
                "run 64+simplehash --workload recovery --stats",
    .run = run,
};
