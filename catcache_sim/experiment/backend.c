/*
 * Models what a configuration adds to a recorded backend's CPU time. The catalog cache and the
 * operator cache are timed. Added misses are counted, and priced as a real server's were measured.
 * A larger size also costs a little all over the parser and planner, in wider descriptors and
 * buffers and in the CPU's caches. That gets an allowance, which was fitted to real servers.
 *
 * Left out: queries on the catalogs and changes to them, which read and write the wider rows.
 */
#include "experiment/results.h"

/* Of PostgreSQL 18 on the machine that has this yardstick. docs/figures.md has the measurements. */
#define MEASURED_YARDSTICK_NS 20500.0
#define MISS_NS 2700.0
#define INVALIDATION_NS 6500.0 /* of DDL's whole time, for each that it sends */
#define COLD_FACTOR 1.5        /* of a server's added time over the model's, which runs hot */

/* The allowance, for each doubling of the size. */
#define ELSEWHERE_EVENT_NS 12.0
#define ELSEWHERE_STATEMENT_NS 80.0
#define MOST_ELSEWHERE_PERCENT 0.33

#define SHORTEST_RECORDING_NS 2e6
#define MOST_CATALOG_SHARE 0.05
#define LARGEST_CHECKED_SIZE 512

static double at_pace_of(double yardstick_ns, double measured_ns)
{
    return measured_ns * yardstick_ns / MEASURED_YARDSTICK_NS;
}

double miss_ns(double yardstick_ns)
{
    return at_pace_of(yardstick_ns, MISS_NS);
}

double added_miss_ns(const struct results *results, size_t workload, size_t arm)
{
    const double ns = added_misses(results, workload, arm) * miss_ns(results->yardstick_ns);
    return results->cache_limit > 0 ? ns : 0;
}

double invalidation_ns(double yardstick_ns)
{
    return at_pace_of(yardstick_ns, INVALIDATION_NS);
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
        return "much of the recording lacks its backend's CPU time and count of operators; record "
               "it again, to its end";
    if (recording->backend_ns_per_op * recording->events < SHORTEST_RECORDING_NS)
        return "the recording is too short";
    if (!words_have(&ours->parts, "padded") || !words_have(&theirs->parts, "padded"))
        return "another storage of names changes code that the model does not have";
    if (!words_have(&ours->parts, "O2") || !words_have(&theirs->parts, "O2"))
        return "another compiler changes code that the model does not have";
    if (!is_measured(recording->operators_per_op) &&
        (sizes_differ ||
         words_have(&ours->parts, "wholekey") != words_have(&theirs->parts, "wholekey")))
        return "an earlier recorder made the trace, so it lacks a count of operators; record it "
               "again";
    if (sizes_differ && recording->catalog_share > MOST_CATALOG_SHARE)
        return text_of(
            "about %.0f%% of the backend's time went on querying or changing the catalogs, "
            "which only catcache_sim servers can judge",
            fmin(recording->catalog_share, 1) * 100);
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

/* The interval of the two parts that were timed, as that of a ratio of whole backends. */
static struct estimate estimate_timed_parts(const struct results *results, size_t workload,
                                            size_t arm)
{
    const double backend_ns = results->workloads[workload].recording.backend_ns_per_op;
    const double baseline_ns = typical_ns_per_op(results, workload, 0);
    double *ratios = allocate_zeroed(results->rounds, sizeof *ratios);
    for (size_t round = 0; round < results->rounds; round++) {
        const double added_ns = (round_ratio(results, round, workload, arm) - 1) * baseline_ns +
                                added_operator_ns(results, round, workload, arm);
        ratios[round] = fmax(1 + COLD_FACTOR * added_ns / backend_ns, 0.01);
    }
    const struct estimate estimate =
        estimate_ratio(ratios, results->rounds, comparison_count(results), results->margin, 0);
    free(ratios);
    return estimate;
}

/* The allowance grows with each doubling of 64. Below that, it can only shrink with the bytes. */
static double doublings_at(uint32_t namedatalen)
{
    const double factor = namedatalen / 64.0;
    return factor >= 1 ? log2(factor) : factor - 1;
}

static double elsewhere_percent(const struct results *results, size_t workload, size_t arm)
{
    const struct recording *recording = &results->workloads[workload].recording;
    const double fitted_ns =
        ELSEWHERE_EVENT_NS + ELSEWHERE_STATEMENT_NS * recording->statements_per_op;
    const double ns = at_pace_of(results->yardstick_ns, fitted_ns);
    const double doublings =
        doublings_at(results->arms[arm].namedatalen) - doublings_at(results->arms[0].namedatalen);
    return doublings * fmin(100 * ns / recording->backend_ns_per_op, MOST_ELSEWHERE_PERCENT);
}

struct backend_estimate estimate_backend(const struct results *results, size_t workload, size_t arm)
{
    struct backend_estimate estimate = {
        why_no_estimate(results, workload, arm), NOT_MEASURED, NOT_MEASURED, NOT_MEASURED, {0}};
    if (estimate.why_none != NULL)
        return estimate;
    const double percent_per_ns = 100 / results->workloads[workload].recording.backend_ns_per_op;
    const struct estimate timed = estimate_timed_parts(results, workload, arm);
    const double catcache_ns =
        typical_ns_per_op(results, workload, arm) - typical_ns_per_op(results, workload, 0);
    double *costs = estimate.costs;
    costs[COST_CATALOG_CACHE] = percent_per_ns * COLD_FACTOR * catcache_ns;
    costs[COST_OPERATOR_CACHE] = 100 * (timed.ratio - 1) - costs[COST_CATALOG_CACHE];
    costs[COST_MISSES] = percent_per_ns * added_miss_ns(results, workload, arm);
    costs[COST_ELSEWHERE] = elsewhere_percent(results, workload, arm);

    estimate.percent = 100 * (timed.ratio - 1) + costs[COST_MISSES] + costs[COST_ELSEWHERE];
    if (!isfinite(timed.high))
        return estimate;

    /* Beside the timings' own noise, each cost may be half or twice as much in a server. */
    estimate.low = estimate.percent + 100 * (timed.low - timed.ratio);
    estimate.high = estimate.percent + 100 * (timed.high - timed.ratio);
    for (enum cost cost = 0; cost < COST_COUNT; cost++) {
        estimate.low += fmin(costs[cost], -costs[cost] / 2);
        estimate.high += fmax(costs[cost], -costs[cost] / 2);
    }
    return estimate;
}
