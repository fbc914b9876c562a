/* Puts a comparison's outcome into words. */
#include "report/comparison.h"

#include <math.h>

struct extreme {
    double ratio;
    size_t workload, arm;
};

static const char *describe_extreme(const struct results *results, const char *what,
                                    struct extreme extreme)
{
    const double factor = fmax(extreme.ratio, 1 / extreme.ratio);
    const bool is_slower = extreme.ratio > 1;
    const char *amount =
        text("%.1f%% %s time", fabs(extreme.ratio - 1) * 100, is_slower ? "more" : "less");
    if (factor >= 2)
        amount = text("%.1f times as %s", factor, is_slower ? "long" : "fast");
    return text("the largest %s is %s on %s (%s)", what, arm_label(results, extreme.arm),
                results->workloads[extreme.workload].name, amount);
}

static const char *describe_memory(double least_ratio, double most_ratio)
{
    if (least_ratio == 1 && most_ratio == 1)
        return "the same";
    if (most_ratio - least_ratio < 0.005)
        return text("%.2f times as large", most_ratio);
    return text("%.2f to %.2f times as large", least_ratio, most_ratio);
}

const char *comparison_answer(const struct results *results)
{
    size_t verdicts[VERDICT_COUNT] = {0};
    struct extreme worst = {.ratio = 1};
    struct extreme best = {.ratio = 1};
    double least_memory = INFINITY;
    double most_memory = 0;
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 1; !is_control(results, arm); arm++) {
            const struct estimate estimate = estimate_arm(results, workload, arm);
            verdicts[estimate.verdict]++;
            if (estimate.verdict == VERDICT_SLOWER && estimate.ratio > worst.ratio)
                worst = (struct extreme){estimate.ratio, workload, arm};
            if (estimate.verdict == VERDICT_FASTER && estimate.ratio < best.ratio)
                best = (struct extreme){estimate.ratio, workload, arm};
            const double memory = memory_ratio(results, workload, arm);
            least_memory = fmin(least_memory, memory);
            most_memory = fmax(most_memory, memory);
        }
    }

    struct words counts = {0};
    struct words findings = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdicts[verdict] > 0)
            words_add(&counts, text("%zu %s%s", verdicts[verdict], verdict_name(verdict),
                                    verdict == VERDICT_EQUIVALENT
                                        ? text(" within %g%%", results->margin * 100)
                                        : ""));
    if (worst.arm > 0)
        words_add(&findings, describe_extreme(results, "slowdown", worst));
    if (best.arm > 0)
        words_add(&findings, describe_extreme(results, "gain", best));
    if (findings.count == 0)
        words_add(&findings, verdicts[VERDICT_INCONCLUSIVE] > 0
                                 ? "no difference in time was shown, though not all were ruled out"
                                 : "no time differs by more than the margin");
    const char *lead = "Of";
    if (least_memory <= most_memory) /* or else none was measured */
        lead = text("Cache memory is %s; of", describe_memory(least_memory, most_memory));
    return text("Against %s, %s. %s %s: %s.", arm_label(results, 0), words_join(&findings, " and "),
                lead, counted(comparison_count(results) - results->workload_count, "timing"),
                words_join(&counts, ", "));
}
