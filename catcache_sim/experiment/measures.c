#include "experiment/measures.h"

#include "support/timing.h"

#define MOST_COUNT 1e18 /* fits a JSON integer */

/* A double in a sample or among the counters. A list of them ends in one with no name. */
struct measure {
    const char *name;
    size_t offset;
    double least, most; /* that is plausible */
    bool is_real;       /* and no count */
    bool is_optional;   /* so left out of JSON, where others are null */
};

#define OF_SAMPLE(field) #field, offsetof(struct sample, field)
static const struct measure sample_measures[] = {
    {OF_SAMPLE(ns_per_op), 1e-3, 1e15, .is_real = true},
    {OF_SAMPLE(user_seconds), 0, 1e9, .is_real = true},
    {OF_SAMPLE(system_seconds), 0, 1e9, .is_real = true},
    {OF_SAMPLE(peak_bytes), .most = MOST_COUNT},
    {OF_SAMPLE(wall_ns_per_op), 0, 1e15, .is_real = true, .is_optional = true},
    {OF_SAMPLE(system_ns_per_op), 0, 1e15, .is_real = true, .is_optional = true},
    {OF_SAMPLE(page_faults_per_op), 0, 1e15, .is_real = true, .is_optional = true},
    {OF_SAMPLE(operator_ns), 0, 1e9, .is_real = true, .is_optional = true},
    {0},
};

#define OF_COUNTERS(field) #field, offsetof(struct counters, field)
static const struct measure counter_measures[] = {
    {OF_COUNTERS(cache_bytes), .least = 1, .most = MOST_COUNT},
    {OF_COUNTERS(catalog_bytes), .most = MOST_COUNT, .is_optional = true},
    {OF_COUNTERS(merged_names), .most = MOST_COUNT},
    {OF_COUNTERS(searches), .most = MOST_COUNT},
    {OF_COUNTERS(misses), .most = MOST_COUNT},
    {OF_COUNTERS(misses_per_op), 0, 1, .is_real = true, .is_optional = true},
    {OF_COUNTERS(other_cache_bytes), .most = MOST_COUNT, .is_optional = true},
    {OF_COUNTERS(instructions_per_op), 0, 1e15, .is_real = true},
    {0},
};

#define OF_RECORDING(field)                                                                        \
#field, offsetof(struct recording, field), 0, 1e19, .is_real = true, .is_optional = true
static const struct measure recording_measures[] = {
    {OF_RECORDING(events)},
    {OF_RECORDING(backends)},
    {OF_RECORDING(backend_ns_per_op)},
    {OF_RECORDING(statements_per_op)},
    {OF_RECORDING(operators_per_op)},
#define ACTIVITY(identifier, unit, workload, cost)                                                 \
    {#unit "_per_op",                                                                              \
     offsetof(struct recording, activities_per_op[ACTIVITY_##identifier]),                         \
     0,                                                                                            \
     1e19,                                                                                         \
     .is_real = true,                                                                              \
     .is_optional = true},
#include "layout/activities.def"
#undef ACTIVITY
    {0},
};

#define OF_TABLE(field) #field, offsetof(struct counters, table.field), .most = MOST_COUNT
static const struct measure table_measures[] = {
    {OF_TABLE(size)},
    {OF_TABLE(members)},
    {OF_TABLE(total_chain)},
    {OF_TABLE(max_chain)},
    {OF_TABLE(total_collisions)},
    {OF_TABLE(max_collisions)},
    {0},
};

static double *place_in(void *measured, const struct measure *measure)
{
    return (double *)((char *)measured + measure->offset);
}

static double value_in(const void *measured, const struct measure *measure)
{
    return *(const double *)((const char *)measured + measure->offset);
}

static void put_measures(struct json *json, const void *measured, const struct measure *measures)
{
    for (const struct measure *measure = measures; measure->name != NULL; measure++) {
        const double value = value_in(measured, measure);
        if (measure->is_optional && !is_measured(value))
            continue;
        if (measure->is_real)
            json_put_real(json, measure->name, value);
        else
            json_put_count(json, measure->name, value);
    }
}

/* What is absent or null was not measured. */
static bool load_measures(void *measured, const json_t *json, const struct measure *measures)
{
    for (const struct measure *measure = measures; measure->name != NULL; measure++) {
        const json_t *member = json_object_get(json, measure->name);
        const double value = json_number_value(member);
        if (member == NULL || json_is_null(member))
            *place_in(measured, measure) = NOT_MEASURED;
        else if (json_is_number(member) && value >= measure->least && value <= measure->most)
            *place_in(measured, measure) = value;
        else
            return false;
    }
    return true;
}

struct sample empty_sample(void)
{
    struct sample sample = {0};
    sample_from_json(&sample, NULL);
    return sample;
}

struct counters empty_counters(void)
{
    struct counters counters = {0};
    counters_from_json(&counters, NULL);
    return counters;
}

struct sample median_of_samples(const struct sample *first, size_t count, size_t stride)
{
    struct sample median = empty_sample();
    double *values = allocate_zeroed(count, sizeof *values);
    for (const struct measure *measure = sample_measures; measure->name != NULL; measure++) {
        size_t measured = 0;
        for (size_t i = 0; i < count; i++) {
            values[i] = value_in(&first[i * stride], measure);
            measured += is_measured(values[i]);
        }
        if (measured == count)
            *place_in(&median, measure) = sort_for_median(values, count);
    }
    free(values);
    return median;
}

void put_sample(struct json *json, const struct sample *sample)
{
    put_measures(json, sample, sample_measures);
}

void put_counters(struct json *json, const struct counters *counters)
{
    put_measures(json, counters, counter_measures);
    json_put_real(json, "bytes_per_entry",
                  share_of(counters->cache_bytes, counters->table.members));
    json_put_real(json, "hit_rate", hit_rate(counters));
    json_begin_object(json, "table");
    put_measures(json, counters, table_measures);
    json_end_object(json);
    if (counters->depends_on != NULL)
        json_put_text(json, "depends_on", counters->depends_on);
    if (counters->profile.count > 0)
        put_profile(json, &counters->profile, "");
}

void put_recording(struct json *json, const struct recording *recording)
{
    put_measures(json, recording, recording_measures);
}

bool recording_from_json(struct recording *recording, const json_t *json)
{
    return load_measures(recording, json, recording_measures);
}

bool sample_from_json(struct sample *sample, const json_t *json)
{
    return load_measures(sample, json, sample_measures) && is_measured(sample->ns_per_op);
}

bool counters_from_json(struct counters *counters, const json_t *json)
{
    const char *depends_on = json_string_value(json_object_get(json, "depends_on"));
    counters->depends_on = depends_on != NULL ? text_of("%s", depends_on) : NULL;
    return load_measures(counters, json, counter_measures) &&
           load_measures(counters, json_object_get(json, "table"), table_measures) &&
           profile_from_json(&counters->profile, json_object_get(json, "functions")) &&
           !(counters->misses > counters->searches);
}
