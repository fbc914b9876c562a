#include "cli/inputs.h"
#include "report/comparison.h"
#include "report/formats/data.h"
#include "simulator/home.h"
#include "support/system/interrupt.h"

#include <string.h>

static const char *const count_names[] = {"searches",      "hits",           "negative_hits",
                                          "loads",         "negative_loads", "lists",
                                          "invalidations", "hashes_checked", "cut_names",
                                          "merged_names",  "cache_bytes",    "mismatches"};

static void write_as_json(FILE *file, const struct config *config, const struct process *worker)
{
    json_t *json = json_pack("{si ss}", "format", 1, "config", config->typed);
    for (size_t i = 0; i < LENGTH_OF(count_names); i++)
        json_object_set_new(json, count_names[i],
                            json_integer((json_int_t)worker_count(worker, count_names[i])));
    const struct words mismatches = worker_lines(worker, "mismatch");
    json_object_set_new(json, "first_mismatches", words_to_json(&mismatches));
    write_json(file, json);
}

static void write_as_document(FILE *file, const struct arguments *arguments, const char *title,
                              const struct process *worker)
{
    struct document document = document_begin(file, arguments->format, title);
    const struct words mismatches = worker_lines(worker, "mismatch");
    if (mismatches.count == 0)
        document_add(&document, BLOCK_PARAGRAPH,
                     "The model agrees with the recording: no mismatch.");
    else
        document_add(&document, BLOCK_PARAGRAPH,
                     "The model departs from the recording in %s, starting with:",
                     counted(worker_count(worker, "mismatches"), "place"));
    for (size_t i = 0; i < mismatches.count; i++)
        document_add(&document, BLOCK_ITEM, "%s", mismatches.items[i]);

    grid_begin(&document, "simulated|>count");
    for (size_t i = 0; i < LENGTH_OF(count_names); i++) {
        char *label = text("%s", count_names[i]);
        if (strchr(label, '_') != NULL)
            *strchr(label, '_') = ' ';
        grid_cell(&document, "%s", label);
        grid_cell(&document, "%s", grouped(worker_count(worker, count_names[i])));
    }
    grid_end(&document);
    if (worker_count(worker, "cut_names") > 0)
        document_add(&document, BLOCK_PARAGRAPH,
                     "The hashes of names that this size cuts were not checked. Names that merge "
                     "with another when cut change the work, and show as mismatches.");
    if (has_option(arguments, OPTION_STATS)) {
        const struct counters counters = counters_from(worker);
        document_add(&document, BLOCK_VERBATIM, "%s", shape_line(&counters.shape));
    }
    document_end(&document);
}

static enum exit_status replay(const struct arguments *arguments)
{
    protect_input(arguments, arguments->operands.items[0]);
    struct source source;
    struct problem problem;
    static struct dataset trace;
    const bool opened = source_open_file(&source, arguments->operands.items[0], &problem);
    source.encoding = option_text(arguments, OPTION_ENCODING, NULL);
    if (!opened || !read_trace(&trace, &source, &problem))
        fail("%s", problem.text);
    const struct config config =
        parse_config(option_text(arguments, OPTION_CONFIG, text("%u", trace.namedatalen)));
    struct job job = job_settings(arguments);
    job.config = &config;
    job.workload = "replay";
    job.input = share_dataset(&trace);
    provide_worker(config.canonical);
    struct process worker;
    run_worker(&job, &worker);
    exit_if_interrupted();

    struct output output = open_output(arguments);
    if (arguments->format == FORMAT_JSON)
        write_as_json(output.file, &config, &worker);
    else
        write_as_document(output.file, arguments,
                          text("Replay of %s on %s", source.name, config.typed), &worker);
    output_close(&output);
    return worker_count(&worker, "mismatches") > 0 ? EXIT_FINDING : EXIT_CLEAN;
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
