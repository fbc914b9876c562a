#include "compare/experiment/measures.h"

#define MOST_COUNT 1e18 /* fits a JSON integer */

struct sample empty_sample(void)
{
    return (struct sample){.user_seconds = NOT_MEASURED,
                           .system_seconds = NOT_MEASURED,
                           .peak_bytes = NOT_MEASURED,
                           .wall_ns_per_op = NOT_MEASURED};
}

struct counters empty_counters(void)
{
    struct counters counters;
    counters_from_json(&counters, NULL);
    return counters;
}

json_t *json_measure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_count(double value)
{
    return isfinite(value) ? json_integer((json_int_t)value) : json_null();
}

json_t *sample_to_json(const struct sample *sample)
{
    json_t *json = json_object();
    json_object_set_new(json, "ns_per_op", json_measure(sample->ns_per_op));
    json_object_set_new(json, "user_seconds", json_measure(sample->user_seconds));
    json_object_set_new(json, "system_seconds", json_measure(sample->system_seconds));
    json_object_set_new(json, "peak_bytes", json_count(sample->peak_bytes));
    if (is_measured(sample->wall_ns_per_op))
        json_object_set_new(json, "wall_ns_per_op", json_real(sample->wall_ns_per_op));
    return json;
}

json_t *counters_to_json(const struct counters *counters)
{
    json_t *table = json_object();
    json_object_set_new(table, "size", json_count(counters->table.size));
    json_object_set_new(table, "members", json_count(counters->table.members));
    json_object_set_new(table, "total_chain", json_count(counters->table.total_chain));
    json_object_set_new(table, "max_chain", json_count(counters->table.max_chain));
    json_object_set_new(table, "total_collisions", json_count(counters->table.total_collisions));
    json_object_set_new(table, "max_collisions", json_count(counters->table.max_collisions));

    const double bytes_per_entry = share_of(counters->cache_bytes, counters->table.members);
    json_t *json = json_object();
    json_object_set_new(json, "cache_bytes", json_count(counters->cache_bytes));
    json_object_set_new(json, "bytes_per_entry", json_measure(bytes_per_entry));
    json_object_set_new(json, "merged_names", json_count(counters->merged_names));
    json_object_set_new(json, "searches", json_count(counters->searches));
    json_object_set_new(json, "misses", json_count(counters->misses));
    json_object_set_new(json, "hit_rate", json_measure(hit_rate(counters)));
    json_object_set_new(json, "instructions_per_op", json_measure(counters->instructions_per_op));
    json_object_set_new(json, "table", table);
    if (is_measured(counters->catalog_bytes))
        json_object_set_new(json, "catalog_bytes", json_count(counters->catalog_bytes));
    if (counters->depends_on != NULL)
        json_object_set_new(json, "depends_on", json_string(counters->depends_on));
    return json;
}

/* Clears `valid` if the member is neither absent, null, nor a number within the bounds. */
static double measure_in(const json_t *object, const char *name, double least, double most,
                         bool *valid)
{
    const json_t *member = json_object_get(object, name);
    if (member == NULL || json_is_null(member))
        return NOT_MEASURED;
    const double value = json_number_value(member);
    if (!json_is_number(member) || value < least || value > most)
        *valid = false;
    return value;
}

static double count_in(const json_t *object, const char *name, bool *valid)
{
    return measure_in(object, name, 0, MOST_COUNT, valid);
}

bool sample_from_json(struct sample *sample, const json_t *json)
{
    bool valid = true;
    sample->ns_per_op = measure_in(json, "ns_per_op", 1e-3, 1e12, &valid);
    sample->user_seconds = measure_in(json, "user_seconds", 0, 1e9, &valid);
    sample->system_seconds = measure_in(json, "system_seconds", 0, 1e9, &valid);
    sample->peak_bytes = count_in(json, "peak_bytes", &valid);
    sample->wall_ns_per_op = measure_in(json, "wall_ns_per_op", 0, 1e15, &valid);
    return valid && is_measured(sample->ns_per_op);
}

bool counters_from_json(struct counters *counters, const json_t *json)
{
    bool valid = true;
    counters->depends_on = json_string_value(json_object_get(json, "depends_on"));
    counters->cache_bytes = measure_in(json, "cache_bytes", 1, MOST_COUNT, &valid);
    counters->catalog_bytes = count_in(json, "catalog_bytes", &valid);
    counters->merged_names = count_in(json, "merged_names", &valid);
    counters->searches = count_in(json, "searches", &valid);
    counters->misses = count_in(json, "misses", &valid);
    counters->instructions_per_op = measure_in(json, "instructions_per_op", 0, 1e12, &valid);

    const json_t *table = json_object_get(json, "table");
    counters->table.size = count_in(table, "size", &valid);
    counters->table.members = count_in(table, "members", &valid);
    counters->table.total_chain = count_in(table, "total_chain", &valid);
    counters->table.max_chain = count_in(table, "max_chain", &valid);
    counters->table.total_collisions = count_in(table, "total_collisions", &valid);
    counters->table.max_collisions = count_in(table, "max_collisions", &valid);
    return valid && !(counters->misses > counters->searches);
}
