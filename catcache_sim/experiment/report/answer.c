/* The first screen of a comparison: a row for each configuration, and a few sentences. */
#include "experiment/report/report.h"

#include <math.h>
#include <string.h>

#define USUAL_BACKEND_NS_PER_EVENT 2500
#define LEAST_SHARE_OF_WORK 0.1 /* of the main recording's, for another to be mentioned */

enum {
    MOST_CANDIDATES_SIDE_BY_SIDE = 2
};

struct pairing {
    size_t workload, arm; /* arm 0 if there is none */
};

/* Its backend's CPU time, or for want of that a guess, which only ranks it among the others. */
static double work_in(const struct results *results, size_t workload)
{
    const struct recording *recording = &results->workloads[workload].recording;
    if (results->workloads[workload].kind != WORKLOAD_RECORDED)
        return -1;
    const double ns = recording->backend_ns_per_op;
    return fmax(recording->events, 1) * (ns > 0 ? ns : USUAL_BACKEND_NS_PER_EVENT);
}

static size_t main_recording(const struct results *results)
{
    size_t chosen = 0;
    for (size_t workload = 1; workload < results->workload_count; workload++)
        if (work_in(results, workload) > work_in(results, chosen))
            chosen = workload;
    return chosen;
}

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

/* With the backend's other caches, where a recording tells of them. */
static double added_bytes(const struct results *results, size_t workload, size_t arm)
{
    const struct counters *ours = counters_at(results, workload, arm);
    const struct counters *theirs = counters_at(results, workload, 0);
    const double others = ours->other_cache_bytes - theirs->other_cache_bytes;
    return ours->cache_bytes - theirs->cache_bytes + (is_measured(others) ? others : 0);
}

static void add_backends(struct document *document, const struct results *results)
{
    const size_t workload = main_recording(results);
    const bool has_all_caches = is_measured(counters_at(results, workload, 0)->other_cache_bytes);
    const double backends = results->workloads[workload].recording.backends;
    const char *whose =
        backends > 1
            ? text_of(" The time is that of all %s, and the memory that of the median one.",
                      counted_text((uint64_t)backends, "backend"))
            : "";
    document_add(document, BLOCK_PARAGRAPH,
                 "What each adds to a backend against %s, as the model estimates it for %s.%s",
                 arm_label(results, 0), results->workloads[workload].name, whose);
    grid_begin(document, text_of("config|>CPU time|>likely range|>%s",
                                 has_all_caches ? "memory of all caches" : "catcache memory"));
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        grid_cell(document, "%s", arm_label(results, arm));
        report_add_backend_cells(document, estimate_backend(results, workload, arm));
        grid_cell(document, "%s", added_bytes_text(added_bytes(results, workload, arm)));
    }
    grid_end(document);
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
        grid_cell(document, "%s", added_bytes_text(added_bytes(results, workload, arm)));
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

/* Among all recordings but one, or in just that one. */
static struct pairing largest_estimate(const struct results *results, size_t apart, bool is_in_it)
{
    struct pairing largest = {0};
    double most = -1;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        if ((workload == apart) != is_in_it ||
            work_in(results, workload) < LEAST_SHARE_OF_WORK * work_in(results, apart))
            continue;
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const double percent = fabs(estimate_backend(results, workload, arm).percent);
            if (percent > most) {
                largest = (struct pairing){workload, arm};
                most = percent;
            }
        }
    }
    return largest;
}

static const char *describe_costs(const struct results *results, struct pairing pairing)
{
    static const char *const places[COST_COUNT] = {"in the parser's operator cache",
                                                   "in the catalog cache", "for added misses",
                                                   "allowed for wider structures elsewhere"};
    const struct backend_estimate estimate =
        estimate_backend(results, pairing.workload, pairing.arm);
    const char *total =
        text_of("%s's %s", arm_label(results, pairing.arm), added_percent_text(estimate.percent));
    if (estimate.low <= 0 && estimate.high >= 0)
        return text_of("%s may be nothing.", total);
    struct words clauses = {0};
    for (enum cost cost = 0; cost < COST_COUNT; cost++)
        if (fabs(estimate.costs[cost]) >= fabs(estimate.percent) / 100 ||
            cost == COST_CATALOG_CACHE)
            words_add(&clauses,
                      text_of("%s %s", added_percent_text(estimate.costs[cost]), places[cost]));
    return text_of("%s is %s.", total, words_join(&clauses, ", "));
}

struct words why_no_estimates(const struct results *results, size_t workload)
{
    struct words sentences = {0};
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        const char *why = estimate_backend(results, workload, arm).why_none;
        struct words labels = {0};
        for (size_t other = 1; why != NULL && !is_control(results, other); other++) {
            const char *others = estimate_backend(results, workload, other).why_none;
            if (others != NULL && strcmp(why, others) == 0)
                words_add(&labels, arm_label(results, other));
        }
        if (why != NULL)
            words_add_once(&sentences,
                           text_of("No estimate for %s: %s.", words_join(&labels, ", "), why));
    }
    return sentences;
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

static void describe_recordings(struct words *sentences, const struct results *results)
{
    const size_t workload = main_recording(results);
    const struct pairing largest = largest_estimate(results, workload, true);
    if (largest.arm > 0)
        words_add(sentences, describe_costs(results, largest));
    const struct words reasons = why_no_estimates(results, workload);
    words_add_all(sentences, &reasons);
    const struct pairing other = largest_estimate(results, workload, false);
    if (other.arm > 0)
        words_add(sentences,
                  text_of("On other traffic the most is %s, for %s on %s.",
                          added_percent_text(
                              estimate_backend(results, other.workload, other.arm).percent),
                          arm_label(results, other.arm), results->workloads[other.workload].name));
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
    return text_of("Of %s: %s.",
                   counted_text(comparison_count(results) - results->workload_count, "timing"),
                   words_join(&counts, ", "));
}

const char *comparison_answer(const struct results *results)
{
    static const char *const settings[WORKLOAD_KIND_COUNT] = {
        [WORKLOAD_UNSTATED] = "in the model",
        [WORKLOAD_STRESS] = "in stress tests of one structure",
        [WORKLOAD_SERVER] = "in the CPU time of real backends"};
    struct words sentences = {0};
    if (results_have_workloads(results, WORKLOAD_RECORDED))
        describe_recordings(&sentences, results);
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
                                                        : "no difference was shown"));
    }
    words_add(&sentences, count_verdicts(results));
    return words_join(&sentences, " ");
}

void report_add_answer(struct document *document, const struct results *results)
{
    if (results_have_workloads(results, WORKLOAD_RECORDED))
        add_backends(document, results);
    else if (results_have_workloads(results, WORKLOAD_SERVER) && results->workload_count > 1 &&
             results->arm_count - 2 <= MOST_CANDIDATES_SIDE_BY_SIDE)
        add_all_workloads(document, results);
    else
        add_extremes(document, results);
    document_add(document, BLOCK_PARAGRAPH, "%s", comparison_answer(results));
}
