#include "experiment/profile.h"

#include "support/text_hash.h"

#include <stdlib.h>

enum {
    KEPT_FOR_EACH_ARM = 60,
    ONE_IN_SO_MANY_FOR_MISSES = 4
};

/* Roughly what a miss takes, in instructions. This only chooses which functions are shown. */
#define L1_MISS_WEIGHT 10
#define L2_MISS_WEIGHT 60
#define MOST_COST 1e18

static uint32_t hash_of(const char *name, const char *caller)
{
    return text_hash(name, strlen(name), text_hash(caller, strlen(caller), 0));
}

static struct function_costs *find(const struct profile *profile, const char *name,
                                   const char *caller)
{
    EACH_ID (id, &profile->index, hash_of(name, caller)) {
        struct function_costs *function = &profile->functions[id];
        if (strcmp(function->name, name) == 0 && strcmp(function->caller, caller) == 0)
            return function;
    }
    return NULL;
}

struct costs *profile_costs(struct profile *profile, const char *name, const char *caller)
{
    struct function_costs *function = find(profile, name, caller);
    if (function != NULL)
        return &function->costs;
    id_table_add(&profile->index, hash_of(name, caller), (uint32_t)profile->count);
    APPEND(profile->functions, profile->count,
           (struct function_costs){.name = text_of("%s", name), .caller = text_of("%s", caller)});
    return &profile->functions[profile->count - 1].costs;
}

void profile_free(struct profile *profile)
{
    free(profile->functions);
    id_table_free(&profile->index);
}

struct costs profile_total(const struct profile *profile)
{
    struct costs total = {0};
    for (size_t i = 0; i < profile->count; i++)
        add_costs(&total, profile->functions[i].costs, 1);
    return total;
}

static bool is_rest(const struct function_costs *function)
{
    return strcmp(function->name, PROFILE_REST) == 0 && *function->caller == '\0';
}

static void add_functions(struct profile *sum, const struct profile *profile, double factor)
{
    for (size_t i = 0; i < profile->count; i++) {
        const struct function_costs *function = &profile->functions[i];
        if (!is_rest(function))
            add_costs(profile_costs(sum, function->name, function->caller), function->costs,
                      factor);
    }
}

/* Gives the rest whatever the others lack of the total. */
static void add_rest(struct profile *profile, struct costs total)
{
    add_costs(&total, profile_total(profile), -1);
    *profile_costs(profile, PROFILE_REST, "") = total;
}

static int larger_first(double left, double right, const struct function_costs *one,
                        const struct function_costs *other)
{
    if (fabs(left) != fabs(right))
        return fabs(left) > fabs(right) ? -1 : 1;
    const int by_name = strcmp(one->name, other->name);
    return by_name != 0 ? by_name : strcmp(one->caller, other->caller);
}

static int by_instructions(const void *left, const void *right)
{
    const struct function_costs *one = left;
    const struct function_costs *other = right;
    return larger_first(one->costs.instructions, other->costs.instructions, one, other);
}

static double weight_of(struct costs costs)
{
    return fabs(costs.instructions) + L1_MISS_WEIGHT * fabs(costs.l1_misses) +
           L2_MISS_WEIGHT * fabs(costs.l2_misses);
}

static int by_weight(const void *left, const void *right)
{
    const struct function_costs *one = left;
    const struct function_costs *other = right;
    return larger_first(weight_of(one->costs), weight_of(other->costs), one, other);
}

/* Moves `most` to the front. That spoils the profile's index. */
static void choose_largest(struct profile *profile, size_t most)
{
    const size_t for_instructions = most - most / ONE_IN_SO_MANY_FOR_MISSES;
    struct function_costs *functions = profile->functions;
    if (most == 0)
        return;
    qsort(functions, profile->count, sizeof *functions, by_instructions);
    qsort(functions + for_instructions, profile->count - for_instructions, sizeof *functions,
          by_weight);
    qsort(functions, most, sizeof *functions, by_instructions);
}

struct profile profile_difference(const struct profile *ours, const struct profile *theirs,
                                  size_t most)
{
    struct profile all = {0};
    add_functions(&all, ours, 1);
    add_functions(&all, theirs, -1);
    most = most < all.count ? most : all.count;
    choose_largest(&all, most);

    struct profile largest = {0};
    for (size_t i = 0; i < most; i++) {
        const struct function_costs *function = &all.functions[i];
        if (weight_of(function->costs) > 0)
            *profile_costs(&largest, function->name, function->caller) = function->costs;
    }
    struct costs total = profile_total(ours);
    add_costs(&total, profile_total(theirs), -1);
    add_rest(&largest, total);
    profile_free(&all);
    return largest;
}

void condense_profiles(struct profile *profiles, size_t count)
{
    struct profile kept = {0};
    for (size_t i = 1; i < count; i++) {
        struct profile difference =
            profile_difference(&profiles[i], &profiles[0], KEPT_FOR_EACH_ARM);
        add_functions(&kept, &difference, 0);
        profile_free(&difference);
    }
    for (size_t i = 0; i < count; i++) {
        struct profile condensed = {0};
        for (size_t k = 0; k < kept.count; k++) {
            const struct function_costs *wanted = &kept.functions[k];
            *profile_costs(&condensed, wanted->name, wanted->caller) =
                *profile_costs(&profiles[i], wanted->name, wanted->caller);
        }
        add_rest(&condensed, profile_total(&profiles[i]));
        profile_free(&profiles[i]);
        profiles[i] = condensed;
    }
    profile_free(&kept);
}

void put_profile(struct json *json, const struct profile *profile, const char *prefix)
{
    json_begin_array(json, "functions");
    for (size_t i = 0; i < profile->count; i++) {
        const struct function_costs *function = &profile->functions[i];
        json_begin_object(json, NULL);
        json_put_text(json, "name", function->name);
        json_put_text(json, "caller", function->caller);
        json_put_real(json, text_of("%sinstructions", prefix), function->costs.instructions);
        json_put_real(json, text_of("%sl1_misses", prefix), function->costs.l1_misses);
        json_put_real(json, text_of("%sl2_misses", prefix), function->costs.l2_misses);
        json_end_object(json);
    }
    json_end_array(json);
}

bool profile_from_json(struct profile *profile, const json_t *functions)
{
    for (size_t i = 0; i < json_array_size(functions); i++) {
        const char *name;
        const char *caller;
        struct costs costs;
        if (json_unpack(json_array_get(functions, i), "{s:s, s:s, s:F, s:F, s:F}", "name", &name,
                        "caller", &caller, "instructions", &costs.instructions, "l1_misses",
                        &costs.l1_misses, "l2_misses", &costs.l2_misses) != 0 ||
            weight_of(costs) > MOST_COST)
            return false;
        add_costs(profile_costs(profile, name, caller), costs, 1);
    }
    return true;
}
