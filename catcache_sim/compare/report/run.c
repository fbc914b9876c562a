#include "compare/report/run.h"

#include "compare/report/numbers.h"
#include "support/output/json.h"

static void write_as_json(FILE *file, const struct run_report *report)
{
    struct json json = begin_json(file);
    put_text(&json, "config", report->config->typed);
    put_whole(&json, "namedatalen", report->config->namedatalen);
    begin_array(&json, "workloads");
    for (size_t i = 0; i < report->count; i++) {
        begin_object(&json, NULL);
        put_text(&json, "workload", report->measurements[i].workload);
        put_sample(&json, &report->measurements[i].sample);
        put_counters(&json, &report->measurements[i].counters);
        end_object(&json);
    }
    end_array(&json);
    end_json(&json);
}

static void add_times(struct document *document, const struct run_report *report)
{
    const bool with_instructions =
        is_measured(report->measurements[0].counters.instructions_per_op);
    grid_begin(document, text("workload|>ns/op|>hits|>entries|>cache%s",
                              with_instructions ? "|>instructions/op" : ""));
    for (size_t i = 0; i < report->count; i++) {
        const struct measurement *measurement = &report->measurements[i];
        const struct counters *counters = &measurement->counters;
        grid_cell(document, "%s", measurement->workload);
        grid_cell(document, "%s", nanoseconds(measurement->sample.ns_per_op));
        grid_cell(document, "%s", percent_text(hit_rate(counters)));
        grid_cell(document, "%s", grouped((uint64_t)counters->table.members));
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
                     measurement->workload, grouped((uint64_t)measurement->counters.merged_names));
}

static void add_details(struct document *document, const struct measurement *measurement)
{
    const struct sample *sample = &measurement->sample;
    document_add(document, BLOCK_HEADING, "%s: user %.0f ms, system %.0f ms, peak %s",
                 measurement->workload, sample->user_seconds * 1e3, sample->system_seconds * 1e3,
                 bytes_text(sample->peak_bytes));
    document_add(document, BLOCK_VERBATIM, "%s", shape_line(&measurement->counters));
}

void write_run(FILE *file, enum format format, const struct run_report *report)
{
    if (format == FORMAT_JSON) {
        write_as_json(file, report);
        return;
    }
    struct document document =
        document_begin(file, format, text("Configuration %s", report->config->typed));
    add_times(&document, report);
    for (size_t i = 0; i < report->count; i++)
        add_merged_names(&document, &report->measurements[i]);
    for (size_t i = 0; report->detailed && i < report->count; i++)
        add_details(&document, &report->measurements[i]);
    document_add(&document, BLOCK_PARAGRAPH,
                 "These are single samples. To tell two configurations apart, use compare.");
    document_end(&document);
}
