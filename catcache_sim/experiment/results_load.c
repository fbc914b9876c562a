/* Reads saved results. Only raw figures are read: ratios and verdicts are worked out afresh. */
#include "experiment/results.h"

#include "layout/namedatalen.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PARTS = 32
};

#define DAMAGED "%s: the results are damaged: "

struct loader {
    struct results *results;
    const char *file, *where;
};

static _Noreturn void refuse(const struct loader *loader, const char *name, const char *fault)
{
    fail(DAMAGED "%s: %s %s", loader->file, loader->where, name, fault);
}

static void require_in_range(struct loader *loader, bool in_range)
{
    if (!in_range)
        refuse(loader, "a value or a length", "is out of range");
}

static bool has(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    return member != NULL && !json_is_null(member);
}

static const char *text_in(struct loader *loader, const json_t *object, const char *name)
{
    const char *value = json_string_value(json_object_get(object, name));
    if (value == NULL)
        refuse(loader, name, "is missing, or is not text");
    return text_of("%s", value);
}

static double number_in(struct loader *loader, const json_t *object, const char *name, double least,
                        double most)
{
    const json_t *member = json_object_get(object, name);
    if (!json_is_number(member))
        refuse(loader, name, "is missing, or is not a number");
    const double value = json_number_value(member);
    require_in_range(loader, value >= least && value <= most);
    return value;
}

static uint32_t whole_in(struct loader *loader, const json_t *object, const char *name,
                         uint32_t least, uint32_t most)
{
    return (uint32_t)number_in(loader, object, name, least, most);
}

/* For what only some samplers know: empty, or 0, if it is absent. */
static const char *optional_text(struct loader *loader, const json_t *object, const char *name)
{
    return has(object, name) ? text_in(loader, object, name) : "";
}

static double optional_number(struct loader *loader, const json_t *object, const char *name,
                              double most)
{
    return has(object, name) ? number_in(loader, object, name, 0, most) : 0;
}

static uint32_t optional_whole(struct loader *loader, const json_t *object, const char *name,
                               uint32_t least, uint32_t most)
{
    return has(object, name) ? whole_in(loader, object, name, least, most) : 0;
}

static void load_settings(struct loader *loader, const json_t *json)
{
    struct results *results = loader->results;
    loader->where = "the settings";
    results->version = text_in(loader, json, "version");
    results->date = text_in(loader, json, "date");
    results->study = text_in(loader, json, "study");
    results->question = text_in(loader, json, "question");

    const json_t *machine = json_object_get(json, "machine");
    results->cpu = text_in(loader, machine, "cpu");
    results->compiler = optional_text(loader, machine, "compiler");
    results->path = optional_text(loader, machine, "path");
    results->yardstick_ns = optional_number(loader, machine, "yardstick_ns", 1e9);
    results->seconds = optional_number(loader, json, "seconds", 1e9);

    const json_t *settings = json_object_get(json, "settings");
    results->seed = whole_in(loader, settings, "seed", 0, UINT32_MAX);
    results->planned_rounds =
        whole_in(loader, settings, "rounds", (uint32_t)results->rounds, MAX_ROUNDS);
    results->margin = number_in(loader, settings, "margin_percent", 1e-4, 100) / 100;
    results->injected = number_in(loader, settings, "injected_percent", 0, 1e4) / 100;
    results->fixed_layout_reason = text_in(loader, settings, "fixed_layout_reason");
    results->controlled_arm =
        optional_whole(loader, settings, "controlled_arm", 0, (uint32_t)results->arm_count - 2);
    results->scale = optional_whole(loader, settings, "scale", 0, UINT32_MAX);
    results->partitions = optional_whole(loader, settings, "partitions", 0, UINT32_MAX);
    results->batches = optional_whole(loader, settings, "batches", 0, UINT32_MAX);
    results->cache_limit =
        (uint64_t)optional_number(loader, settings, "cache_limit", MOST_CACHE_LIMIT);
    results->catalog = optional_text(loader, settings, "catalog");
}

static void load_arm(struct loader *loader, struct arm *arm, const json_t *json)
{
    loader->where = "an arm";
    arm->label = text_in(loader, json, "config");
    arm->built_as = optional_text(loader, json, "built_as");
    arm->flags = optional_text(loader, json, "flags");
    arm->compiled_with = optional_text(loader, json, "compiled_with");
    arm->binary = optional_text(loader, json, "binary");
    arm->namedatalen =
        optional_whole(loader, json, "namedatalen", SMALLEST_NAMEDATALEN, LARGEST_NAMEDATALEN);
    const json_t *times = json_object_get(json, "activity_ns");
    for (enum activity activity = 0; activity < ACTIVITY_COUNT && times != NULL; activity++)
        arm->activity_ns[activity] = number_in(loader, times, activity_unit(activity), 1e-6, 1e9);
    const json_t *parts = json_object_get(json, "parts");
    require_in_range(loader, json_array_size(parts) <= MAX_PARTS);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        words_add(&arm->parts, text_in(loader, json_array_get(parts, i), "name"));
        words_add(&arm->part_descriptions,
                  text_in(loader, json_array_get(parts, i), "description"));
    }
}

static void load_workload(struct loader *loader, struct timed_workload *workload,
                          const json_t *json)
{
    loader->where = "a workload";
    workload->name = text_in(loader, json, "name");
    workload->operation = text_in(loader, json, "operation");
    workload->operations = (uint64_t)number_in(loader, json, "operations_per_batch", 1, 1e18);
    for (enum workload_kind kind = 0; kind < WORKLOAD_KIND_COUNT; kind++)
        if (strcmp(optional_text(loader, json, "kind"), workload_kind_names[kind]) == 0)
            workload->kind = kind;
    require_in_range(loader, recording_from_json(&workload->recording, json));
    workload->turns = optional_whole(loader, json, "turns", 1, UINT32_MAX);
    workload->layouts = optional_whole(loader, json, "layouts", 1, UINT32_MAX);
}

static void load_round(struct loader *loader, size_t round, const json_t *json)
{
    struct results *results = loader->results;
    loader->where = text_of("round %zu", round + 1);
    results->data_seeds[round] = whole_in(loader, json, "data_seed", 0, UINT32_MAX);

    const json_t *seeds = json_object_get(json, "layout_seeds");
    require_in_range(loader, json_array_size(seeds) == results->arm_count);
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        const json_t *seed = json_array_get(seeds, arm);
        const double value = json_number_value(seed);
        require_in_range(loader, json_is_number(seed) && value >= 0 && value <= UINT32_MAX);
        results->layout_seeds[round * results->arm_count + arm] = (uint32_t)value;
    }

    const json_t *samples = json_object_get(json, "samples");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *saved = json_array_get(samples, i);
        struct sample *sample = sample_at(results, round, 0, 0) + i;
        require_in_range(loader, sample_from_json(sample, saved));
        sample->position = whole_in(loader, saved, "position", 0, MAX_ARMS);
        sample->checksum = strtoull(optional_text(loader, saved, "checksum"), NULL, 16);
    }
}

static bool counts_fit_together(const struct results *results, const json_t *measurements,
                                const json_t *rounds)
{
    const size_t cells = results->arm_count * results->workload_count;
    if (results->arm_count < FEWEST_ARMS || results->arm_count > MAX_ARMS ||
        results->workload_count < 1 || results->workload_count > MAX_WORKLOADS ||
        results->rounds < 1 || results->rounds > MAX_ROUNDS)
        return false;
    for (size_t i = 0; i < results->rounds; i++)
        if (json_array_size(json_object_get(json_array_get(rounds, i), "samples")) != cells)
            return false;
    return json_array_size(measurements) == cells;
}

struct results results_from_json(const json_t *json, const char *file)
{
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > JSON_FORMAT)
        fail("%s: the results have format %lld, and this version reads up to %d; use a newer "
             "catcache_sim",
             file, (long long)format, JSON_FORMAT);
    const json_t *arms = json_object_get(json, "arms");
    if (format < 1 || arms == NULL)
        fail("%s: this is not a file of results from catcache_sim compare", file);
    const json_t *workloads = json_object_get(json, "workloads");
    const json_t *measurements = json_object_get(json, "measurements");
    const json_t *rounds = json_object_get(json, "rounds");
    struct results results = {.arm_count = json_array_size(arms),
                              .workload_count = json_array_size(workloads),
                              .rounds = json_array_size(rounds)};
    if (!counts_fit_together(&results, measurements, rounds))
        fail(DAMAGED "its arms, workloads, measurements and rounds do not fit together", file);
    results_allocate(&results, results.rounds);

    struct loader loader = {.results = &results, .file = file};
    load_settings(&loader, json);
    for (size_t i = 0; i < results.arm_count; i++)
        load_arm(&loader, &results.arms[i], json_array_get(arms, i));
    for (size_t i = 0; i < results.workload_count; i++)
        load_workload(&loader, &results.workloads[i], json_array_get(workloads, i));
    loader.where = "a measurement";
    for (size_t i = 0; i < json_array_size(measurements); i++)
        require_in_range(&loader,
                         counters_from_json(&results.counters[i], json_array_get(measurements, i)));
    for (size_t i = 0; i < results.rounds; i++)
        load_round(&loader, i, json_array_get(rounds, i));
    return results;
}
