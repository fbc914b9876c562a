/* Results as JSON. docs/formats.md describes it; results_load.c must go on reading what this wrote.
 */
#include "experiment/results.h"

#include <inttypes.h>
#include <math.h>

static json_t *share(uint64_t part, uint64_t whole)
{
    return whole > 0 ? json_real((double)part / (double)whole) : json_null();
}

static void append(json_t *array, json_t *element)
{
    if (json_array_append_new(array, element) != 0)
        fail("out of memory");
}

json_t *counters_to_json(const struct counters *counters)
{
    const struct table_shape *shape = &counters->shape;
    return must_have(json_pack(
        "{sI so sI sI sI so so s{sI sI sI sI sI sI}}", "cache_bytes",
        (json_int_t)counters->cache_bytes, "bytes_per_entry",
        share(counters->cache_bytes, shape->members), "merged_names",
        (json_int_t)counters->merged_names, "searches", (json_int_t)counters->searches, "misses",
        (json_int_t)counters->misses, "hit_rate",
        share(counters->searches - counters->misses, counters->searches), "instructions_per_op",
        counters->instructions > 0 ? json_real(counters->instructions) : json_null(), "table",
        "size", (json_int_t)shape->size, "members", (json_int_t)shape->members, "total_chain",
        (json_int_t)shape->total_chain, "max_chain", (json_int_t)shape->max_chain,
        "total_collisions", (json_int_t)shape->total_collisions, "max_collisions",
        (json_int_t)shape->max_collisions));
}

static json_t *comparison_to_json(const struct results *results, size_t workload, size_t arm)
{
    const struct estimate estimate = estimate_arm(results, workload, arm);
    const bool bounded = isfinite(estimate.high);
    return json_pack(
        "{ss ss ss sf so so ss so sI sf sf sI sI}", "workload", results->workloads[workload].name,
        "config", results->arms[arm].config.typed, "baseline", results->arms[0].config.typed,
        "ratio", estimate.ratio, "low", bounded ? json_real(estimate.low) : json_null(), "high",
        bounded ? json_real(estimate.high) : json_null(), "verdict", verdict_name(estimate.verdict),
        "rounds_needed",
        estimate.rounds_needed > 0 ? json_integer((json_int_t)estimate.rounds_needed) : json_null(),
        "outliers", (json_int_t)estimate.outliers, "ns_per_op",
        median_sample(results, workload, arm).ns_per_op, "baseline_ns_per_op",
        median_sample(results, workload, 0).ns_per_op, "cache_bytes",
        (json_int_t)counters_at(results, workload, arm)->cache_bytes, "baseline_cache_bytes",
        (json_int_t)counters_at(results, workload, 0)->cache_bytes);
}

json_t *sample_to_json(const struct sample *sample)
{
    return must_have(json_pack("{sf sf sf sI}", "ns_per_op", sample->ns_per_op, "user_seconds",
                               sample->user_seconds, "system_seconds", sample->system_seconds,
                               "peak_bytes", (json_int_t)sample->peak_bytes));
}

static json_t *measurement_to_json(const struct results *results, size_t workload, size_t arm)
{
    const struct sample median = median_sample(results, workload, arm);
    json_t *json =
        must_have(json_pack("{ss ss sb}", "workload", results->workloads[workload].name, "config",
                            results->arms[arm].config.typed, "control", is_control(results, arm)));
    json_object_update_new(json, sample_to_json(&median));
    json_object_update_new(json, counters_to_json(counters_at(results, workload, arm)));
    return json;
}

static json_t *round_to_json(const struct results *results, size_t round)
{
    json_t *seeds = json_array(), *samples = json_array();
    for (size_t arm = 0; arm < results->arm_count; arm++)
        append(seeds, json_integer(results->layout_seeds[round * results->arm_count + arm]));
    for (size_t i = 0; i < results->workload_count * results->arm_count; i++) {
        const struct sample *sample = sample_at(results, round, 0, 0) + i;
        json_t *json = sample_to_json(sample);
        json_object_update_new(json, json_pack("{sI so}", "position", (json_int_t)sample->position,
                                               "checksum",
                                               json_sprintf("%016" PRIx64, sample->checksum)));
        append(samples, json);
    }
    return json_pack("{sI so so}", "data_seed", (json_int_t)results->data_seeds[round],
                     "layout_seeds", seeds, "samples", samples);
}

json_t *results_to_json(const struct results *results)
{
    json_t *comparisons = json_array(), *controls = json_array(), *measurements = json_array();
    json_t *arms = json_array(), *workloads = json_array(), *rounds = json_array();
    for (size_t i = 0; i < results->arm_count; i++) {
        const struct arm *arm = &results->arms[i];
        append(arms, json_pack("{ss ss si ss sb}", "config", arm->config.typed, "built_as",
                               arm->config.canonical, "namedatalen", (int)arm->config.namedatalen,
                               "flags", arm->flags, "control", is_control(results, i)));
    }
    for (size_t i = 0; i < results->workload_count; i++) {
        const struct timed_workload *workload = &results->workloads[i];
        append(workloads,
               json_pack("{ss ss sI}", "name", workload->name, "operation", workload->operation,
                         "operations_per_batch", (json_int_t)workload->operations));
        for (size_t arm = 0; arm < results->arm_count; arm++) {
            append(measurements, measurement_to_json(results, i, arm));
            if (arm > 0)
                append(is_control(results, arm) ? controls : comparisons,
                       comparison_to_json(results, i, arm));
        }
    }
    for (size_t round = 0; round < results->rounds; round++)
        append(rounds, round_to_json(results, round));

    return must_have(json_pack(
        "{si ss ss ss ss sb s{ss ss ss} s{sI sI sf si si si sf ss ss} so so so so so so}", "format",
        RESULTS_FORMAT, "version", results->version, "date", results->date, "study", results->study,
        "question", results->question, "partial", results->rounds < results->planned_rounds,
        "machine", "cpu", results->cpu, "compiler", results->compiler, "path", results->path,
        "settings", "seed", (json_int_t)results->seed, "rounds",
        (json_int_t)results->planned_rounds, "margin_percent", results->margin * 100, "scale",
        (int)results->scale, "partitions", (int)results->partitions, "batches",
        (int)results->batches, "injected_percent", results->injected * 100, "catalog",
        results->catalog, "fixed_layout_reason", results->fixed_layout_reason, "comparisons",
        comparisons, "controls", controls, "measurements", measurements, "arms", arms, "workloads",
        workloads, "rounds", rounds));
}
