/* Puts a comparison's outcome into words: recorded traffic and memory first, stress tests after. */
#include "compare/report/report.h"

#include <math.h>

/* The catalog cache's share of a backend's CPU time. docs/method.md has the measurements. */
#define LEAST_CATCACHE_SHARE 0.01
#define MOST_CATCACHE_SHARE 0.05

struct extreme {
    double ratio;
    size_t workload, arm; /* arm 0 if there is none */
};

struct findings {
    struct extreme worst, best;
    bool is_settled;
};

double added_ns(const struct results *results, size_t workload, size_t arm)
{
    return typical_ns_per_op(results, workload, arm) - typical_ns_per_op(results, workload, 0);
}

static const char *small_percent(double share)
{
    const double percent = fabs(share) * 100;
    const int decimals = percent < 0.00095 ? 4 : 2 + (percent < 0.0095);
    return text("%.*f", percent < 0.095 ? decimals : decimals_for(percent, 2), percent);
}

const char *backend_share_text(const struct results *results, size_t workload, size_t arm)
{
    const double backend_ns = results->workloads[workload].backend_ns_per_op;
    if (backend_ns > 0)
        return text("%s%%", small_percent(added_ns(results, workload, arm) / backend_ns));
    const double change = estimate_arm(results, workload, arm).ratio - 1;
    return text("%s-%s%%", small_percent(change * LEAST_CATCACHE_SHARE),
                small_percent(change * MOST_CATCACHE_SHARE));
}

static struct findings find_extremes(const struct results *results, enum workload_kind kind)
{
    struct findings found = {.worst.ratio = 1, .best.ratio = 1, .is_settled = true};
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        if (results->workloads[workload].kind != kind)
            continue;
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            if (estimate.verdict == VERDICT_SLOWER && estimate.ratio > found.worst.ratio)
                found.worst = (struct extreme){estimate.ratio, workload, arm};
            if (estimate.verdict == VERDICT_FASTER && estimate.ratio < found.best.ratio)
                found.best = (struct extreme){estimate.ratio, workload, arm};
            if (estimate.verdict == VERDICT_INCONCLUSIVE && !is_unaffected(results, workload, arm))
                found.is_settled = false;
        }
    }
    return found;
}

static const char *amount_of(const struct results *results, struct extreme extreme)
{
    const bool is_slower = extreme.ratio > 1;
    if (results->workloads[extreme.workload].kind == WORKLOAD_RECORDED)
        return text(
            "%.1f ns %s an event, an estimated %s of %s time",
            fabs(added_ns(results, extreme.workload, extreme.arm)), is_slower ? "more" : "less",
            backend_share_text(results, extreme.workload, extreme.arm),
            results->workloads[extreme.workload].backend_ns_per_op > 0 ? "that backend's CPU"
                                                                       : "a backend's");
    const double factor = fmax(extreme.ratio, 1 / extreme.ratio);
    if (factor >= 2)
        return text("%.1f times as %s", factor, is_slower ? "long" : "fast");
    return text("%.1f%% %s time", fabs(extreme.ratio - 1) * 100, is_slower ? "more" : "less");
}

static const char *describe_extreme(const struct results *results, const char *what,
                                    struct extreme extreme)
{
    return text("the largest %s is %s on %s (%s)", what, arm_label(results, extreme.arm),
                results->workloads[extreme.workload].name, amount_of(results, extreme));
}

static const char *describe_times(const struct results *results, enum workload_kind kind)
{
    const struct findings found = find_extremes(results, kind);
    struct words clauses = {0};
    if (found.worst.arm > 0)
        words_add(&clauses, describe_extreme(results, "slowdown", found.worst));
    if (found.best.arm > 0)
        words_add(&clauses, describe_extreme(results, "gain", found.best));
    if (clauses.count > 0)
        return words_join(&clauses, " and ");
    return found.is_settled ? "no time differs by more than the margin"
                            : "no difference in time was shown, though not all were ruled out";
}

/* NULL if none was measured. */
static const char *describe_memory(const struct results *results)
{
    double least = INFINITY;
    double most = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            least = fmin(least, memory_ratio(results, workload, arm));
            most = fmax(most, memory_ratio(results, workload, arm));
        }
    }
    if (least > most)
        return NULL;
    if (least == 1 && most == 1)
        return "Cache memory is the same";
    if (most - least < 0.005)
        return text("Cache memory is %.2f times as large", most);
    return text("Cache memory is %.2f to %.2f times as large", least, most);
}

static const char *count_verdicts(const struct results *results)
{
    size_t verdicts[VERDICT_COUNT] = {0};
    size_t unaffected = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            if (is_unaffected(results, workload, arm))
                unaffected++;
            else
                verdicts[estimate_arm(results, workload, arm).verdict]++;
        }
    }
    struct words counts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const char *margin =
            verdict == VERDICT_EQUIVALENT ? text(" within %g%%", results->margin * 100) : "";
        if (verdicts[verdict] > 0)
            words_add(&counts, text("%zu %s%s", verdicts[verdict], verdict_name(verdict), margin));
    }
    if (unaffected > 0)
        words_add(&counts, text("%zu unaffected", unaffected));
    return text("%s: %s", counted(comparison_count(results) - results->workload_count, "timing"),
                words_join(&counts, ", "));
}

double added_bytes(const struct results *results, size_t workload, size_t arm)
{
    return counters_at(results, workload, arm)->cache_bytes -
           counters_at(results, workload, 0)->cache_bytes;
}

/* In bytes, since a large ratio of a tiny table decides nothing. */
static const char *describe_added_memory(const struct results *results)
{
    size_t workload = 0;
    size_t arm = 0;
    double most = 0;
    for (size_t i = 0; i < results->workload_count; i++) {
        for (size_t other = 1; !is_control(results, other); other++) {
            if (fabs(added_bytes(results, i, other)) > most) {
                most = fabs(added_bytes(results, i, other));
                workload = i;
                arm = other;
            }
        }
    }
    if (arm == 0)
        return "Cache memory is the same.";
    return text("Cache memory changes most for %s on %s (%s, %.2f times that of %s).",
                arm_label(results, arm), results->workloads[workload].name,
                added_bytes_text(added_bytes(results, workload, arm)),
                memory_ratio(results, workload, arm), arm_label(results, 0));
}

const char *comparison_answer(const struct results *results)
{
    const char *baseline = arm_label(results, 0);
    const char *memory = describe_memory(results);
    if (has_workloads(results, WORKLOAD_UNSTATED))
        return text("Against %s, %s. %s %s.", baseline, describe_times(results, WORKLOAD_UNSTATED),
                    memory != NULL ? text("%s; of", memory) : "Of", count_verdicts(results));

    struct words sentences = {0};
    if (has_workloads(results, WORKLOAD_RECORDED))
        words_add(&sentences,
                  text("Against %s on recorded traffic, in the catalog cache alone, %s.", baseline,
                       describe_times(results, WORKLOAD_RECORDED)));
    if (has_workloads(results, WORKLOAD_SERVER))
        words_add(&sentences, text("Against %s, in the CPU time of real backends, %s.", baseline,
                                   describe_times(results, WORKLOAD_SERVER)));
    if (memory != NULL)
        words_add(&sentences, describe_added_memory(results));
    if (has_workloads(results, WORKLOAD_STRESS))
        words_add(
            &sentences,
            text("In stress tests of one structure%s, %s.",
                 has_workloads(results, WORKLOAD_RECORDED) ? "" : text(", against %s", baseline),
                 describe_times(results, WORKLOAD_STRESS)));
    words_add(&sentences, text("Of %s.", count_verdicts(results)));
    return words_join(&sentences, " ");
}
