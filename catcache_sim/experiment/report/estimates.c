/* The estimates for whole backends: what each configuration adds on each recording, and why. */
#include "experiment/report/report.h"

#include <math.h>
#include <string.h>

enum {
    ROOM_FOR_RECORDINGS = 58, /* of a line, beside a configuration and its memory */
    NARROWEST_COLUMN = 9,
    NAMED_CAUSES = 2
};

/* Of an estimate: for a cause to be one of its largest, and to be listed at all. */
#define LEAST_NAMED_SHARE 0.2
#define LEAST_LISTED_SHARE 0.04

static const struct {
    const char *name, *clause;
} causes[COST_COUNT] = {
    [COST_OPERATOR_CACHE] = {"operator cache", "in the parser's operator cache"},
    [COST_CATALOG_CACHE] = {"catalog cache", "in the catalog cache"},
    [COST_DESCRIPTORS] = {"descriptors", "for wider descriptors of columns"},
    [COST_CATALOG_ROWS] = {"catalog rows", "for wider catalog rows"},
    [COST_START] = {"start", "for loading a new backend's caches"},
    [COST_MISSES] = {"added misses", "for added misses"},
    [COST_ELSEWHERE] = {"fitted", "fitted for what the model leaves out"}};

struct recordings {
    size_t workloads[MAX_WORKLOADS];
    size_t count;
};

static struct recordings recordings_in(const struct results *results)
{
    struct recordings recordings = {0};
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (results->workloads[workload].kind == WORKLOAD_RECORDED)
            recordings.workloads[recordings.count++] = workload;
    return recordings;
}

static struct pairing largest_estimate(const struct results *results)
{
    struct pairing largest = {0};
    double most = -1;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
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

double added_cache_bytes(const struct results *results, size_t workload, size_t arm)
{
    const struct counters *ours = counters_at(results, workload, arm);
    const struct counters *theirs = counters_at(results, workload, 0);
    const double others = ours->other_cache_bytes - theirs->other_cache_bytes;
    return ours->cache_bytes - theirs->cache_bytes + (is_measured(others) ? others : 0);
}

static bool has_all_caches(const struct results *results, size_t workload)
{
    return is_measured(counters_at(results, workload, 0)->other_cache_bytes);
}

static void add_memory_cell(struct document *document, const struct results *results,
                            size_t workload, size_t arm)
{
    grid_cell(document, "%s", added_bytes_text(added_cache_bytes(results, workload, arm)));
}

/* A wide range has no hundredths at the end that is near zero. */
static const char *range_end_text(double end, struct backend_estimate estimate)
{
    const bool is_wide = estimate.high - estimate.low >= 1;
    if (is_wide && fabs(end) < 0.1)
        return "0%";
    return added_percent_text(end);
}

void report_add_backend_cells(struct document *document, struct backend_estimate estimate)
{
    grid_cell(document, "%s",
              estimate.why_none == NULL ? added_percent_text(estimate.percent) : "no estimate");
    if (is_measured(estimate.low))
        grid_cell(document, "%s to %s", range_end_text(estimate.low, estimate),
                  range_end_text(estimate.high, estimate));
    else
        grid_cell(document, "-");
}

static void add_one_recording(struct document *document, const struct results *results,
                              size_t workload)
{
    const double backends = results->workloads[workload].recording.backends;
    const char *whose =
        backends > 1
            ? text_of(" The time is that of all %s, and the memory that of the median one.",
                      counted_text((uint64_t)backends, "backend"))
            : "";
    document_add(document, BLOCK_PARAGRAPH,
                 "What each adds to a backend against %s, as the model estimates it for %s.%s",
                 arm_label(results, 0), results->workloads[workload].name, whose);
    grid_begin(document, "config|>CPU time|>likely range");
    grid_add_column(document,
                    has_all_caches(results, workload) ? "memory of all caches" : "catcache memory",
                    true);
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        grid_cell(document, "%s", arm_label(results, arm));
        report_add_backend_cells(document, estimate_backend(results, workload, arm));
        add_memory_cell(document, results, workload, arm);
    }
    grid_end(document);
}

/* How many of them fit one table. */
static size_t fitting_count(const struct results *results, const size_t *workloads, size_t count)
{
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t wanted = strlen(results->workloads[workloads[i]].name) + 2;
        width += wanted > NARROWEST_COLUMN ? wanted : NARROWEST_COLUMN;
        if (width > ROOM_FOR_RECORDINGS && i > 0)
            return i;
    }
    return count;
}

static void add_side_by_side(struct document *document, const struct results *results,
                             const size_t *workloads, size_t count, bool shows_memory)
{
    grid_begin(document, "config");
    for (size_t i = 0; i < count; i++)
        grid_add_column(document, results->workloads[workloads[i]].name, true);
    if (shows_memory)
        grid_add_column(document, "memory", true);
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        grid_cell(document, "%s", arm_label(results, arm));
        for (size_t i = 0; i < count; i++) {
            const struct backend_estimate estimate = estimate_backend(results, workloads[i], arm);
            grid_cell(document, "%s",
                      estimate.why_none == NULL ? added_percent_text(estimate.percent) : "none");
        }
        if (shows_memory)
            add_memory_cell(document, results, workloads[0], arm);
    }
    grid_end(document);
}

/* Leaves out the fitted one, which says nothing of where to look. */
static void sort_causes(const struct backend_estimate *estimate, enum cost *order)
{
    for (enum cost cost = 0; cost < COST_ELSEWHERE; cost++) {
        size_t place = cost;
        for (; place > 0 && fabs(estimate->costs[order[place - 1]]) < fabs(estimate->costs[cost]);
             place--)
            order[place] = order[place - 1];
        order[place] = cost;
    }
}

static const char *largest_causes(const struct backend_estimate *estimate)
{
    enum cost order[COST_COUNT];
    sort_causes(estimate, order);
    struct words names = {0};
    for (size_t i = 0; i < NAMED_CAUSES && estimate->why_none == NULL; i++)
        if (i == 0 || fabs(estimate->costs[order[i]]) > LEAST_NAMED_SHARE * fabs(estimate->percent))
            words_add(&names, causes[order[i]].name);
    return words_join(&names, ", ");
}

static void add_causes(struct document *document, const struct results *results,
                       const struct recordings *recordings, size_t arm)
{
    grid_begin(document, NULL);
    grid_add_column(document, text_of("with %s", arm_label(results, arm)), false);
    grid_add_column(document, "CPU time", true);
    grid_add_column(document, "likely range", true);
    grid_add_column(document, "memory", true);
    grid_add_column(document, "largest causes", false);
    for (size_t i = 0; i < recordings->count; i++) {
        const size_t workload = recordings->workloads[i];
        const struct backend_estimate estimate = estimate_backend(results, workload, arm);
        grid_cell(document, "%s", results->workloads[workload].name);
        report_add_backend_cells(document, estimate);
        add_memory_cell(document, results, workload, arm);
        grid_cell(document, "%s", largest_causes(&estimate));
    }
    grid_end(document);
}

void report_add_estimates(struct document *document, const struct results *results)
{
    const struct recordings recordings = recordings_in(results);
    const size_t first = recordings.workloads[0];
    if (recordings.count == 1) {
        add_one_recording(document, results, first);
        return;
    }
    const bool fit_together =
        fitting_count(results, recordings.workloads, recordings.count) == recordings.count;
    const char *and_memory = text_of(" and to the memory of its %s on %s,",
                                     has_all_caches(results, first) ? "caches" : "catcache",
                                     results->workloads[first].name);
    document_add(document, BLOCK_PARAGRAPH,
                 "What each adds to a backend's CPU time against %s,%s as the model estimates it.",
                 arm_label(results, 0), fit_together ? and_memory : "");
    for (size_t shown = 0; shown < recordings.count;) {
        const size_t *workloads = &recordings.workloads[shown];
        const size_t count = fitting_count(results, workloads, recordings.count - shown);
        add_side_by_side(document, results, workloads, count, fit_together);
        shown += count;
    }
    const struct pairing largest = largest_estimate(results);
    if (largest.arm > 0)
        add_causes(document, results, &recordings, largest.arm);
}

/* Names are copied only by queries that sort or join catalogs, and those have a choice of plans. */
static bool may_change_plans(const struct results *results, struct pairing pairing)
{
    const struct recording *recording = &results->workloads[pairing.workload].recording;
    return results->arms[pairing.arm].namedatalen != results->arms[0].namedatalen &&
           recording->activities_per_op[ACTIVITY_COPYING] > 0;
}

static const char *describe_costs(const struct results *results, struct pairing pairing)
{
    const struct backend_estimate estimate =
        estimate_backend(results, pairing.workload, pairing.arm);
    const char *total =
        text_of("On %s, %s's %s", results->workloads[pairing.workload].name,
                arm_label(results, pairing.arm), added_percent_text(estimate.percent));
    enum cost order[COST_COUNT];
    sort_causes(&estimate, order);
    order[COST_ELSEWHERE] = COST_ELSEWHERE;
    struct words clauses = {0};
    for (size_t i = 0; i < COST_COUNT; i++)
        if (fabs(estimate.costs[order[i]]) >= LEAST_LISTED_SHARE * fabs(estimate.percent))
            words_add(&clauses, text_of("%s %s", added_percent_text(estimate.costs[order[i]]),
                                        causes[order[i]].clause));
    const char *doubt = estimate.low <= 0 && estimate.high >= 0 ? " It may be nothing." : "";
    return text_of("%s is %s.%s", total, words_join(&clauses, ", "), doubt);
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

struct words describe_estimates(const struct results *results)
{
    struct words sentences = {0};
    const struct pairing largest = largest_estimate(results);
    if (largest.arm > 0)
        words_add(&sentences, describe_costs(results, largest));
    if (largest.arm > 0 && may_change_plans(results, largest))
        words_add(&sentences, "Its queries of the catalogs may also get other plans.");
    const struct recordings recordings = recordings_in(results);
    for (size_t i = 0; i < recordings.count; i++) {
        const struct words reasons = why_no_estimates(results, recordings.workloads[i]);
        for (size_t k = 0; k < reasons.count; k++)
            words_add_once(&sentences, reasons.items[k]);
    }
    return sentences;
}
