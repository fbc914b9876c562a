/* A comparison's report: its warnings, each workload's tables, and the samples as CSV. */
#include "experiment/report/report.h"

#include "support/output/document.h"
#include "support/output/json.h"
#include "support/timing.h"

#include <inttypes.h>
#include <string.h>

#define MOST_SECONDS_ADVISED 300
#define LEAST_NS_FOR_SYSTEM_SHARE 1e9 /* a hundred of the kernel's steps */

static const char *controlled_label(const struct results *results)
{
    return results->controlled_arm == 0 ? "the baseline"
                                        : arm_label(results, results->controlled_arm);
}

static void add_build_warnings(struct document *document, const struct results *results)
{
    double doubt = 0;
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        const char *ours = results->arms[arm].compiled_with;
        const char *theirs = results->arms[0].compiled_with;
        if (strcmp(ours, theirs) != 0)
            document_add(document, BLOCK_WARNING,
                         "%s was built with %s, and %s with %s. That alone can outweigh a patch.",
                         arm_label(results, arm), ours, arm_label(results, 0), theirs);
        doubt = fmax(doubt, layout_doubt(results, 0, arm));
    }
    if (doubt > 0)
        document_add(document, BLOCK_WARNING,
                     "Each server had one code layout, because %s. Link order alone can move a "
                     "server by %g%%, so the intervals between different binaries are that much "
                     "wider. For a sharper answer, give every server as a source tree, which is "
                     "linked anew in each round, or add --instructions.",
                     results->fixed_layout_reason, doubt * 100);
    else if (*results->fixed_layout_reason != '\0' &&
             !results_have_workloads(results, WORKLOAD_SERVER))
        document_add(document, BLOCK_WARNING,
                     "Each configuration had one code layout, because %s. A difference of a few "
                     "percent may be the luck of that layout.",
                     results->fixed_layout_reason);
}

static void add_warnings(struct document *document, const struct results *results)
{
    if (results->rounds < results->planned_rounds)
        document_add(document, BLOCK_WARNING,
                     "These results are partial: the run was interrupted after %zu of %zu rounds.",
                     results->rounds, results->planned_rounds);
    add_build_warnings(document, results);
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

enum tone verdict_tone(enum verdict verdict)
{
    static const enum tone tones[] = {[VERDICT_FASTER] = TONE_GOOD,
                                      [VERDICT_SLOWER] = TONE_BAD,
                                      [VERDICT_EQUIVALENT] = TONE_PLAIN,
                                      [VERDICT_INCONCLUSIVE] = TONE_QUIET};
    return tones[verdict];
}

void report_add_verdict_cells(struct document *document, const struct results *results,
                              size_t workload, size_t arm)
{
    const struct estimate estimate = estimate_arm(results, workload, arm);
    grid_cell(document, "%s", ratio_text(estimate.ratio));
    if (isfinite(estimate.high))
        grid_cell(document, "%s-%s", ratio_text(estimate.low), ratio_text(estimate.high));
    else
        grid_cell(document, "none");
    grid_cell(document, "%s",
              arm_is_unaffected(results, workload, arm) ? "unaffected"
                                                        : verdict_name(estimate.verdict));
    grid_tone(document, verdict_tone(estimate.verdict));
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

/* Over all rounds, since the kernel counts its own time only in coarse steps. */
static void add_kernel_cells(struct document *document, const struct results *results,
                             size_t workload, size_t arm)
{
    struct sample sum = {0};
    for (size_t round = 0; round < results->rounds; round++) {
        const struct sample *sample = sample_at(results, round, workload, arm);
        sum.ns_per_op += sample->ns_per_op;
        sum.system_ns_per_op += sample->system_ns_per_op;
        sum.page_faults_per_op += sample->page_faults_per_op;
    }
    const double percent = 100 * sum.system_ns_per_op / sum.ns_per_op;
    const double faults = sum.page_faults_per_op / (double)results->rounds;
    const struct timed_workload *timed = &results->workloads[workload];
    const double whole_ns = sum.ns_per_op * (double)timed->operations * timed->turns;
    if (is_measured(percent) && whole_ns >= LEAST_NS_FOR_SYSTEM_SHARE)
        grid_cell(document, "%.0f%%", fmin(percent, 100));
    else
        grid_cell(document, "-");
    grid_cell(document, "%s", decimal_text(faults, decimals_for(faults, 3)));
}

static void add_times(struct document *document, const struct results *results, size_t workload,
                      bool detailed)
{
    const bool is_server = results->workloads[workload].kind == WORKLOAD_SERVER;
    grid_begin(document, is_server ? text_of("config|>CPU|>ratio|>95%% interval|verdict|>sys|"
                                             ">faults%s|>cache",
                                             detailed ? "|>wall" : "")
                                   : "config|>ns/op|>ratio|>95% interval|verdict|>cache");
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        if (is_control(results, arm) && results->controlled_arm != 0)
            grid_cell(document, "control of %s", controlled_label(results));
        else
            grid_cell(document, "%s", arm_label(results, arm));
        const double ns = typical_ns_per_op(results, workload, arm);
        grid_cell(document, "%s", is_server ? duration_text(ns) : nanoseconds_text(ns));
        if (arm == 0) {
            for (int blank = 0; blank < 2; blank++)
                grid_cell(document, "%s", "");
            grid_cell(document, "baseline");
        } else {
            report_add_verdict_cells(document, results, workload, arm);
        }
        if (is_server)
            add_kernel_cells(document, results, workload, arm);
        if (is_server && detailed)
            grid_cell(document, "%s", duration_text(typical_wall_ns(results, workload, arm)));
        grid_cell(document, "%s", bytes_text(counters_at(results, workload, arm)->cache_bytes));
    }
    grid_end(document);
}

static void add_list(struct document *document, const char *before, const struct words *items,
                     const char *after)
{
    if (items->count > 0)
        document_add(document, BLOCK_ITEM, "%s %s%s", before, words_join(items, ", "), after);
}

static void add_notes(struct document *document, const struct results *results, size_t workload)
{
    struct words merged = {0};
    struct words unaffected = {0};
    struct words unsettled = {0};
    struct words out_of_reach = {0};
    const double round_seconds =
        results->seconds > 0 ? results->seconds / (double)results->rounds : 1;
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const char *label = arm_label(results, arm);
        const double merged_names = counters_at(results, workload, arm)->merged_names;
        if (merged_names > 0)
            words_add(&merged, text_of("%s at %s", grouped_text((uint64_t)merged_names), label));
        const size_t rounds = arm > 0 ? estimate_arm(results, workload, arm).rounds_needed : 0;
        const bool is_too_long =
            rounds > MAX_ROUNDS || (double)rounds * round_seconds > MOST_SECONDS_ADVISED;
        if (arm_is_unaffected(results, workload, arm))
            words_add(&unaffected, label);
        else if (is_too_long && rounds > fewest_rounds(comparison_count(results)))
            words_add(&out_of_reach, label);
        else if (rounds > 0)
            words_add(&unsettled, text_of("%s for %s", grouped_text(rounds), label));
    }
    add_list(document, "Names that merge with another when cut, which changes the work:", &merged,
             ".");
    add_list(document, "Nothing that sets", &unaffected,
             text_of(" apart from %s can affect this workload, so more rounds would show nothing.",
                     arm_label(results, 0)));
    add_list(document, "Rounds that should settle it: about", &unsettled, ".");
    add_list(document, "This machine cannot settle it in a few minutes for", &out_of_reach, ".");
}

static void add_backend_estimates(struct document *document, const struct results *results,
                                  size_t workload)
{
    grid_begin(document, "config|>operator search, ns|>backend's CPU time|>likely range");
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s",
                  decimal_text(median_sample(results, workload, arm).operator_ns, 0));
        if (arm > 0)
            report_add_backend_cells(document, estimate_backend(results, workload, arm));
        for (int blank = 0; blank < 2 && arm == 0; blank++)
            grid_cell(document, "%s", "");
    }
    grid_end(document);
    const struct words reasons = why_no_estimates(results, workload);
    for (size_t i = 0; i < reasons.count; i++)
        document_add(document, BLOCK_ITEM, "%s", reasons.items[i]);
}

static void add_misses(struct document *document, const struct results *results, size_t workload)
{
    grid_begin(document, "config|>misses in 1,000 ops|>added|>their price in ns/op");
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const double added = added_misses(results, workload, arm);
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s",
                  decimal_text(1000 * counters_at(results, workload, arm)->misses_per_op, 2));
        grid_cell(document, "%s", decimal_text(1000 * added, 2));
        grid_cell(document, "%s", decimal_text(added_miss_ns(results, workload, arm), 1));
    }
    grid_end(document);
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
        grid_cell(document, "%s", decimal_text(instructions / baseline, 4));
    }
    grid_end(document);
}

static void add_method(struct document *document, const struct results *results)
{
    size_t outliers = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++)
        for (size_t arm = 1; arm < results->arm_count; arm++)
            outliers += estimate_arm(results, workload, arm).outliers;
    const bool are_servers = results_have_workloads(results, WORKLOAD_SERVER);
    document_add(document, BLOCK_HEADING, "Method");
    document_add(
        document, BLOCK_PARAGRAPH,
        "A ratio is %s, over %s; the control is %s again. All intervals hold together at 95%%, and "
        "the margin is %g%%. Of %s, %zu lay far out and were kept. %s",
        are_servers ? "all of a server's time over the baseline's"
                    : "the Hodges-Lehmann centre of time over the baseline's in the same round",
        counted_text(results->rounds, "round"), controlled_label(results), results->margin * 100,
        counted_text(results->rounds * comparison_count(results), "pair"), outliers,
        are_servers ? "These are real servers' times. Their heaps are pinned, so malloc never "
                      "gives memory back."
                    : "The tables have a model's times and bytes for one structure alone, which is "
                      "a small part of a server. catcache_sim servers measures a real one.");
    if (results->cache_limit > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The limit is %s of entries and lists. The times leave out the catalog scan "
                     "behind each miss, which is priced apart, at an estimated %s.",
                     bytes_text((double)results->cache_limit),
                     duration_text(miss_ns(results->yardstick_ns)));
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
                 results->catalog, results->scale, counted_text(results->partitions, "partition"),
                 results->seed, results->version, results->date);
}

static void add_workload(struct document *document, const struct results *results, size_t workload,
                         bool detailed)
{
    const struct timed_workload *timed = &results->workloads[workload];
    const uint64_t operations = timed->operations * timed->turns * results->rounds;
    document_add(document, BLOCK_HEADING, "%s%s: %s%s", timed->name,
                 timed->kind == WORKLOAD_STRESS ? " (stress test)" : "", timed->operation,
                 timed->kind == WORKLOAD_SERVER ? text_of(" (%s timed)", grouped_text(operations))
                                                : "");
    if (document->format == FORMAT_HTML)
        plot_workloads(document->file, results, workload, 1);
    add_times(document, results, workload, detailed);
    add_notes(document, results, workload);
    if (results->cache_limit > 0)
        add_misses(document, results, workload);
    if (timed->kind == WORKLOAD_RECORDED && detailed)
        add_backend_estimates(document, results, workload);
    add_instructions(document, results, workload);
    report_add_functions(document, results, workload);
    if (timed->kind != WORKLOAD_SERVER && detailed)
        add_resources(document, results, workload);
}

static void write_document(FILE *file, enum format format, const struct results *results,
                           bool detailed)
{
    struct document document =
        document_begin(file, format,
                       *results->question != '\0'
                           ? results->question
                           : text_of("Configurations compared with %s", arm_label(results, 0)));
    report_add_answer(&document, results);
    add_warnings(&document, results);
    report_add_arms(&document, results, detailed);
    if (format == FORMAT_HTML && varies_in_size(results))
        plot_sizes(file, results);
    if (results_have_workloads(results, WORKLOAD_RECORDED))
        document_add(
            &document, BLOCK_PARAGRAPH,
            "A recording's table below has the time and bytes of the catalog cache alone.");
    for (enum workload_kind kind = 0; kind < WORKLOAD_KIND_COUNT; kind++)
        for (size_t workload = 0; workload < results->workload_count; workload++)
            if (results->workloads[workload].kind == kind)
                add_workload(&document, results, workload, detailed);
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
        text_of("%zu", round + 1),
        results->workloads[workload].name,
        results->arms[arm].label,
        role_of(results, arm),
        text_of("%zu", sample->position),
        text_of("%.6g", sample->ns_per_op),
        text_of("%.6g", round_ratio(results, round, workload, arm)),
        field_for(sample->user_seconds, 6),
        field_for(sample->system_seconds, 6),
        field_for(sample->peak_bytes, 0),
        field_for(counters_at(results, workload, arm)->cache_bytes, 0),
        text_of("%u", results->data_seeds[round]),
        text_of("%u", results->layout_seeds[round * results->arm_count + arm]),
        text_of("0x%016" PRIx64, sample->checksum),
        field_for(sample->wall_ns_per_op, 0)};
    write_csv_row(file, fields,
                  LENGTH_OF(fields) - (results_have_workloads(results, WORKLOAD_SERVER) ? 0 : 1));
}

static void write_rounds(FILE *file, const struct results *results)
{
    fputs("round,workload,config,role,position,ns_per_op,ratio,user_seconds,system_seconds,"
          "peak_bytes,cache_bytes,data_seed,layout_seed,checksum",
          file);
    fputs(results_have_workloads(results, WORKLOAD_SERVER) ? ",wall_ns_per_op\n" : "\n", file);
    for (size_t round = 0; round < results->rounds; round++)
        for (size_t workload = 0; workload < results->workload_count; workload++)
            for (size_t arm = 0; arm < results->arm_count; arm++)
                write_sample(file, results, round, workload, arm);
}

void write_comparison(FILE *file, enum format format, const struct results *results, bool detailed)
{
    if (format == FORMAT_JSON) {
        struct json json = json_begin(file);
        put_results(&json, results);
        json_put_text(&json, "answer", comparison_answer(results));
        json_end(&json);
    } else if (format == FORMAT_CSV) {
        write_rounds(file, results);
    } else if (format == FORMAT_SVG && varies_in_size(results)) {
        plot_sizes(file, results);
    } else if (format == FORMAT_SVG) {
        plot_workloads(file, results, 0, results->workload_count);
    } else {
        write_document(file, format, results, detailed || format != FORMAT_TEXT);
    }
}
