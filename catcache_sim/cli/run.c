#include "cli/inputs.h"
#include "report/comparison.h"
#include "report/formats/data.h"
#include "simulator/home.h"
#include "support/system/interrupt.h"
#include "support/system/progress.h"

enum {
    BATCHES = 15
};
#define BATCH_SECONDS 0.004

struct measurement {
    const char *workload;
    struct sample sample;
    struct counters counters;
};

static struct measurement measure(struct job job, bool with_instructions)
{
    progress_show(text("timing %s", job.workload));
    job.operations = pilot_operations(&job, 1, BATCH_SECONDS);
    struct process worker;
    run_worker(&job, &worker);
    exit_if_interrupted();
    struct measurement measurement = {job.workload, sample_from(&worker), counters_from(&worker)};
    if (with_instructions)
        measurement.counters.instructions = count_instructions(job);
    progress_clear();
    exit_if_interrupted();
    return measurement;
}

static void write_as_json(FILE *file, const struct config *config,
                          const struct measurement *measurements, size_t count)
{
    json_t *workloads = json_array();
    for (const struct measurement *at = measurements; at < measurements + count; at++) {
        json_t *json = json_pack("{ss}", "workload", at->workload);
        json_object_update_new(json, sample_to_json(&at->sample));
        json_object_update_new(json, counters_to_json(&at->counters));
        json_array_append_new(workloads, json);
    }
    write_json(file, json_pack("{si ss si so}", "format", 1, "config", config->typed, "namedatalen",
                               (int)config->namedatalen, "workloads", workloads));
}

static void write_as_document(FILE *file, const struct arguments *arguments,
                              const struct config *config, const struct measurement *measurements,
                              size_t count)
{
    struct document document =
        document_begin(file, arguments->format, text("Configuration %s", config->typed));
    const bool with_instructions = has_option(arguments, OPTION_INSTRUCTIONS);
    grid_begin(&document, text("workload|>ns/op|>hits|>entries|>cache%s",
                               with_instructions ? "|>instructions/op" : ""));
    for (const struct measurement *at = measurements; at < measurements + count; at++) {
        const struct counters *counters = &at->counters;
        grid_cell(&document, "%s", at->workload);
        grid_cell(&document, "%s", nanoseconds(at->sample.ns_per_op));
        grid_cell(&document, "%.1f%%",
                  100 - 100 * (double)counters->misses / (double)counters->searches);
        grid_cell(&document, "%s", grouped(counters->shape.members));
        grid_cell(&document, "%s", byte_size((double)counters->cache_bytes));
        if (with_instructions)
            grid_cell(&document, "%.1f", counters->instructions);
    }
    grid_end(&document);
    for (const struct measurement *at = measurements; at < measurements + count; at++)
        if (at->counters.merged_names > 0)
            document_add(
                &document, BLOCK_ITEM,
                "Names that merge with another when cut, which changes the work of %s: %s.",
                at->workload, grouped(at->counters.merged_names));
    for (const struct measurement *at = measurements;
         has_option(arguments, OPTION_STATS) && at < measurements + count; at++) {
        document_add(&document, BLOCK_HEADING, "%s: user %.0f ms, system %.0f ms, peak %s",
                     at->workload, at->sample.user_seconds * 1e3, at->sample.system_seconds * 1e3,
                     byte_size((double)at->sample.peak_bytes));
        document_add(&document, BLOCK_VERBATIM, "%s", shape_line(&at->counters.shape));
    }
    document_add(&document, BLOCK_PARAGRAPH,
                 "These are single samples. To tell two configurations apart, use compare.");
    document_end(&document);
}

static enum exit_status run(const struct arguments *arguments)
{
    const struct config config =
        parse_config(arguments->operands.count > 0 ? arguments->operands.items[0]
                                                   : text("%d", DEFAULT_NAMEDATALEN));
    const struct words workloads = chosen_workloads(arguments, workload_names());
    struct job job = job_settings(arguments);
    job.config = &config;
    job.seed = option_whole(arguments, OPTION_SEED, 0, UINT32_MAX, 1);
    job.batches = BATCHES;
    const struct catalog_input *input = optional_catalog(arguments);
    if (has_option(arguments, OPTION_INSTRUCTIONS))
        require_valgrind();
    provide_worker(config.canonical);

    struct measurement *measurements = allocate_for_good(workloads.count, sizeof *measurements);
    for (size_t i = 0; i < workloads.count; i++) {
        job.workload = workloads.items[i];
        job.input =
            workload_input(workload_named(job.workload), input != NULL ? &input->catalog : NULL);
        measurements[i] = measure(job, has_option(arguments, OPTION_INSTRUCTIONS));
    }
    struct output output = open_output(arguments);
    if (arguments->format == FORMAT_JSON)
        write_as_json(output.file, &config, measurements, workloads.count);
    else
        write_as_document(output.file, arguments, &config, measurements, workloads.count);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command run_command = {
    .name = "run",
    .operands = "[CONFIG] ",
    .summary = "Time one configuration, once",
    .most_operands = 1,
    .options = TAKES(WORKLOAD) | TAKES(STATS) | TAKES(INSTRUCTIONS) | TAKES(SEED) | TAKES(SCALE) |
               TAKES(PARTITIONS) | TAKES(TIMEOUT) | TAKES_A_CATALOG,
    .formats = WRITES_DOCUMENTS,
    .examples = "run 128\n"
                "run 64+simplehash --workload recovery --stats",
    .run = run,
};
