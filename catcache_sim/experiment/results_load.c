/* Reads saved results. Only raw figures are read: ratios and verdicts are worked out afresh. */
#include "experiment/results.h"

#include <stdlib.h>

#define DAMAGED "the results are damaged: "

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static bool unpack(json_t *json, const char *where, struct problem *problem, const char *format,
                   ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    const int status = json_vunpack_ex(json, &error, 0, format, arguments);
    va_end(arguments);
    return status == 0 || problem_set(problem, DAMAGED "%s: %s", where, error.text);
}

static bool out_of_range(const char *where, struct problem *problem)
{
    return problem_set(problem, DAMAGED "%s: a value or a length is out of range", where);
}

static bool load_settings(struct results *results, json_t *json, struct problem *problem)
{
    json_int_t seed, planned, scale, partitions, batches;
    if (!unpack(json, "the settings", problem,
                "{ss ss ss ss s{ss ss ss} s{sI sI sF sI sI sI sF ss ss}}", "version",
                &results->version, "date", &results->date, "study", &results->study, "question",
                &results->question, "machine", "cpu", &results->cpu, "compiler", &results->compiler,
                "path", &results->path, "settings", "seed", &seed, "rounds", &planned,
                "margin_percent", &results->margin, "scale", &scale, "partitions", &partitions,
                "batches", &batches, "injected_percent", &results->injected, "catalog",
                &results->catalog, "fixed_layout_reason", &results->fixed_layout_reason))
        return false;
    results->seed = (uint32_t)seed;
    results->planned_rounds = (size_t)planned;
    results->scale = (uint32_t)scale;
    results->partitions = (uint32_t)partitions;
    results->batches = (uint32_t)batches;
    results->margin /= 100;
    results->injected /= 100;
    return (within((double)planned, (double)results->rounds, MAX_ROUNDS) &&
            within(results->margin, 1e-6, 1) && within(results->injected, 0, 100)) ||
           out_of_range("the settings", problem);
}

static bool load_arm(struct arm *arm, json_t *json, struct problem *problem)
{
    json_int_t size;
    if (!unpack(json, "an arm", problem, "{ss ss sI ss}", "config", &arm->config.typed, "built_as",
                &arm->config.canonical, "namedatalen", &size, "flags", &arm->flags))
        return false;
    arm->config.namedatalen = (uint32_t)size;
    return within((double)size, SMALLEST_NAMEDATALEN, LARGEST_NAMEDATALEN) ||
           out_of_range("an arm", problem);
}

static bool load_workload(struct timed_workload *workload, json_t *json, struct problem *problem)
{
    json_int_t operations;
    if (!unpack(json, "a workload", problem, "{ss ss sI}", "name", &workload->name, "operation",
                &workload->operation, "operations_per_batch", &operations))
        return false;
    workload->operations = (uint64_t)operations;
    return operations > 0 || out_of_range("a workload", problem);
}

static bool load_counters(struct counters *counters, json_t *json, struct problem *problem)
{
    json_int_t counts[10];
    if (!unpack(json, "a measurement", problem, "{sI sI sI sI s{sI sI sI sI sI sI}}", "cache_bytes",
                &counts[0], "merged_names", &counts[1], "searches", &counts[2], "misses",
                &counts[3], "table", "size", &counts[4], "members", &counts[5], "total_chain",
                &counts[6], "max_chain", &counts[7], "total_collisions", &counts[8],
                "max_collisions", &counts[9]))
        return false;
    *counters = (struct counters){(uint64_t)counts[0],
                                  (uint64_t)counts[1],
                                  (uint64_t)counts[2],
                                  (uint64_t)counts[3],
                                  {(size_t)counts[4], (size_t)counts[5], (size_t)counts[6],
                                   (size_t)counts[7], (size_t)counts[8], (size_t)counts[9]},
                                  json_number_value(json_object_get(json, "instructions_per_op"))};
    bool valid = counts[0] > 0 && counts[3] <= counts[2] && within(counters->instructions, 0, 1e12);
    for (size_t i = 0; i < LENGTH_OF(counts); i++)
        valid = valid && counts[i] >= 0;
    return valid || out_of_range("a measurement", problem);
}

static bool load_sample(struct sample *sample, json_t *json, const char *where,
                        struct problem *problem)
{
    json_int_t peak, position;
    const char *checksum;
    if (!unpack(json, where, problem, "{sF sF sF sI sI ss}", "ns_per_op", &sample->ns_per_op,
                "user_seconds", &sample->user_seconds, "system_seconds", &sample->system_seconds,
                "peak_bytes", &peak, "position", &position, "checksum", &checksum))
        return false;
    sample->peak_bytes = (uint64_t)peak;
    sample->position = (size_t)position;
    sample->checksum = strtoull(checksum, NULL, 16);
    return (within(sample->ns_per_op, 1e-3, 1e12) && within(sample->user_seconds, 0, 1e9) &&
            within(sample->system_seconds, 0, 1e9) && within((double)peak, 0, 1e18) &&
            within((double)position, 0, MAX_ARMS)) ||
           out_of_range(where, problem);
}

static bool load_round(struct results *results, size_t round, json_t *json, struct problem *problem)
{
    char where[32];
    snprintf(where, sizeof where, "round %zu", round + 1);
    json_int_t data_seed;
    json_t *seeds, *samples;
    if (!unpack(json, where, problem, "{sI so so}", "data_seed", &data_seed, "layout_seeds", &seeds,
                "samples", &samples))
        return false;
    if (json_array_size(seeds) != results->arm_count)
        return out_of_range(where, problem);
    results->data_seeds[round] = (uint32_t)data_seed;
    for (size_t arm = 0; arm < results->arm_count; arm++)
        results->layout_seeds[round * results->arm_count + arm] =
            (uint32_t)json_integer_value(json_array_get(seeds, arm));
    for (size_t i = 0; i < json_array_size(samples); i++)
        if (!load_sample(sample_at(results, round, 0, 0) + i, json_array_get(samples, i), where,
                         problem))
            return false;
    return true;
}

static bool load(struct results *results, json_t *json, struct problem *problem)
{
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > RESULTS_FORMAT)
        return problem_set(problem,
                           "the results have format %lld, and this version reads up to %d; use a "
                           "newer catcache_sim",
                           (long long)format, RESULTS_FORMAT);
    if (format < 1 || json_object_get(json, "arms") == NULL)
        return problem_set(problem, "this is not a file of results from catcache_sim compare");

    json_t *arms, *workloads, *measurements, *rounds;
    if (!unpack(json, "the file", problem, "{so so so so}", "arms", &arms, "workloads", &workloads,
                "measurements", &measurements, "rounds", &rounds))
        return false;
    results->arm_count = json_array_size(arms);
    results->workload_count = json_array_size(workloads);
    results->rounds = json_array_size(rounds);
    const size_t cells = results->arm_count * results->workload_count;
    bool valid = within((double)results->arm_count, 3, MAX_ARMS) &&
                 within((double)results->workload_count, 1, MAX_WORKLOADS) &&
                 within((double)results->rounds, 1, MAX_ROUNDS) &&
                 json_array_size(measurements) == cells;
    for (size_t i = 0; valid && i < results->rounds; i++)
        valid = json_array_size(json_object_get(json_array_get(rounds, i), "samples")) == cells;
    if (!valid)
        return problem_set(problem, DAMAGED
                           "its arms, workloads, measurements and rounds do not fit together");

    results_allocate(results, results->rounds);
    valid = load_settings(results, json, problem);
    for (size_t i = 0; valid && i < results->arm_count; i++)
        valid = load_arm(&results->arms[i], json_array_get(arms, i), problem);
    for (size_t i = 0; valid && i < results->workload_count; i++)
        valid = load_workload(&results->workloads[i], json_array_get(workloads, i), problem);
    for (size_t i = 0; valid && i < cells; i++)
        valid = load_counters(&results->counters[i], json_array_get(measurements, i), problem);
    for (size_t i = 0; valid && i < results->rounds; i++)
        valid = load_round(results, i, json_array_get(rounds, i), problem);
    return valid;
}

bool results_from_json(struct results *results, json_t *json, struct problem *problem)
{
    *results = (struct results){.strings = json};
    if (load(results, json, problem))
        return true;
    results_free(results);
    return false;
}
