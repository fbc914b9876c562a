/* Results as JSON. See docs/formats.md; results_load.c must go on reading whatever this wrote. */
#include "experiment/results.h"

#include "support/output/json.h"

#include <inttypes.h>

static void put_if_any(struct json *json, const char *name, uint64_t whole)
{
    if (whole > 0)
        json_put_whole(json, name, whole);
    else
        json_put_null(json, name);
}

static void put_backend_estimate(struct json *json, struct backend_estimate estimate)
{
    static const char *const costs[COST_COUNT] = {"operator_cache", "catalog_cache", "descriptors",
                                                  "catalog_rows",   "start",         "misses",
                                                  "elsewhere"};
    json_put_real(json, "backend_percent", estimate.percent);
    if (estimate.why_none != NULL)
        return;
    json_begin_object(json, "backend");
    json_put_real(json, "low", estimate.low);
    json_put_real(json, "high", estimate.high);
    for (enum cost cost = 0; cost < COST_COUNT; cost++)
        json_put_real(json, costs[cost], estimate.costs[cost]);
    json_end_object(json);
}

static void put_added_functions(struct json *json, const struct results *results, size_t workload,
                                size_t arm)
{
    const struct profile *ours = &counters_at(results, workload, arm)->profile;
    if (ours->count == 0)
        return;
    struct profile difference =
        profile_difference(ours, &counters_at(results, workload, 0)->profile, ours->count);
    put_profile(json, &difference, "added_");
    profile_free(&difference);
}

static void put_comparison(struct json *json, const struct results *results, size_t workload,
                           size_t arm)
{
    const struct estimate estimate = estimate_arm(results, workload, arm);
    const size_t reference = reference_arm(results, arm);
    const bool unaffected = arm_is_unaffected(results, workload, arm);
    json_begin_object(json, NULL);
    json_put_text(json, "workload", results->workloads[workload].name);
    json_put_text(json, "config", results->arms[arm].label);
    json_put_text(json, "baseline", results->arms[reference].label);
    json_put_real(json, "ratio", estimate.ratio);
    json_put_real(json, "low", isfinite(estimate.high) ? estimate.low : NOT_MEASURED);
    json_put_real(json, "high", estimate.high);
    json_put_text(json, "verdict", verdict_name(estimate.verdict));
    if (unaffected)
        json_put_bool(json, "unaffected", true);
    put_if_any(json, "rounds_needed", unaffected ? 0 : estimate.rounds_needed);
    json_put_whole(json, "outliers", estimate.outliers);
    json_put_real(json, "ns_per_op", typical_ns_per_op(results, workload, arm));
    json_put_real(json, "baseline_ns_per_op", typical_ns_per_op(results, workload, reference));
    json_put_count(json, "cache_bytes", counters_at(results, workload, arm)->cache_bytes);
    json_put_count(json, "baseline_cache_bytes",
                   counters_at(results, workload, reference)->cache_bytes);
    if (layout_doubt(results, workload, arm) > 0)
        json_put_real(json, "layout_percent", layout_doubt(results, workload, arm) * 100);
    if (is_candidate(results, arm)) {
        put_backend_estimate(json, estimate_backend(results, workload, arm));
        put_added_functions(json, results, workload, arm);
    }
    json_end_object(json);
}

/* Of the arms from `first` up to `end`. */
static void put_comparisons(struct json *json, const char *name, const struct results *results,
                            size_t first, size_t end)
{
    json_begin_array(json, name);
    for (size_t workload = 0; workload < results->workload_count; workload++)
        for (size_t arm = first; arm < end; arm++)
            put_comparison(json, results, workload, arm);
    json_end_array(json);
}

static void put_measurements(struct json *json, const struct results *results)
{
    json_begin_array(json, "measurements");
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count; arm++) {
            const struct sample median = median_sample(results, workload, arm);
            json_begin_object(json, NULL);
            json_put_text(json, "workload", results->workloads[workload].name);
            json_put_text(json, "config", results->arms[arm].label);
            json_put_bool(json, "control", is_control(results, arm));
            put_sample(json, &median);
            put_counters(json, counters_at(results, workload, arm));
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void put_parts(struct json *json, const struct arm *arm)
{
    json_begin_array(json, "parts");
    for (size_t i = 0; i < arm->parts.count; i++) {
        json_begin_object(json, NULL);
        json_put_text(json, "name", arm->parts.items[i]);
        json_put_text(json, "description", arm->part_descriptions.items[i]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_activity_times(struct json *json, const struct arm *arm)
{
    json_begin_object(json, "activity_ns");
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        json_put_real(json, activity_unit(activity), arm->activity_ns[activity]);
    json_end_object(json);
}

static void put_arms(struct json *json, const struct results *results)
{
    json_begin_array(json, "arms");
    for (size_t i = 0; i < results->arm_count; i++) {
        const struct arm *arm = &results->arms[i];
        json_begin_object(json, NULL);
        json_put_text(json, "config", arm->label);
        json_put_text(json, "built_as", arm->built_as);
        put_if_any(json, "namedatalen", arm->namedatalen);
        json_put_text(json, "flags", arm->flags);
        if (*arm->compiled_with != '\0')
            json_put_text(json, "compiled_with", arm->compiled_with);
        if (*arm->binary != '\0')
            json_put_text(json, "binary", arm->binary);
        if (arm->parts.count > 0)
            put_parts(json, arm);
        if (has_timed_activities(arm))
            put_activity_times(json, arm);
        json_put_bool(json, "control", is_control(results, i));
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_workloads(struct json *json, const struct results *results)
{
    json_begin_array(json, "workloads");
    for (size_t i = 0; i < results->workload_count; i++) {
        const struct timed_workload *workload = &results->workloads[i];
        json_begin_object(json, NULL);
        json_put_text(json, "name", workload->name);
        json_put_text(json, "operation", workload->operation);
        json_put_whole(json, "operations_per_batch", workload->operations);
        if (workload->kind != WORKLOAD_UNSTATED)
            json_put_text(json, "kind", workload_kind_names[workload->kind]);
        if (workload->kind == WORKLOAD_RECORDED)
            put_recording(json, &workload->recording);
        if (workload->turns > 0)
            json_put_whole(json, "turns", workload->turns);
        if (workload->layouts > 0)
            json_put_whole(json, "layouts", workload->layouts);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_round(struct json *json, const struct results *results, size_t round)
{
    json_begin_object(json, NULL);
    json_put_whole(json, "data_seed", results->data_seeds[round]);
    json_begin_array(json, "layout_seeds");
    for (size_t arm = 0; arm < results->arm_count; arm++)
        json_put_whole(json, NULL, results->layout_seeds[round * results->arm_count + arm]);
    json_end_array(json);
    json_begin_array(json, "samples");
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count; arm++) {
            const struct sample *sample = sample_at(results, round, workload, arm);
            json_begin_object(json, NULL);
            put_sample(json, sample);
            json_put_whole(json, "position", sample->position);
            json_put_text(json, "checksum", text_of("%016" PRIx64, sample->checksum));
            json_end_object(json);
        }
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_machine(struct json *json, const struct results *results)
{
    json_begin_object(json, "machine");
    json_put_text(json, "cpu", results->cpu);
    json_put_text(json, "compiler", results->compiler);
    json_put_text(json, "path", results->path);
    if (results->yardstick_ns > 0)
        json_put_real(json, "yardstick_ns", results->yardstick_ns);
    json_end_object(json);
}

static void put_settings(struct json *json, const struct results *results)
{
    json_begin_object(json, "settings");
    json_put_whole(json, "seed", results->seed);
    json_put_whole(json, "rounds", results->planned_rounds);
    json_put_real(json, "margin_percent", results->margin * 100);
    json_put_text(json, "interval",
                  results_have_workloads(results, WORKLOAD_SERVER) ? "student" : "signed-rank");
    if (results->controlled_arm > 0)
        json_put_whole(json, "controlled_arm", results->controlled_arm);
    json_put_whole(json, "scale", results->scale);
    json_put_whole(json, "partitions", results->partitions);
    if (results->cache_limit > 0)
        json_put_whole(json, "cache_limit", results->cache_limit);
    json_put_whole(json, "batches", results->batches);
    json_put_real(json, "injected_percent", results->injected * 100);
    json_put_text(json, "catalog", results->catalog);
    json_put_text(json, "fixed_layout_reason", results->fixed_layout_reason);
    json_end_object(json);
}

void put_results(struct json *json, const struct results *results)
{
    const size_t control = results->arm_count - 1;
    json_put_text(json, "version", results->version);
    json_put_text(json, "date", results->date);
    json_put_text(json, "study", results->study);
    json_put_text(json, "question", results->question);
    json_put_bool(json, "partial", results->rounds < results->planned_rounds);
    if (results->seconds > 0)
        json_put_real(json, "seconds", results->seconds);
    put_machine(json, results);
    put_settings(json, results);
    put_comparisons(json, "comparisons", results, 1, control);
    put_comparisons(json, "controls", results, control, control + 1);
    put_measurements(json, results);
    put_arms(json, results);
    put_workloads(json, results);
    json_begin_array(json, "rounds");
    for (size_t round = 0; round < results->rounds; round++)
        put_round(json, results, round);
    json_end_array(json);
}
