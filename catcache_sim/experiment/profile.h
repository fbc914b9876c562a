/* Where a server's instructions and cache misses go in one operation, and how two servers differ.
 */
#ifndef EXPERIMENT_PROFILE_H
#define EXPERIMENT_PROFILE_H

#include "support/id_table.h"
#include "support/output/json.h"

#include <jansson.h>
#include <math.h>

/* The misses are of data, in simulated caches. */
struct costs {
    double instructions, l1_misses, l2_misses;
};

static inline void add_costs(struct costs *sum, struct costs costs, double factor)
{
    sum->instructions += factor * costs.instructions;
    sum->l1_misses += factor * costs.l1_misses;
    sum->l2_misses += factor * costs.l2_misses;
}

/* What a function takes itself when it works for one caller. */
struct function_costs {
    const char *name, *caller;
    struct costs costs;
};

/* The name of the function that stands for all which are not listed. It has no caller. */
#define PROFILE_REST "rest"

/* Start from zeros. */
struct profile {
    struct function_costs *functions;
    size_t count;
    struct id_table index;
};

/* Adds the function, with no costs, if it is new. */
struct costs *profile_costs(struct profile *profile, const char *name, const char *caller);

void profile_free(struct profile *profile);

struct costs profile_total(const struct profile *profile);

/*
 * What `ours` adds to `theirs`, for the functions that gained or lost most, largest first. A few
 * may be there for their misses. The last is the rest, so that all add up to the whole difference.
 */
struct profile profile_difference(const struct profile *ours, const struct profile *theirs,
                                  size_t most);

/* Keeps in each of them only the functions that set some apart, the same in all, and the rest. */
void condense_profiles(struct profile *profiles, size_t count);

/* As the array "functions", with `prefix` before the name of each cost. */
void put_profile(struct json *json, const struct profile *profile, const char *prefix);

/* Of such an array without a prefix, or of NULL. False if it is damaged. */
bool profile_from_json(struct profile *profile, const json_t *functions);

#endif
