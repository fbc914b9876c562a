#include "report/comparison.h"

#include "report/formats/data.h"

#include <inttypes.h>
#include <math.h>

static double per(double part, uint64_t whole)
{
    return whole > 0 ? part / (double)whole : 0;
}

const char *shape_line(const struct table_shape *shape)
{
    if (shape->size == 0)
        return text("members: %zu (this table does not show its buckets)", shape->members);
    return text(
        "size: %zu, members: %zu, filled: %f, total chain: %zu, max chain: %zu, avg chain: %f, "
        "total_collisions: %zu, max_collisions: %zu, avg_collisions: %f",
        shape->size, shape->members, per((double)shape->members, shape->size), shape->total_chain,
        shape->max_chain, per((double)shape->total_chain, shape->members), shape->total_collisions,
        shape->max_collisions, per((double)shape->total_collisions, shape->members));
}

const char *nanoseconds(double ns)
{
    return text("%.*f", ns >= 99.95 ? 0 : ns >= 9.995 ? 1 : 2, ns);
}

static const char *ratio_text(double ratio)
{
    return text("%.*f", ratio >= 99.995 ? 1 : ratio >= 9.9995 ? 2 : ratio < 0.01 ? 4 : 3, ratio);
}

static void add_warnings(struct document *document, const struct results *results)
{
    if (results->rounds < results->planned_rounds)
        document_add(document, BLOCK_WARNING,
                     "These results are partial: the run was interrupted after %zu of %zu rounds.",
                     results->rounds, results->planned_rounds);
    if (*results->fixed_layout_reason != '\0')
        document_add(document, BLOCK_WARNING,
                     "Each configuration had one code layout, because %s. A difference of a few "
                     "percent may be the luck of that layout.",
                     results->fixed_layout_reason);
    if (results->injected > 0)
        document_add(document, BLOCK_WARNING, "The candidates did %g%% more work on purpose.",
                     results->injected * 100);
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        const struct estimate control = estimate_arm(results, workload, results->arm_count - 1);
        if (excludes_equality(&control))
            document_add(
                document, BLOCK_WARNING,
                "On %s the baseline differed from itself (ratio %.3f). Distrust differences "
                "of that size, and run again on a quieter machine.",
                results->workloads[workload].name, control.ratio);
    }
}

static void add_verdict(struct document *document, const struct estimate *estimate)
{
    static const enum tone tones[] = {[VERDICT_FASTER] = TONE_GOOD,
                                      [VERDICT_SLOWER] = TONE_BAD,
                                      [VERDICT_EQUIVALENT] = TONE_PLAIN,
                                      [VERDICT_INCONCLUSIVE] = TONE_QUIET};
    grid_cell(document, "%s", ratio_text(estimate->ratio));
    if (isfinite(estimate->high))
        grid_cell(document, "%s-%s", ratio_text(estimate->low), ratio_text(estimate->high));
    else
        grid_cell(document, "none");
    grid_cell(document, "%s", verdict_name(estimate->verdict));
    grid_tone(document, tones[estimate->verdict]);
}

static void add_times(struct document *document, const struct results *results, size_t workload)
{
    struct words unsettled = {0}, merged = {0};
    grid_begin(document, "config|>ns/op|>ratio|>95% interval|verdict|>cache");
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        const struct counters *counters = counters_at(results, workload, arm);
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s", nanoseconds(median_sample(results, workload, arm).ns_per_op));
        if (arm == 0) {
            for (int blank = 0; blank < 2; blank++)
                grid_cell(document, "%s", "");
            grid_cell(document, "baseline");
        } else {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            add_verdict(document, &estimate);
            if (estimate.rounds_needed > 0 && !is_control(results, arm))
                words_add(&unsettled, text("%s for %s", grouped(estimate.rounds_needed),
                                           arm_label(results, arm)));
        }
        grid_cell(document, "%s", byte_size((double)counters->cache_bytes));
        if (counters->merged_names > 0 && !is_control(results, arm))
            words_add(&merged,
                      text("%s at %s", grouped(counters->merged_names), arm_label(results, arm)));
    }
    grid_end(document);
    if (merged.count > 0)
        document_add(document, BLOCK_ITEM,
                     "Names that merge with another when cut, which changes the work: %s.",
                     words_join(&merged, ", "));
    if (unsettled.count > 0)
        document_add(document, BLOCK_ITEM, "Rounds that should settle it: about %s.",
                     words_join(&unsettled, ", "));
}

static void add_resources(struct document *document, const struct results *results, size_t workload)
{
    grid_begin(document, "config|>user ms|>sys ms|>peak|>B/entry|>hits|>avg/max chain");
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const struct sample median = median_sample(results, workload, arm);
        const struct counters *counters = counters_at(results, workload, arm);
        const struct table_shape *shape = &counters->shape;
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%.1f", median.user_seconds * 1e3);
        grid_cell(document, "%.1f", median.system_seconds * 1e3);
        grid_cell(document, "%s", byte_size((double)median.peak_bytes));
        grid_cell(document, "%s",
                  shape->members > 0
                      ? text("%.0f", per((double)counters->cache_bytes, shape->members))
                      : "-");
        grid_cell(document, "%.1f%%",
                  100 * per((double)(counters->searches - counters->misses), counters->searches));
        grid_cell(document, "%s",
                  shape->size > 0
                      ? text("%.2f/%zu", per((double)shape->total_chain, shape->members),
                             shape->max_chain)
                      : "-");
    }
    grid_end(document);
}

static void add_instructions(struct document *document, const struct results *results,
                             size_t workload)
{
    const double baseline = counters_at(results, workload, 0)->instructions;
    if (baseline == 0)
        return;
    grid_begin(document, "config|>instructions/op|>ratio");
    for (size_t arm = 0;
         !is_control(results, arm) && counters_at(results, workload, arm)->instructions > 0;
         arm++) {
        const double instructions = counters_at(results, workload, arm)->instructions;
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%.1f", instructions);
        grid_cell(document, "%s", ratio_text(instructions / baseline));
    }
    grid_end(document);
}

static void add_method(struct document *document, const struct results *results)
{
    size_t outliers = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++)
        for (size_t arm = 1; arm < results->arm_count; arm++)
            outliers += estimate_arm(results, workload, arm).outliers;
    document_add(document, BLOCK_HEADING, "Method");
    document_add(document, BLOCK_PARAGRAPH,
                 "A ratio is the median, over %s, of time over the baseline's in the same round; "
                 "the control is the baseline "
                 "again. All intervals hold together at 95%%, and the margin is %g%%. Of %s, %zu "
                 "lay far out and "
                 "were kept. These are a model's times: a server spends only a small part of its "
                 "own in this code.",
                 counted(results->rounds, "round"), results->margin * 100,
                 counted(results->rounds * comparison_count(results), "pair"), outliers);
    document_add(document, BLOCK_PARAGRAPH,
                 "%s (%s path), %s, %s. Catalog: %s. Scale %u, %s, seed %u. catcache_sim %s, %s.",
                 results->cpu, results->path, results->compiler, results->arms[0].flags,
                 results->catalog, results->scale, counted(results->partitions, "partition"),
                 results->seed, results->version, results->date);
}

static void write_document(FILE *file, enum format format, const struct results *results,
                           bool detailed)
{
    struct document document =
        document_begin(file, format,
                       *results->question != '\0'
                           ? results->question
                           : text("Configurations compared with %s", arm_label(results, 0)));
    document_add(&document, BLOCK_PARAGRAPH, "%s", comparison_answer(results));
    add_warnings(&document, results);
    if (format == FORMAT_HTML && varies_in_size(results))
        plot_sizes(file, results);
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        document_add(&document, BLOCK_HEADING, "%s: %s", results->workloads[workload].name,
                     results->workloads[workload].operation);
        if (format == FORMAT_HTML)
            plot_workloads(file, results, workload, 1);
        add_times(&document, results, workload);
        add_instructions(&document, results, workload);
        if (detailed || format != FORMAT_TEXT)
            add_resources(&document, results, workload);
    }
    add_method(&document, results);
    document_end(&document);
}

static void write_rounds(FILE *file, const struct results *results)
{
    fputs("round,workload,config,role,position,ns_per_op,ratio,user_seconds,system_seconds,peak_"
          "bytes,"
          "cache_bytes,data_seed,layout_seed,checksum\n",
          file);
    for (size_t round = 0; round < results->rounds; round++) {
        for (size_t workload = 0; workload < results->workload_count; workload++) {
            for (size_t arm = 0; arm < results->arm_count; arm++) {
                const struct sample *sample = sample_at(results, round, workload, arm);
                const char *const fields[] = {
                    text("%zu", round + 1),
                    results->workloads[workload].name,
                    results->arms[arm].config.typed,
                    arm == 0                   ? "baseline"
                    : is_control(results, arm) ? "control"
                                               : "candidate",
                    text("%zu", sample->position),
                    text("%.6g", sample->ns_per_op),
                    text("%.6g",
                         sample->ns_per_op / sample_at(results, round, workload, 0)->ns_per_op),
                    text("%.6f", sample->user_seconds),
                    text("%.6f", sample->system_seconds),
                    text("%" PRIu64, sample->peak_bytes),
                    text("%" PRIu64, counters_at(results, workload, arm)->cache_bytes),
                    text("%u", results->data_seeds[round]),
                    text("%u", results->layout_seeds[round * results->arm_count + arm]),
                    text("0x%016" PRIx64, sample->checksum)};
                write_csv_row(file, fields, LENGTH_OF(fields));
            }
        }
    }
}

void write_comparison(FILE *file, enum format format, const struct results *results, bool detailed)
{
    if (format == FORMAT_JSON) {
        json_t *json = results_to_json(results);
        json_object_set_new(json, "answer", json_string(comparison_answer(results)));
        write_json(file, json);
    } else if (format == FORMAT_CSV) {
        write_rounds(file, results);
    } else if (format == FORMAT_SVG && varies_in_size(results)) {
        plot_sizes(file, results);
    } else if (format == FORMAT_SVG) {
        plot_workloads(file, results, 0, results->workload_count);
    } else {
        write_document(file, format, results, detailed);
    }
}
