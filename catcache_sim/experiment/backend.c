/*
 * Models what a configuration adds to a recorded backend's CPU time, as a sum of counts times
 * costs. A recording has the counts. The costs are timed in the model, but for that of an added
 * miss.
 *
 * Left out: that the planner may choose another plan once a catalog has more pages.
 */
#include "experiment/results.h"

/* Of PostgreSQL 18 on the machine that has this yardstick. docs/figures.md has the measurements. */
#define MEASURED_YARDSTICK_NS 20500.0
#define MISS_NS 2700.0

/* Fitted: what a server adds to the model's times, since its code runs cold among much else. */
#define COLD_SHARE 0.48

/*
 * Fitted, for the range: the least and the most that a cost may be in a server, as multiples of the
 * model's; and the points that what no model has may add, for each doubling of the size.
 */
#define LEAST_FACTOR 0.5
#define MOST_FACTOR 3.0
#define MOST_UNMODELLED_PERCENT 0.75
#define LEAST_UNMODELLED_PERCENT (-0.1)

#define SHORTEST_RECORDING_NS 2e6
#define LARGEST_CHECKED_SIZE 512

double miss_ns(double yardstick_ns)
{
    return MISS_NS * yardstick_ns / MEASURED_YARDSTICK_NS;
}

double added_miss_ns(const struct results *results, size_t workload, size_t arm)
{
    const double ns = added_misses(results, workload, arm) * miss_ns(results->yardstick_ns);
    return results->cache_limit > 0 ? ns : 0;
}

static const char *why_no_estimate(const struct results *results, size_t workload, size_t arm)
{
    const struct recording *recording = &results->workloads[workload].recording;
    const struct arm *ours = &results->arms[arm];
    const struct arm *theirs = &results->arms[0];
    const bool sizes_differ = ours->namedatalen != theirs->namedatalen;
    if (results->workloads[workload].kind != WORKLOAD_RECORDED)
        return "it is not recorded traffic";
    if (results->yardstick_ns == 0)
        return "an earlier version saved these results, without timing the operator cache";
    if (!(recording->backend_ns_per_op > 0))
        return "much of the recording lacks its backend's CPU time and its counts of operators, "
               "descriptors and catalog rows, as traces do that are unfinished or of format 1; "
               "record it again, to its end";
    if (recording->backend_ns_per_op * recording->events < SHORTEST_RECORDING_NS)
        return "the recording is too short";
    if (!words_have(&ours->parts, "padded") || !words_have(&theirs->parts, "padded"))
        return "another storage of names changes code that the model does not have";
    if (!words_have(&ours->parts, "O2") || !words_have(&theirs->parts, "O2"))
        return "another compiler changes code that the model does not have";
    if (!is_measured(recording->operators_per_op) &&
        (sizes_differ ||
         words_have(&ours->parts, "wholekey") != words_have(&theirs->parts, "wholekey")))
        return "an earlier recorder made the trace, so it lacks a count of operators, descriptors "
               "and catalog rows; record it again";
    if (sizes_differ && !(has_timed_activities(ours) && has_timed_activities(theirs)))
        return "an earlier version saved these results, without timing descriptors, catalog rows "
               "and a backend's start; compare again";
    if (sizes_differ && !has_activities(recording))
        return "an earlier recorder made the trace, so it lacks counts of descriptors and catalog "
               "rows; record it again";
    if (sizes_differ && fmax(ours->namedatalen, theirs->namedatalen) > LARGEST_CHECKED_SIZE)
        return text_of("the model was not checked against servers past %d", LARGEST_CHECKED_SIZE);
    return NULL;
}

/* In ns for each event. */
static double added_operator_ns(const struct results *results, size_t round, size_t workload,
                                size_t arm)
{
    const struct sample *samples = sample_at(results, round, workload, 0);
    const double added = (samples[arm].operator_ns - samples[0].operator_ns) *
                         results->workloads[workload].recording.operators_per_op;
    return is_measured(added) ? added : 0;
}

/* The interval of the two caches, which are timed in every round, as that of whole backends. */
static struct estimate estimate_caches(const struct results *results, size_t workload, size_t arm)
{
    const double backend_ns = results->workloads[workload].recording.backend_ns_per_op;
    const double baseline_ns = typical_ns_per_op(results, workload, 0);
    double *ratios = allocate_zeroed(results->rounds, sizeof *ratios);
    for (size_t round = 0; round < results->rounds; round++) {
        const double added_ns = (round_ratio(results, round, workload, arm) - 1) * baseline_ns +
                                added_operator_ns(results, round, workload, arm);
        ratios[round] = fmax(1 + added_ns / backend_ns, 0.01);
    }
    const struct estimate estimate =
        estimate_ratio(ratios, results->rounds, comparison_count(results), results->margin, 0);
    free(ratios);
    return estimate;
}

/* Only the size reaches these, so between arms of one size any difference is noise. */
static void add_activities(double *costs, const struct results *results, size_t workload,
                           size_t arm)
{
    static const enum cost cost_of[ACTIVITY_COUNT] = {
#define ACTIVITY(identifier, unit, workload, cost) COST_##cost,
#include "layout/activities.def"
#undef ACTIVITY
    };
    const struct recording *recording = &results->workloads[workload].recording;
    const struct arm *ours = &results->arms[arm];
    const struct arm *theirs = &results->arms[0];
    if (ours->namedatalen == theirs->namedatalen)
        return;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        const double added_ns = ours->activity_ns[activity] - theirs->activity_ns[activity];
        if ((added_ns > 0) != (ours->namedatalen > theirs->namedatalen))
            continue; /* a wider name is no less work, so that is noise too */
        costs[cost_of[activity]] +=
            100 * added_ns * recording->activities_per_op[activity] / recording->backend_ns_per_op;
    }
}

/* Each doubling counts alike above 64. Below that, what is left can only shrink with the bytes. */
static double doublings_at(uint32_t namedatalen)
{
    const double factor = namedatalen / 64.0;
    return factor >= 1 ? log2(factor) : factor - 1;
}

/* These doubts come on top of the timings' own noise. */
static void add_range(struct backend_estimate *estimate, struct estimate caches, double doublings)
{
    const double most = MOST_UNMODELLED_PERCENT * doublings;
    const double least = LEAST_UNMODELLED_PERCENT * doublings;
    estimate->low = estimate->percent + 100 * (caches.low - caches.ratio) + fmin(least, most);
    estimate->high = estimate->percent + 100 * (caches.high - caches.ratio) + fmax(least, most);
    for (enum cost cost = 0; cost < COST_COUNT; cost++) {
        const double if_least = (LEAST_FACTOR - 1) * estimate->costs[cost];
        const double if_most = (MOST_FACTOR - 1) * estimate->costs[cost];
        estimate->low += fmin(if_least, if_most);
        estimate->high += fmax(if_least, if_most);
    }
}

struct backend_estimate estimate_backend(const struct results *results, size_t workload, size_t arm)
{
    struct backend_estimate estimate = {
        why_no_estimate(results, workload, arm), NOT_MEASURED, NOT_MEASURED, NOT_MEASURED, {0}};
    if (estimate.why_none != NULL)
        return estimate;
    const double percent_per_ns = 100 / results->workloads[workload].recording.backend_ns_per_op;
    const struct estimate caches = estimate_caches(results, workload, arm);
    const double catcache_ns =
        typical_ns_per_op(results, workload, arm) - typical_ns_per_op(results, workload, 0);
    double *costs = estimate.costs;
    costs[COST_CATALOG_CACHE] = percent_per_ns * catcache_ns;
    costs[COST_OPERATOR_CACHE] = 100 * (caches.ratio - 1) - costs[COST_CATALOG_CACHE];
    add_activities(costs, results, workload, arm);

    double timed = 0;
    for (enum cost cost = 0; cost < COST_COUNT; cost++)
        timed += costs[cost];
    costs[COST_ELSEWHERE] = COLD_SHARE * timed;
    costs[COST_MISSES] = percent_per_ns * added_miss_ns(results, workload, arm);
    estimate.percent = timed + costs[COST_ELSEWHERE] + costs[COST_MISSES];
    if (isfinite(caches.high))
        add_range(&estimate, caches,
                  doublings_at(results->arms[arm].namedatalen) -
                      doublings_at(results->arms[0].namedatalen));
    return estimate;
}
