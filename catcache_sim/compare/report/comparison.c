#include "compare/report/report.h"

#include "support/output/document.h"
#include "support/output/json.h"
#include "support/timing.h"

#include <inttypes.h>

static const char *controlled_label(const struct results *results)
{
    return results->controlled_arm == 0 ? "the baseline"
                                        : arm_label(results, results->controlled_arm);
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
            document_add(document, BLOCK_WARNING,
                         "On %s %s differed from itself (ratio %.3f). Distrust differences "
                         "of that size, and run again on a quieter machine.",
                         results->workloads[workload].name, controlled_label(results),
                         control.ratio);
    }
}

static void add_verdict(struct document *document, const struct estimate *estimate, bool unaffected)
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
    grid_cell(document, "%s", unaffected ? "unaffected" : verdict_name(estimate->verdict));
    grid_tone(document, tones[estimate->verdict]);
}

/* Paired with the baseline's round by round, since the machine's speed drifts. */
static double typical_wall_ns(const struct results *results, size_t workload, size_t arm)
{
    double *ratios = allocate_for_good(results->rounds, sizeof *ratios);
    for (size_t round = 0; round < results->rounds; round++)
        ratios[round] = share_of(sample_at(results, round, workload, arm)->wall_ns_per_op,
                                 sample_at(results, round, workload, 0)->wall_ns_per_op);
    return median_sample(results, workload, 0).wall_ns_per_op *
           sort_for_median(ratios, results->rounds);
}

static void add_times(struct document *document, const struct results *results, size_t workload)
{
    struct words unsettled = {0};
    struct words merged = {0};
    struct words unaffected = {0};
    const bool is_server = results->workloads[workload].kind == WORKLOAD_SERVER;
    grid_begin(document, is_server ? "config|>CPU|>ratio|>95% interval|verdict|>wall|>cache"
                                   : "config|>ns/op|>ratio|>95% interval|verdict|>cache");
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        const struct counters *counters = counters_at(results, workload, arm);
        grid_cell(document, "%s", arm_label(results, arm));
        const double ns = typical_ns_per_op(results, workload, arm);
        grid_cell(document, "%s", is_server ? duration_text(ns) : nanoseconds(ns));
        if (arm == 0) {
            for (int blank = 0; blank < 2; blank++)
                grid_cell(document, "%s", "");
            grid_cell(document, "baseline");
        } else {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            add_verdict(document, &estimate, is_unaffected(results, workload, arm));
            if (is_unaffected(results, workload, arm))
                words_add(&unaffected, arm_label(results, arm));
            else if (estimate.rounds_needed > 0 && !is_control(results, arm))
                words_add(&unsettled, text("%s for %s", grouped(estimate.rounds_needed),
                                           arm_label(results, arm)));
        }
        if (is_server)
            grid_cell(document, "%s", duration_text(typical_wall_ns(results, workload, arm)));
        grid_cell(document, "%s", bytes_text(counters->cache_bytes));
        if (counters->merged_names > 0 && !is_control(results, arm))
            words_add(&merged, text("%s at %s", grouped((uint64_t)counters->merged_names),
                                    arm_label(results, arm)));
    }
    grid_end(document);
    if (merged.count > 0)
        document_add(document, BLOCK_ITEM,
                     "Names that merge with another when cut, which changes the work: %s.",
                     words_join(&merged, ", "));
    if (unaffected.count > 0)
        document_add(document, BLOCK_ITEM,
                     "Nothing that sets %s apart from %s can affect this workload, so more rounds "
                     "would show nothing.",
                     words_join(&unaffected, " or "), arm_label(results, 0));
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
        const double members = counters->table.members;
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s", decimal_text(median.user_seconds * 1e3, 1));
        grid_cell(document, "%s", decimal_text(median.system_seconds * 1e3, 1));
        grid_cell(document, "%s", bytes_text(median.peak_bytes));
        grid_cell(document, "%s", decimal_text(share_of(counters->cache_bytes, members), 0));
        grid_cell(document, "%s", percent_text(hit_rate(counters)));
        if (counters->table.size > 0)
            grid_cell(document, "%.2f/%.0f", counters->table.total_chain / fmax(members, 1),
                      counters->table.max_chain);
        else
            grid_cell(document, "-");
    }
    grid_end(document);
}

static void add_instructions(struct document *document, const struct results *results,
                             size_t workload)
{
    const double baseline = counters_at(results, workload, 0)->instructions_per_op;
    if (!(baseline > 0))
        return;
    grid_begin(document, "config|>instructions/op|>ratio");
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const double instructions = counters_at(results, workload, arm)->instructions_per_op;
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s", decimal_text(instructions, 1));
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
    const bool are_servers = has_workloads(results, WORKLOAD_SERVER);
    document_add(document, BLOCK_HEADING, "Method");
    document_add(
        document, BLOCK_PARAGRAPH,
        "A ratio is the %s, over %s, of time over the baseline's in the same round; "
        "the control is %s again. All intervals hold together at 95%%, and the margin is "
        "%g%%. Of %s, %zu lay far out and were kept. %s",
        results->method == SIGN_TEST ? "median" : "Hodges-Lehmann centre",
        counted(results->rounds, "round"), controlled_label(results), results->margin * 100,
        counted(results->rounds * comparison_count(results), "pair"), outliers,
        are_servers ? "These are real servers' times, each with one client on the backend's CPU."
                    : "These are a model's times: a server spends only a small part of its own in "
                      "this code.");
    if (are_servers) {
        document_add(document, BLOCK_PARAGRAPH,
                     "%s. Settings: %s. Scale %u, seed %u. catcache_sim %s, %s.", results->cpu,
                     results->arms[0].flags, results->scale, results->seed, results->version,
                     results->date);
        return;
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "%s (%s path), %s, %s. Catalog: %s. Scale %u, %s, seed %u. catcache_sim %s, %s.",
                 results->cpu, results->path, results->compiler, results->arms[0].flags,
                 results->catalog, results->scale, counted(results->partitions, "partition"),
                 results->seed, results->version, results->date);
}

static void add_workload(struct document *document, const struct results *results, size_t workload,
                         bool detailed)
{
    const struct timed_workload *timed = &results->workloads[workload];
    document_add(document, BLOCK_HEADING, "%s%s: %s", timed->name,
                 timed->kind == WORKLOAD_STRESS ? " (stress test)" : "", timed->operation);
    if (document->format == FORMAT_HTML)
        plot_workloads(document->file, results, workload, 1);
    add_times(document, results, workload);
    add_instructions(document, results, workload);
    if (timed->kind != WORKLOAD_SERVER && (detailed || document->format != FORMAT_TEXT))
        add_resources(document, results, workload);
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
    add_summary(&document, results);
    if (format == FORMAT_HTML && varies_in_size(results))
        plot_sizes(file, results);
    for (enum workload_kind kind = 0; kind < WORKLOAD_KIND_COUNT; kind++)
        for (size_t workload = 0; workload < results->workload_count; workload++)
            if (results->workloads[workload].kind == kind)
                add_workload(&document, results, workload, detailed);
    add_part_descriptions(&document, results);
    add_method(&document, results);
    document_end(&document);
}

static const char *role_of(const struct results *results, size_t arm)
{
    if (arm == 0)
        return "baseline";
    return is_control(results, arm) ? "control" : "candidate";
}

static const char *field_for(double measure, int decimals)
{
    return is_measured(measure) ? decimal_text(measure, decimals) : "";
}

static void write_sample(FILE *file, const struct results *results, size_t round, size_t workload,
                         size_t arm)
{
    const struct sample *sample = sample_at(results, round, workload, arm);
    const char *const fields[] = {
        text("%zu", round + 1),
        results->workloads[workload].name,
        results->arms[arm].label,
        role_of(results, arm),
        text("%zu", sample->position),
        text("%.6g", sample->ns_per_op),
        text("%.6g", round_ratio(results, round, workload, arm)),
        field_for(sample->user_seconds, 6),
        field_for(sample->system_seconds, 6),
        field_for(sample->peak_bytes, 0),
        field_for(counters_at(results, workload, arm)->cache_bytes, 0),
        text("%u", results->data_seeds[round]),
        text("%u", results->layout_seeds[round * results->arm_count + arm]),
        text("0x%016" PRIx64, sample->checksum),
        field_for(sample->wall_ns_per_op, 0)};
    write_csv_row(file, fields,
                  LENGTH_OF(fields) - (has_workloads(results, WORKLOAD_SERVER) ? 0 : 1));
}

static void write_rounds(FILE *file, const struct results *results)
{
    fputs("round,workload,config,role,position,ns_per_op,ratio,user_seconds,system_seconds,"
          "peak_bytes,cache_bytes,data_seed,layout_seed,checksum",
          file);
    fputs(has_workloads(results, WORKLOAD_SERVER) ? ",wall_ns_per_op\n" : "\n", file);
    for (size_t round = 0; round < results->rounds; round++)
        for (size_t workload = 0; workload < results->workload_count; workload++)
            for (size_t arm = 0; arm < results->arm_count; arm++)
                write_sample(file, results, round, workload, arm);
}

void write_comparison(FILE *file, enum format format, const struct results *results, bool detailed)
{
    if (format == FORMAT_JSON) {
        struct json json = begin_json(file);
        put_results(&json, results);
        put_text(&json, "answer", comparison_answer(results));
        end_json(&json);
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
