/* The first screen of a comparison: a row for each configuration, and a few sentences. */
#include "experiment/report/report.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CANDIDATES_SIDE_BY_SIDE = 2
};

/* Any difference that was shown comes before any that was not. */
static size_t most_telling_workload(const struct results *results, size_t arm)
{
    size_t chosen = 0;
    double highest = -1;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        const struct estimate estimate = estimate_arm(results, workload, arm);
        const bool is_shown =
            estimate.verdict == VERDICT_SLOWER || estimate.verdict == VERDICT_FASTER;
        const double factor = fmax(estimate.ratio, 1 / estimate.ratio);
        const double rank = is_shown ? factor : 1 - 1 / factor;
        if (rank > highest && !arm_is_unaffected(results, workload, arm)) {
            chosen = workload;
            highest = rank;
        }
    }
    return chosen;
}

static void add_extremes(struct document *document, const struct results *results)
{
    document_add(document, BLOCK_PARAGRAPH, "%s over that of %s, where each differs most:",
                 results_have_workloads(results, WORKLOAD_SERVER) ? "A real backend's CPU time"
                                                                  : "The model's time",
                 arm_label(results, 0));
    grid_begin(document, "config|on|>ratio|>95% interval|verdict|>added cache");
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        const size_t workload = most_telling_workload(results, arm);
        grid_cell(document, "%s", arm_label(results, arm));
        grid_cell(document, "%s", results->workloads[workload].name);
        report_add_verdict_cells(document, results, workload, arm);
        grid_cell(document, "%s", added_bytes_text(added_cache_bytes(results, workload, arm)));
    }
    grid_end(document);
}

static const char *interval_text(struct estimate estimate)
{
    const char *percent = text_of("%+.1f%%", 100 * (estimate.ratio - 1));
    if (!isfinite(estimate.high))
        return percent;
    return text_of("%s (%.1f to %.1f)", percent, 100 * (estimate.low - 1),
                   100 * (estimate.high - 1));
}

static void add_all_workloads(struct document *document, const struct results *results)
{
    document_add(document, BLOCK_PARAGRAPH,
                 "What each adds to real backends' CPU time against %s, with a 95%% interval:",
                 arm_label(results, 0));
    grid_begin(document, "workload");
    for (size_t arm = 1; !is_control(results, arm); arm++)
        grid_add_column(document, arm_label(results, arm), true);
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        grid_cell(document, "%s", results->workloads[workload].name);
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            grid_cell(document, "%s", interval_text(estimate));
            grid_tone(document, verdict_tone(estimate.verdict));
        }
    }
    grid_end(document);
}

/* Where they weigh most against the time that was measured. */
static const char *describe_misses(const struct results *results)
{
    struct pairing dearest = {0};
    double most = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const double factor = fabs(added_miss_ns(results, workload, arm)) /
                                  typical_ns_per_op(results, workload, 0);
            if (factor > most) {
                dearest = (struct pairing){workload, arm};
                most = factor;
            }
        }
    }
    const char *limit = bytes_text((double)results->cache_limit);
    if (dearest.arm == 0)
        return text_of("The limit of %s adds no misses.", limit);
    return text_of(
        "The timings and their verdicts leave out the misses that the limit of %s causes. "
        "For %s on %s those would change %s ns/op by %+.0f.",
        limit, arm_label(results, dearest.arm), results->workloads[dearest.workload].name,
        nanoseconds_text(typical_ns_per_op(results, dearest.workload, dearest.arm)),
        added_miss_ns(results, dearest.workload, dearest.arm));
}

/* Adds nothing if no timing of this kind has the verdict. */
static void describe_extreme(struct words *clauses, const struct results *results,
                             enum workload_kind kind, enum verdict verdict)
{
    struct pairing extreme = {0};
    double ratio = 1;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm) && results->workloads[workload].kind == kind;
             arm++) {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            if (estimate.verdict == verdict && fabs(log(estimate.ratio)) > fabs(log(ratio))) {
                extreme = (struct pairing){workload, arm};
                ratio = estimate.ratio;
            }
        }
    }
    if (extreme.arm == 0)
        return;
    const bool is_slower = verdict == VERDICT_SLOWER;
    const double factor = fmax(ratio, 1 / ratio);
    const char *amount =
        factor >= 2 ? text_of("%.1f times as %s", factor, is_slower ? "long" : "fast")
                    : text_of("%.1f%% %s time", fabs(ratio - 1) * 100, is_slower ? "more" : "less");
    words_add(clauses, text_of("the largest %s is %s on %s (%s)", is_slower ? "slowdown" : "gain",
                               arm_label(results, extreme.arm),
                               results->workloads[extreme.workload].name, amount));
}

static const char *describe_doubt(const struct results *results, enum workload_kind kind)
{
    double highest = 1;
    for (size_t workload = 0; workload < results->workload_count; workload++)
        for (size_t arm = 1; !is_control(results, arm); arm++)
            if (results->workloads[workload].kind == kind)
                highest = fmax(highest, estimate_arm(results, workload, arm).high);
    if (highest <= 1 + results->margin)
        return "no difference was shown";
    return text_of("no difference was shown, but up to %.1f%% more time is not ruled out",
                   100 * (highest - 1));
}

static const char *count_verdicts(const struct results *results)
{
    size_t verdicts[VERDICT_COUNT] = {0};
    size_t unaffected = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            if (arm_is_unaffected(results, workload, arm))
                unaffected++;
            else
                verdicts[estimate_arm(results, workload, arm).verdict]++;
        }
    }
    struct words counts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const char *margin =
            verdict == VERDICT_EQUIVALENT ? text_of(" within %g%%", results->margin * 100) : "";
        if (verdicts[verdict] > 0)
            words_add(&counts,
                      text_of("%zu %s%s", verdicts[verdict], verdict_name(verdict), margin));
    }
    if (unaffected > 0)
        words_add(&counts, text_of("%zu unaffected", unaffected));
    return text_of("Of %s%s: %s.",
                   counted_text(comparison_count(results) - results->workload_count, "timing"),
                   results_have_workloads(results, WORKLOAD_RECORDED) ? " of one structure" : "",
                   words_join(&counts, ", "));
}

const char *comparison_answer(const struct results *results)
{
    static const char *const settings[WORKLOAD_KIND_COUNT] = {
        [WORKLOAD_UNSTATED] = "in the model",
        [WORKLOAD_STRESS] = "in stress tests of one structure",
        [WORKLOAD_SERVER] = "in the CPU time of real backends"};
    struct words sentences = describe_estimates(results);
    if (results->cache_limit > 0)
        words_add(&sentences, describe_misses(results));
    const size_t fewest = fewest_rounds(comparison_count(results));
    if (results->rounds < fewest) {
        words_add(&sentences, text_of("A verdict takes at least %zu rounds, and this had %zu.",
                                      fewest, results->rounds));
        return words_join(&sentences, " ");
    }
    for (enum workload_kind kind = 0; kind < WORKLOAD_KIND_COUNT; kind++) {
        if (kind == WORKLOAD_RECORDED || !results_have_workloads(results, kind))
            continue;
        struct words clauses = {0};
        describe_extreme(&clauses, results, kind, VERDICT_SLOWER);
        describe_extreme(&clauses, results, kind, VERDICT_FASTER);
        words_add(&sentences, text_of("Against %s %s, %s.", arm_label(results, 0), settings[kind],
                                      clauses.count > 0 ? words_join(&clauses, " and ")
                                                        : describe_doubt(results, kind)));
    }
    words_add(&sentences, count_verdicts(results));
    return words_join(&sentences, " ");
}

void report_add_answer(struct document *document, const struct results *results)
{
    if (results_have_workloads(results, WORKLOAD_RECORDED))
        report_add_estimates(document, results);
    else if (results_have_workloads(results, WORKLOAD_SERVER) && results->workload_count > 1 &&
             results->arm_count - 2 <= MOST_CANDIDATES_SIDE_BY_SIDE)
        add_all_workloads(document, results);
    else
        add_extremes(document, results);
    document_add(document, BLOCK_PARAGRAPH, "%s", comparison_answer(results));
}
