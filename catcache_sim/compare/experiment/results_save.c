/* Results as JSON. See docs/formats.md; results_load.c must go on reading whatever this wrote. */
#include "compare/experiment/results.h"

#include "support/system/json.h"

#include <inttypes.h>

/* Null in place of 0. */
static void put_if_any(json_t *object, const char *name, uint64_t whole)
{
    put(object, name, whole > 0 ? json_integer((json_int_t)whole) : json_null());
}

static json_t *comparison_to_json(const struct results *results, size_t workload, size_t arm)
{
    const struct estimate estimate = estimate_arm(results, workload, arm);
    const size_t reference = reference_arm(results, arm);
    const bool unaffected = is_unaffected(results, workload, arm);
    json_t *json = json_object();
    put_text(json, "workload", results->workloads[workload].name);
    put_text(json, "config", results->arms[arm].label);
    put_text(json, "baseline", results->arms[reference].label);
    put(json, "ratio", json_real(estimate.ratio));
    put(json, "low", isfinite(estimate.high) ? json_real(estimate.low) : json_null());
    put(json, "high", json_measure(estimate.high));
    put_text(json, "verdict", verdict_name(estimate.verdict));
    if (unaffected)
        put(json, "unaffected", json_true());
    put_if_any(json, "rounds_needed", unaffected ? 0 : estimate.rounds_needed);
    put_whole(json, "outliers", estimate.outliers);
    put(json, "ns_per_op", json_real(typical_ns_per_op(results, workload, arm)));
    put(json, "baseline_ns_per_op", json_real(typical_ns_per_op(results, workload, reference)));
    put(json, "cache_bytes", json_count(counters_at(results, workload, arm)->cache_bytes));
    put(json, "baseline_cache_bytes",
        json_count(counters_at(results, workload, reference)->cache_bytes));
    return json;
}

/* Of the arms from `first` up to `end`. */
static json_t *comparisons_to_json(const struct results *results, size_t first, size_t end)
{
    json_t *array = json_array();
    for (size_t workload = 0; workload < results->workload_count; workload++)
        for (size_t arm = first; arm < end; arm++)
            json_array_append_new(array, comparison_to_json(results, workload, arm));
    return array;
}

static json_t *measurements_to_json(const struct results *results)
{
    json_t *array = json_array();
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count; arm++) {
            const struct sample median = median_sample(results, workload, arm);
            json_t *json = json_object();
            put_text(json, "workload", results->workloads[workload].name);
            put_text(json, "config", results->arms[arm].label);
            put(json, "control", json_boolean(is_control(results, arm)));
            json_object_update_new(json, sample_to_json(&median));
            json_object_update_new(json, counters_to_json(counters_at(results, workload, arm)));
            json_array_append_new(array, json);
        }
    }
    return array;
}

static json_t *parts_to_json(const struct arm *arm)
{
    json_t *array = json_array();
    for (size_t i = 0; i < arm->parts.count; i++) {
        json_t *json = json_object();
        put_text(json, "name", arm->parts.items[i]);
        put_text(json, "description", arm->part_descriptions.items[i]);
        json_array_append_new(array, json);
    }
    return array;
}

static json_t *arms_to_json(const struct results *results)
{
    json_t *array = json_array();
    for (size_t i = 0; i < results->arm_count; i++) {
        const struct arm *arm = &results->arms[i];
        json_t *json = json_object();
        put_text(json, "config", arm->label);
        put_text(json, "built_as", arm->built_as);
        put_if_any(json, "namedatalen", arm->namedatalen);
        put_text(json, "flags", arm->flags);
        if (arm->parts.count > 0)
            put(json, "parts", parts_to_json(arm));
        put(json, "control", json_boolean(is_control(results, i)));
        json_array_append_new(array, json);
    }
    return array;
}

static json_t *workloads_to_json(const struct results *results)
{
    json_t *array = json_array();
    for (size_t i = 0; i < results->workload_count; i++) {
        const struct timed_workload *workload = &results->workloads[i];
        json_t *json = json_object();
        put_text(json, "name", workload->name);
        put_text(json, "operation", workload->operation);
        put_whole(json, "operations_per_batch", workload->operations);
        if (workload->kind != WORKLOAD_UNSTATED)
            put_text(json, "kind", workload_kind_names[workload->kind]);
        if (workload->backend_ns_per_op > 0)
            put(json, "backend_ns_per_op", json_real(workload->backend_ns_per_op));
        if (workload->turns > 0)
            put_whole(json, "turns", workload->turns);
        json_array_append_new(array, json);
    }
    return array;
}

static json_t *round_to_json(const struct results *results, size_t round)
{
    json_t *seeds = json_array();
    for (size_t arm = 0; arm < results->arm_count; arm++)
        json_array_append_new(
            seeds, json_integer(results->layout_seeds[round * results->arm_count + arm]));

    json_t *samples = json_array();
    for (size_t workload = 0; workload < results->workload_count; workload++) {
        for (size_t arm = 0; arm < results->arm_count; arm++) {
            const struct sample *sample = sample_at(results, round, workload, arm);
            json_t *json = sample_to_json(sample);
            put_whole(json, "position", sample->position);
            put(json, "checksum", json_sprintf("%016" PRIx64, sample->checksum));
            json_array_append_new(samples, json);
        }
    }

    json_t *json = json_object();
    put_whole(json, "data_seed", results->data_seeds[round]);
    put(json, "layout_seeds", seeds);
    put(json, "samples", samples);
    return json;
}

static json_t *machine_to_json(const struct results *results)
{
    json_t *json = json_object();
    put_text(json, "cpu", results->cpu);
    put_text(json, "compiler", results->compiler);
    put_text(json, "path", results->path);
    return json;
}

static json_t *settings_to_json(const struct results *results)
{
    json_t *json = json_object();
    put_whole(json, "seed", results->seed);
    put_whole(json, "rounds", results->planned_rounds);
    put(json, "margin_percent", json_real(results->margin * 100));
    if (results->method == SIGNED_RANK_TEST)
        put_text(json, "interval", "signed-rank");
    if (results->controlled_arm > 0)
        put_whole(json, "controlled_arm", results->controlled_arm);
    put_whole(json, "scale", results->scale);
    put_whole(json, "partitions", results->partitions);
    put_whole(json, "batches", results->batches);
    put(json, "injected_percent", json_real(results->injected * 100));
    put_text(json, "catalog", results->catalog);
    put_text(json, "fixed_layout_reason", results->fixed_layout_reason);
    return json;
}

json_t *results_to_json(const struct results *results)
{
    json_t *rounds = json_array();
    for (size_t round = 0; round < results->rounds; round++)
        json_array_append_new(rounds, round_to_json(results, round));

    const size_t control = results->arm_count - 1;
    json_t *json = json_object();
    put_whole(json, "format", RESULTS_FORMAT);
    put_text(json, "version", results->version);
    put_text(json, "date", results->date);
    put_text(json, "study", results->study);
    put_text(json, "question", results->question);
    put(json, "partial", json_boolean(results->rounds < results->planned_rounds));
    put(json, "machine", machine_to_json(results));
    put(json, "settings", settings_to_json(results));
    put(json, "comparisons", comparisons_to_json(results, 1, control));
    put(json, "controls", comparisons_to_json(results, control, control + 1));
    put(json, "measurements", measurements_to_json(results));
    put(json, "arms", arms_to_json(results));
    put(json, "workloads", workloads_to_json(results));
    put(json, "rounds", rounds);
    return json;
}
